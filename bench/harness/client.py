"""A chat client on one kept-alive socket, thin enough to time a fraction of a millisecond."""

import json
import socket
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from harness.chat import Chat, Json, Outcome, request_body
from harness.driver import PATHS_WITHOUT_MODEL

TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class TimedOutcome(Outcome):
    millis: float
    """From the first byte sent to the last byte received."""


def encoded(host: str, chat: Chat, *, stream: bool = False) -> bytes:
    return _posting(host, request_body(chat.messages, stream=stream))


def _posting(host: str, request: Json) -> bytes:
    body = json.dumps(request).encode()
    head = (
        f"POST /v1/chat/completions HTTP/1.1\r\nhost: {host}\r\n"
        f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


class Client:
    def __init__(self, url: str) -> None:
        address = urlsplit(url)
        self._host = address.netloc
        self._socket = socket.create_connection((address.hostname, address.port), TIMEOUT_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._incoming = self._socket.makefile("rb")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._incoming.close()
        self._socket.close()

    def ask(self, chat: Chat, *, stream: bool = False) -> TimedOutcome:
        reply, without_backend, millis = self._send(encoded(self._host, chat, stream=stream))
        answer = (
            _streamed(reply) if stream else json.loads(reply)["choices"][0]["message"]["content"]
        )
        return TimedOutcome(chat, answer, without_backend, millis)

    def complete(self, request: Json) -> tuple[Json, bool, float]:
        """The assistant's message, whether it needed no model, and the milliseconds."""
        reply, without_backend, millis = self._send(_posting(self._host, request))
        return json.loads(reply)["choices"][0]["message"], without_backend, millis

    def complete_or_decline(self, request: Json) -> Json | None:
        """For a server with no model, which declines with 422."""
        reply, answered, _ = self._send(_posting(self._host, request), ("200", "422"))
        return dict(json.loads(reply)["choices"][0]["message"]) if answered else None

    def time_health(self) -> float:
        return self._send(f"GET /health HTTP/1.1\r\nhost: {self._host}\r\n\r\n".encode())[2]

    def _send(
        self, request: bytes, statuses: Sequence[str] = ("200",)
    ) -> tuple[bytes, bool, float]:
        started = time.perf_counter()
        self._socket.sendall(request)
        status, headers = self._read_line(), self._read_headers()
        reply = self._read_body(headers)
        millis = 1000 * (time.perf_counter() - started)
        if status.split()[1] not in statuses:
            raise SystemExit(f"{self._host} gave {status} for {request.decode()}\n{reply.decode()}")
        return reply, headers.get("x-habitus-path") in PATHS_WITHOUT_MODEL, millis

    def _read_line(self) -> str:
        if not (line := self._incoming.readline()):
            raise SystemExit(f"{self._host} closed the connection before its reply was complete")
        return line.decode("latin-1").strip()

    def _read_headers(self) -> dict[str, str]:
        fields = (line.partition(":") for line in iter(self._read_line, ""))
        return {name.lower(): value.strip() for name, _, value in fields}

    def _read_body(self, headers: dict[str, str]) -> bytes:
        if "content-length" in headers:
            return self._incoming.read(int(headers["content-length"]))
        chunks = []
        while size := int(self._read_line(), 16):
            chunks.append(self._incoming.read(size))
            self._read_line()
        self._read_headers()
        return b"".join(chunks)


def _streamed(reply: bytes) -> str:
    events = [line[5:].strip() for line in reply.splitlines() if line.startswith(b"data:")]
    if events[-1:] != [b"[DONE]"]:
        raise SystemExit(f"a stream did not end with [DONE]\n{reply.decode()}")
    choices = (choice for event in events[:-1] for choice in json.loads(event)["choices"])
    return "".join(choice["delta"].get("content") or "" for choice in choices)
