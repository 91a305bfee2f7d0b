"""Numbers: rounding, bins, padding, money and units."""

from decimal import Decimal
from random import Random

from sheets.formats import (
    ordinal,
    plain,
    rounded,
)
from sheets.values import (
    PRODUCTS,
    Example,
    decimal,
    one_of,
    pick,
    sign,
    whole,
)


def two_decimals(rng: Random) -> Example:
    value = sign(rng) * decimal(rng, 4, 0, 4)
    return str(value), str(rounded(value, 2))


def nearest_whole(rng: Random) -> Example:
    value = decimal(rng, 4, 1, 3)
    return str(value), str(rounded(value))


def nearest_hundred(rng: Random) -> Example:
    value = whole(rng, 3, 5)
    return str(value), str((value + 50) // 100 * 100)


def up_to_five(rng: Random) -> Example:
    value = whole(rng, 2, 3)
    return str(value), str(-(-value // 5) * 5)


def as_dollars(rng: Random) -> Example:
    value = decimal(rng, 7, 0, 2)
    return str(value), f"${value:,.2f}"


def strip_currency(rng: Random) -> Example:
    value = decimal(rng, 7, 2, 2)
    return f"{pick(rng, '$', '£', '€')}{value:,}", str(value)


def fraction_as_percent(rng: Random) -> Example:
    value = Decimal(rng.randint(1, 12000)).scaleb(-4)
    return plain(value), f"{rounded(100 * value, 1)}%"


def cents_as_amount(rng: Random) -> Example:
    cents = whole(rng, 1, 6)
    return str(cents), str(Decimal(cents).scaleb(-2))


def strip_trailing_zeros(rng: Random) -> Example:
    value = decimal(rng, 4, 0, 3)
    return f"{value:.4f}", plain(value)


def grams_to_kilos(rng: Random) -> Example:
    grams = whole(rng, 2, 5)
    return f"{grams} g", f"{Decimal(grams) / 1000:.3f} kg"


def explicit_sign(rng: Random) -> Example:
    value = sign(rng) * decimal(rng, 2, 0, 2)
    return str(value), f"{value:+.2f}"


def rank_as_ordinal(rng: Random) -> Example:
    rank = 10 * rng.randrange(25) + pick(rng, 1, 2, 3, rng.randint(4, 10))
    return str(rank), ordinal(rank)


def thousands_or_millions(rng: Random) -> Example:
    value = whole(rng, 4, 9)
    size, letter = (10**6, "M") if value >= 999_950 else (1000, "K")
    return str(value), f"{rounded(Decimal(value) / size, 1)}{letter}"


def expand_magnitude(rng: Random) -> Example:
    value = decimal(rng, 3, 0, 2)
    size, letter = pick(rng, (1000, "K"), (10**6, "M"))
    return f"{value}{letter}", f"{int(value * size):,}"


def accounting_negatives(rng: Random) -> Example:
    value = sign(rng) * decimal(rng, 6, 0, 2)
    return str(value), f"({-value:,.2f})" if value < 0 else f"{value:,.2f}"


def debit_and_credit(rng: Random) -> Example:
    value, side = decimal(rng, 5, 2, 2), pick(rng, "DR", "CR")
    return f"{value:,} {side}", str(-value if side == "DR" else value)


def european_amount(rng: Random) -> Example:
    value = decimal(rng, 8, 2, 2)
    return f"{value:,} €".translate(str.maketrans(",.", ".,")), f"EUR {value:,}"


def nearest_quarter(rng: Random) -> Example:
    value = decimal(rng, 2, 1, 3)
    return str(value), f"{rounded(4 * value) / 4:.2f}"


def age_band(rng: Random) -> Example:
    age = rng.randint(1, 95)
    low = (age - 1) // 5 * 5 + 1
    return str(age), f"{low} to {low + 4}"


def salary_band(rng: Random) -> Example:
    salary = rng.randint(20_000, 199_999)
    low = salary // 10_000 * 10
    return f"${salary:,}", f"${low}K-${low + 10}K"


def amount_in_sentence(rng: Random) -> Example:
    places = pick(rng, 0, 2)
    value = decimal(rng, 5, places, places)
    frame = pick(rng, "Paid ${} for {} items", "Invoice {1} totals ${0}", "Refund of ${} is due")
    return frame.format(f"{value:,}", whole(rng, 1, 3)), f"{value:.2f}"


def score_as_percent(rng: Random) -> Example:
    total = pick(rng, 20, 25, 30, 40, 60, 75, 80, 120)
    score = rng.randint(1, total)
    return f"{score}/{total}", f"{rounded(Decimal(100 * score) / total)}%"


def each_number_rounded(rng: Random) -> Example:
    values = [decimal(rng, 2, 1, 3) for _ in range(rng.randint(2, 5))]
    return "; ".join(map(str, values)), "; ".join(str(rounded(value, 1)) for value in values)


def price_ending_in_99(rng: Random) -> Example:
    value = decimal(rng, 3, 0, 2)
    return f"${value}", f"${int(value)}.99"


def scientific_notation(rng: Random) -> Example:
    value = whole(rng, 4, 9)
    power = len(str(value)) - 1
    leading = rounded(Decimal(value).scaleb(-power), 2)
    return str(value), f"{float(leading.scaleb(power)):.2E}"


def price_or_placeholder(rng: Random) -> Example:
    product, price = one_of(rng, PRODUCTS), decimal(rng, 3, 0, 2)
    if rng.random() < 0.4:
        return f"{product} | {pick(rng, 'TBD', 'call', '-', 'ask')}", "N/A"
    return f"{product} | {price}", f"${price:.2f}"


TASKS = {
    "numbers": (
        two_decimals,
        nearest_whole,
        nearest_hundred,
        up_to_five,
        as_dollars,
        strip_currency,
        fraction_as_percent,
        cents_as_amount,
        strip_trailing_zeros,
        grams_to_kilos,
        explicit_sign,
        rank_as_ordinal,
        thousands_or_millions,
        expand_magnitude,
        accounting_negatives,
        debit_and_credit,
        european_amount,
        nearest_quarter,
        age_band,
        salary_band,
        amount_in_sentence,
        score_as_percent,
        each_number_rounded,
        price_ending_in_99,
        scientific_notation,
        price_or_placeholder,
    ),
}
