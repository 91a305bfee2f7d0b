"""Fills in a value's pattern, such as `<1-28> [<month>]`."""

import re
from random import Random

from facts import data

HOLE = re.compile(r"<(?:(\d+)-(\d+)|(\w+))>")
# A model may say "March 14" for "14 March", so only the part in brackets is expected of it.
ANSWER = re.compile(r"\[(.+)]")


def draw(pattern: str, rng: Random) -> tuple[str, str]:
    """The value and its short answer. A hole is a range of numbers or the name of a pool."""

    def fill(hole: re.Match[str]) -> str:
        low, high, pool = hole.groups()
        return rng.choice(data.pool(pool)) if pool else str(rng.randint(int(low), int(high)))

    value = HOLE.sub(fill, pattern)
    marked = ANSWER.search(value)
    return ANSWER.sub(r"\1", value), marked[1] if marked else value
