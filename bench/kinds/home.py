"""Conversions, cooking and bills."""

import math
from decimal import Decimal
from random import Random

from kinds.values import (
    FIRST_NAMES,
    ITEMS,
    Example,
    clock,
    half_up,
    one_of,
    several_of,
)


def oven_temperature(rng: Random) -> Example:
    degrees = rng.randint(120, 500)
    wording = rng.choice(("What's {}°F in Celsius?", "Convert {} Fahrenheit to Celsius"))
    return wording.format(degrees), f"{(degrees - 32) * 5 / 9:.0f}°C"


def kilos_to_pounds(rng: Random) -> Example:
    kilos = rng.randint(20, 1200) / 10
    wording = rng.choice(("{:g} kg in pounds", "How many pounds is {:g} kilos?"))
    return wording.format(kilos), f"{kilos * 2.20462:.2f} lb"


def height_in_centimetres(rng: Random) -> Example:
    feet, inches = rng.randint(3, 6), rng.randrange(12)
    request = f"{one_of(rng, FIRST_NAMES)} is {feet} ft {inches} in. What's that in cm?"
    return request, f"{half_up((12 * feet + inches) * Decimal('2.54'), 0)} cm"


def scaled_recipe(rng: Random) -> Example:
    grams, serves, wanted = 25 * rng.randint(2, 30), *rng.sample(range(2, 11), 2)
    food = one_of(rng, "flour rice sugar butter pasta lentils oats cheese")
    request = f"The recipe uses {grams} g of {food} for {serves}. How much for {wanted}?"
    return request, f"{half_up(Decimal(grams * wanted) / serves, 0)} g of {food}"


def cups_to_grams(rng: Random) -> Example:
    food, grams = rng.choice((("flour", 120), ("sugar", 200), ("oats", 88), ("rice", 184)))
    cups = rng.randint(1, 32) / 4
    return f"{cups:g} cups of {food} in grams", f"{cups * grams:.0f} g"


def paint_tins(rng: Random) -> Example:
    width, height = rng.randint(30, 160) / 10, rng.randint(22, 36) / 10
    return f"Tins of paint for a wall {width} m by {height} m?", str(
        math.ceil(round(width * height, 2) / 6)
    )


def electricity_bill(rng: Random) -> Example:
    before, used = rng.randint(10_000, 60_000), rng.randint(90, 700)
    request = f"The meter went from {before} to {before + used}. What's the bill?"
    return request, f"{used} kWh, £{half_up(used * Decimal('0.245') + Decimal('16.20'))}"


def fuel_economy(rng: Random) -> Example:
    distance, litres = rng.randint(350, 850), rng.randint(280, 600) / 10
    return (
        f"I did {distance} km on {litres} litres. Consumption?",
        f"{100 * litres / distance:.1f} L/100 km",
    )


def roasting_time(rng: Random) -> Example:
    tenths = rng.randint(10, 70)
    minutes = 4 * tenths + 20
    request = f"How long do I roast a {tenths / 10} kg {one_of(rng, 'chicken turkey duck goose')}?"
    return request, f"{minutes // 60} h {minutes % 60} min"


def twelve_hour_clock(rng: Random) -> Example:
    time = clock(rng, 0, 23)
    return (
        f"What's {time:%H:%M} on a 12-hour clock?",
        f"{time.hour % 12 or 12}:{time:%M} {'am' if time.hour < 12 else 'pm'}",
    )


def shopping_list_without_repeats(rng: Random) -> Example:
    items = several_of(rng, ITEMS, 3, 6)
    items += rng.sample(items, rng.randint(1, 2))
    rng.shuffle(items)
    return f"Remove the repeats: {', '.join(items)}", ", ".join(dict.fromkeys(items))


def savings_growth(rng: Random) -> Example:
    deposit, percent, years = 100 * rng.randint(5, 200), rng.randint(2, 7), rng.randint(2, 15)
    request = f"If I save ${deposit} at {percent}% a year, what will I have in {years} years?"
    return request, f"${deposit * (1 + percent / 100) ** years:,.2f}"


KINDS = (
    oven_temperature,
    kilos_to_pounds,
    height_in_centimetres,
    scaled_recipe,
    cups_to_grams,
    paint_tins,
    electricity_bill,
    fuel_economy,
    roasting_time,
    twelve_hour_clock,
    shopping_list_without_repeats,
    savings_growth,
)
