"""How values are written in cells."""

import re
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from random import Random

from sheets.values import Example, Phone

ISO = "%Y-%m-%d"
US = "%-m/%-d/%Y"
LONG = "%B %-d, %Y"
DAY_FIRST = "%-d %b %Y"
H24 = "%H:%M"
H12 = "%-I:%M %p"

PHONE_FORMATS = ("({}) {}-{}", "{}-{}-{}", "{}.{}.{}", "{} {} {}")


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def show(when: datetime, pattern: str) -> str:
    """`strftime`, with `%o` for the day as an ordinal and `%-` for no padding on any system."""
    pattern = re.sub(r"%-(\w)", lambda found: str(int(when.strftime(f"%{found[1]}"))), pattern)
    return when.strftime(pattern.replace("%o", ordinal(when.day)))


def rewritten(when: datetime, given: str, wanted: str) -> Example:
    return show(when, given), show(when, wanted)


def rounded(value: Decimal | int, places: int = 0) -> Decimal:
    """Ties go away from zero, as in a spreadsheet."""
    return Decimal(value).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def plain(value: Decimal) -> str:
    """With no trailing zeros after the point."""
    return f"{value.normalize():f}"


def any_format(rng: Random, number: Phone) -> str:
    return rng.choice(PHONE_FORMATS).format(*number)
