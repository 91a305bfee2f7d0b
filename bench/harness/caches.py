"""The other way to save model calls: replay a stored answer."""

from collections.abc import Iterable
from typing import Protocol

from harness.chat import Chat, Conversation, Outcome
from harness.script import Script


class Cache(Protocol):
    """A plain dictionary is the exact-match cache."""

    def get(self, messages: Conversation, /) -> str | None: ...

    def __setitem__(self, messages: Conversation, answer: str, /) -> None: ...


def through_cache(cache: Cache, chats: Iterable[Chat], script: Script) -> list[Outcome]:
    outcomes = []
    for chat in chats:
        answer = cache.get(chat.messages)
        hit = answer is not None
        if answer is None:
            answer = cache[chat.messages] = script.answers[chat.messages]
        outcomes.append(Outcome(chat, answer, hit))
    return outcomes
