"""Chat requests with their true answers, and their form in OpenAI's protocol."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Json = dict[str, Any]

MODEL = "scripted"
CHARS_PER_TOKEN = 4


class Message(NamedTuple):
    role: str
    content: str


Conversation = tuple[Message, ...]


@dataclass(frozen=True)
class Chat:
    messages: Conversation
    output: str
    kind: str


@dataclass(frozen=True)
class Outcome:
    """What a client got from habitus or a cache."""

    chat: Chat
    answer: str
    without_backend: bool

    @property
    def wrong(self) -> bool:
        """The backend's own mistakes do not count."""
        return self.without_backend and self.answer != self.chat.output


def whole_text(messages: Iterable[Message]) -> str:
    return "\n".join(message.content for message in messages)


def request_body(messages: Sequence[Message], *, stream: bool = False) -> Json:
    body = {"model": MODEL, "messages": [message._asdict() for message in messages]}
    return {**body, "stream": True} if stream else body


def completion(messages: Sequence[Message], answer: str) -> Json:
    message = {"role": "assistant", "content": answer}
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    return envelope("chat.completion", choice) | {"usage": _usage(messages, answer)}


def completion_chunks(messages: Sequence[Message], answer: str) -> list[Json]:
    starts = range(0, len(answer), CHARS_PER_TOKEN)
    tokens = [{"content": answer[start : start + CHARS_PER_TOKEN]} for start in starts]
    chunks = [chunk(delta, None) for delta in ({"role": "assistant", "content": ""}, *tokens)]
    return [*chunks, chunk({}, "stop") | {"usage": _usage(messages, answer)}]


def chunk(delta: Json, finish_reason: str | None) -> Json:
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return envelope("chat.completion.chunk", choice)


def envelope(name: str, choice: Json) -> Json:
    return {"id": "chatcmpl-0", "object": name, "created": 0, "model": MODEL, "choices": [choice]}


def _usage(messages: Sequence[Message], answer: str) -> Json:
    read, written = (math.ceil(len(t) / CHARS_PER_TOKEN) for t in (whole_text(messages), answer))
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
