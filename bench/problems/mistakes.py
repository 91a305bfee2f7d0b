"""The plausible wrong answers of a sloppy model."""

import re
from random import Random

LAST_NUMBER = re.compile(r"(\d[.,:-])?(\d+)\D*$")


def mistaken(answer: str, rng: Random) -> str:
    """The last number is off by a little. An answer without one loses a character."""
    if not (number := LAST_NUMBER.search(answer)):
        place = rng.randrange(len(answer))
        return answer[:place] + answer[place + 1 :] or "?"
    start, end = number.span(2)
    value, width = int(number[2]), end - start
    wrong = value + rng.choice([by for by in range(-5, 6) if by and value + by >= 0])
    # Cents, minutes and days of the month keep their width.
    written = f"{wrong % 10**width:0{width}}" if number[1] else str(wrong)
    return answer[:start] + written + answer[end:]
