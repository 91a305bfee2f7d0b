"""Requests and replies, as the mocks see them."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: str
    headers: dict[str, str]
    body: bytes

    @property
    def json(self) -> Json:
        return json.loads(self.body)

    def id(self, prefix: str) -> str:
        """Follows from the request, so that two runs of a script get the same replies."""
        return prefix + hashlib.sha256(self.method.encode() + self.path.encode() + self.body).hexdigest()[:24]


@dataclass(frozen=True)
class Reply:
    pieces: list[bytes]
    kind: str
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


class Refusal(Exception):
    def __init__(self, message: str, status: int = 400, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers or {}


def require(condition: object, message: str, status: int = 400) -> None:
    if not condition:
        raise Refusal(message, status)


def whole(body: Json, status: int = 200, headers: dict[str, str] | None = None) -> Reply:
    # Indented, so that a proxy which parses a reply and writes it again is found out.
    return Reply([json.dumps(body, indent=1).encode()], "application/json", status, headers or {})


def named_events(events: Iterable[Json]) -> Reply:
    return Reply([f"event: {e['type']}\ndata: {json.dumps(e)}\n\n".encode() for e in events], "text/event-stream")


def pieces(text: str) -> list[str]:
    return re.findall(r".{1,7}", text, re.DOTALL)


def text_of(content: str | list[Json] | None) -> str:
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content or [])
