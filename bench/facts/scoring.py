"""Decides whether the right fact was recalled, and whether a reply has its answer."""

import re
from collections.abc import Iterable

from facts.generator import Fact
from harness.driver import Recalled

THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")


def hits(results: Iterable[tuple[Fact, Recalled]], top: int) -> int:
    return sum(fact.text in recalled.texts[:top] for fact, recalled in results)


def contains_answer(reply: str | None, answer: str) -> bool:
    """As whole words in any case. A plural counts, as in "on Mondays", but 4.5 is not 4 or 5."""
    plural = "s?" if answer[-1].isalpha() else ""
    whole = rf"(?<!\w)(?<!\d[.:]){re.escape(_plain(answer))}{plural}(?!\w|[.:]\d*[1-9])"
    return re.search(whole, _plain(reply or "")) is not None


def _plain(text: str) -> str:
    return THOUSANDS_COMMA.sub("", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").casefold()
