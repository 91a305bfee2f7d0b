"""Tells which kind of request a method in the inbox is for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from harness.chat import Chat, whole_text

SLOT = re.compile(r"\{[^{}]*\}")
WORD = re.compile(r"[^\W\d_]+")


def offered_kind(wordings: Sequence[str], chats: Iterable[Chat]) -> str | None:
    """The kind with the most requests that hold a wording's fixed words, in order."""
    patterns = [words for wording in wordings if (words := _words(SLOT.sub(" ", wording)))]
    kinds = Counter(
        chat.kind
        for chat in chats
        if any(_in_order(words, _words(whole_text(chat.messages))) for words in patterns)
    )
    return kinds.most_common(1)[0][0] if kinds else None


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def _in_order(wanted: Iterable[str], words: Iterable[str]) -> bool:
    remaining = iter(words)
    return all(word in remaining for word in wanted)
