"""Decides whether a reply is right. habitus's own verdicts are never used."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from harness.driver import Reply

# A minus straight after a term is subtraction, not a sign.
NUMBER = re.compile(r"(?:(?<![\w)])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")
# A verdict stands alone: the "no" of "no divisors" is not one.
VERDICT = re.compile(r"\b(yes|no)\b(?! +\w)")


def prose_is_right(prose: str, expected: str) -> bool:
    """Judges a model's answer by its final yes or no, or its final number."""
    prose = prose.lower().replace("\N{MINUS SIGN}", "-")
    if expected in ("yes", "no"):
        return VERDICT.findall(prose.replace("yes or no", ""))[-1:] == [expected]
    numbers = NUMBER.findall(prose)
    return bool(numbers) and Decimal(numbers[-1].replace(",", "")) == Decimal(expected)


def same_answer(one: str, other: str) -> bool:
    """Records are compared parsed, so spacing and the order of keys do not count."""
    if one == other:
        return True
    try:
        first, second = json.loads(one), json.loads(other)
    except ValueError:
        return False
    return isinstance(first, dict) and _typed(first) == _typed(second)


def _typed(value: object) -> object:
    """Python holds `True` equal to 1, and JSON does not."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    return isinstance(value, bool), value


def is_right(reply: Reply) -> bool:
    if reply.answer is None or reply.case.output is None:
        return False
    if reply.without_model:
        return same_answer(reply.answer, reply.case.output)
    return prose_is_right(reply.answer, reply.case.output)


def is_wrong(reply: Reply) -> bool:
    return reply.answer is not None and not is_right(reply)


@dataclass(frozen=True)
class Tally:
    asked: int
    right: int
    wrong: int

    @property
    def answered(self) -> int:
        return self.right + self.wrong

    @property
    def declined(self) -> int:
        return self.asked - self.answered


def tally(replies: Iterable[Reply]) -> Tally:
    listed = list(replies)
    return Tally(len(listed), sum(map(is_right, listed)), sum(map(is_wrong, listed)))
