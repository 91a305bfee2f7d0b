"""The held-out third of the kinds. Do not read this file while you tune the learner.

They are the first 20 of the 60 sorted names after `random.Random(2718).shuffle`.
"""

from datetime import timedelta
from decimal import Decimal
from random import Random

from kinds.values import (
    FIRST_NAMES,
    ITEMS,
    LAST_NAMES,
    Example,
    amount,
    clock,
    day,
    half_up,
    one_of,
)


def net_of_vat(rng: Random) -> Example:
    gross = float(amount(rng, 5, 900))
    return f"Take the VAT out of {gross:.2f} EUR", f"{gross / 1.19:.2f} EUR"


def free_shipping_threshold(rng: Random) -> Example:
    basket = amount(rng, 10, 110)
    total = basket if basket >= 60 else basket + Decimal("4.90")
    return f"Basket is €{basket}. How much at checkout?", f"€{total}"


def postage_by_zone(rng: Random) -> Example:
    zone, rate = rng.choice((("domestic", 1.8), ("Europe", 4.25), ("overseas", 9.6)))
    kilos = rng.randint(1, 40)
    return f"Postage for a {kilos} kg parcel, {zone}", f"{kilos * rate:.2f}"


def stock_code(rng: Random) -> Example:
    item, colour = one_of(rng, ITEMS), one_of(rng, "black white green yellow silver purple")
    number = rng.randint(1, 999)
    return (
        f"SKU for {colour} {item}, model {number}",
        f"{item[:3].upper()}-{colour[:2].upper()}-{number:04d}",
    )


def receipt_lines(rng: Random) -> Example:
    count, price = rng.randint(2, 12), amount(rng, 2, 60)
    net = count * price
    vat = half_up(net * Decimal("0.21"))
    return f"Receipt for {count} x {price}", f"Net {net}, VAT {vat}, total {net + vat}"


def long_date(rng: Random) -> Example:
    when = day(rng)
    return f"Write {when} out for a letter", f"{when:%B} {when.day}, {when.year}"


def us_date_to_iso(rng: Random) -> Example:
    when = day(rng)
    return f"Convert the US date {when.month}/{when.day}/{when.year} to ISO", str(when)


def next_working_day(rng: Random) -> Example:
    received = day(rng)
    wait = {4: 3, 5: 2}.get(received.weekday(), 1)
    return f"Next working day after {received}?", str(received + timedelta(days=wait))


def name_from_email(rng: Random) -> Example:
    first, last = one_of(rng, FIRST_NAMES), one_of(rng, LAST_NAMES)
    address = f"{first}.{last}@example.{one_of(rng, 'com org net')}".lower()
    return f"Who is {address}?", f"{first} {last}"


def phone_number(rng: Random) -> Example:
    area, line = rng.randint(201, 989), rng.randint(100, 199)
    gap = rng.choice(("", "-", "."))
    return f"Tidy up this phone number: {area}{gap}555{gap}{line:04d}", f"({area}) 555-{line:04d}"


def pay_with_overtime(rng: Random) -> Example:
    hours, rate = rng.randint(25, 56), Decimal(rng.randint(30, 70)) / 2
    pay = rate * hours + rate / 2 * max(hours - 40, 0)
    request = f"{one_of(rng, FIRST_NAMES)} worked {hours} hours at ${rate:.2f} an hour. Gross pay?"
    return request, f"${half_up(pay):,}"


def mileage_claim(rng: Random) -> Example:
    miles = rng.randint(4, 480)
    request = f"{one_of(rng, FIRST_NAMES)} drove {miles} miles for work. How much do we pay back?"
    return request, f"${half_up(miles * Decimal('0.655'))}"


def shift_hours(rng: Random) -> Example:
    start, end = clock(rng, 6, 10), clock(rng, 14, 19)
    hours = (end - start) / timedelta(hours=1) - 0.5
    return f"Clocked in {start:%H:%M}, out {end:%H:%M}. Paid hours after lunch?", f"{hours:.2f}"


def test_percentage(rng: Random) -> Example:
    possible = rng.choice((20, 25, 30, 40, 45, 60, 75, 80))
    marks = rng.randint(possible // 4, possible)
    request = f"{one_of(rng, FIRST_NAMES)} got {marks} out of {possible}. What percentage is that?"
    return request, f"{half_up(Decimal(100 * marks) / possible, 0)}%"


def library_fine(rng: Random) -> Example:
    late = rng.randint(2, 60)
    request = f"{one_of(rng, FIRST_NAMES)}'s book is {late} days late. What's the fine?"
    return request, f"${min(late * 0.25, 10):.2f}"


def lap_time(rng: Random) -> Example:
    seconds = rng.randint(61, 1500)
    return f"Write {seconds} seconds as minutes and seconds", f"{seconds // 60}:{seconds % 60:02d}"


def quiz_total_without_lowest(rng: Random) -> Example:
    scores = [rng.randint(2, 20) for _ in range(rng.randint(4, 6))]
    return f"Quiz total, dropping the worst: {', '.join(map(str, scores))}", str(
        sum(scores) - min(scores)
    )


def miles_to_kilometres(rng: Random) -> Example:
    miles = rng.randint(5, 3000) / 10
    return f"How far is {miles:g} miles in km?", f"{miles * 1.609344:.1f} km"


def split_bill(rng: Random) -> Example:
    bill, people = amount(rng, 30, 380), rng.randint(2, 9)
    return (
        f"Split ${bill} between {people} of us, with the usual tip",
        f"${half_up(bill * Decimal('1.18') / people)} each",
    )


def weekday_of_date(rng: Random) -> Example:
    when = day(rng)
    return f"What day of the week is {when.day} {when:%B %Y}?", f"{when:%A}"


KINDS = (
    net_of_vat,
    free_shipping_threshold,
    postage_by_zone,
    stock_code,
    receipt_lines,
    long_date,
    us_date_to_iso,
    next_working_day,
    name_from_email,
    phone_number,
    pay_with_overtime,
    mileage_claim,
    shift_hours,
    test_percentage,
    library_fine,
    lap_time,
    quiz_total_without_lowest,
    miles_to_kilometres,
    split_bill,
    weekday_of_date,
)
