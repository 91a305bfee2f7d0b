"""Keeps a server busy through several connections, and checks every answer."""

import json
import selectors
import socket
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from harness.chat import Chat
from harness.client import TIMEOUT_SECONDS, encoded
from harness.driver import PATHS_WITHOUT_MODEL

WITHOUT_MODEL = tuple(f"x-habitus-path: {path}".encode() for path in PATHS_WITHOUT_MODEL)


@dataclass
class Load:
    millis: list[float] = field(default_factory=list)
    """Of each answer without the model."""
    with_model: int = 0
    seconds: float = 0

    @property
    def rate(self) -> float:
        return (len(self.millis) + self.with_model) / self.seconds


def _response(connection: socket.socket) -> tuple[bytes, bytes]:
    received = b""
    while chunk := connection.recv(65536):
        received += chunk
        head, gap, body = received.partition(b"\r\n\r\n")
        length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
        if gap and (len(body) >= int(length) if length else body.endswith(b"0\r\n\r\n")):
            return head, body
    raise SystemExit("the server closed a connection")


def press(url: str, chats: Iterable[Chat], connections: int) -> Load:
    """Each connection sends its next request as soon as it has the last one's response."""
    address, waiting, load = urlsplit(url), iter(chats), Load()
    sent: dict[socket.socket, tuple[Chat, float]] = {}

    def send_next(connection: socket.socket) -> None:
        if (chat := next(waiting, None)) is not None:
            request = encoded(address.netloc, chat)
            sent[connection] = chat, time.perf_counter()
            connection.sendall(request)

    with selectors.DefaultSelector() as selector:
        place = (address.hostname, address.port)
        sockets = [socket.create_connection(place, TIMEOUT_SECONDS) for _ in range(connections)]
        started = time.perf_counter()
        for connection in sockets:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(connection, selectors.EVENT_READ, connection)
            send_next(connection)
        while sent:
            for key, _ in selector.select():
                (head, body), (chat, since) = _response(key.data), sent.pop(key.data)
                millis = 1000 * (time.perf_counter() - since)
                send_next(key.data)
                _count(load, chat, head, body, millis)
        load.seconds = time.perf_counter() - started
        for connection in sockets:
            connection.close()
    return load


def _count(load: Load, chat: Chat, head: bytes, body: bytes, millis: float) -> None:
    if not head.startswith(b"HTTP/1.1 200") or b"x-habitus-id" not in head:
        raise SystemExit(f"{chat} failed, or was not logged:\n{head.decode()}\n{body.decode()}")
    if not any(path in head for path in WITHOUT_MODEL):
        load.with_model += 1
    elif json.loads(body)["choices"][0]["message"]["content"] == chat.output:
        load.millis.append(millis)
    else:
        raise SystemExit(f"{chat} got a wrong answer: {body.decode()}")
