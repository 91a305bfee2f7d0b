"""Many streams at once to a slow backend, which ends none until all have begun."""

import asyncio
import json
import resource
import socket
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from statistics import median
from urllib.parse import urlsplit

from harness.chat import Chat, chunk
from harness.client import encoded
from harness.driver import fresh_mind
from harness.processes import peak_megabytes
from harness.report import print_table
from proxying import texts
from proxying.minds import serving, wait_until_idle
from proxying.peers import nginx_proxy

TOKENS, TOKEN_SECONDS = 20, 0.1
GATHER_SECONDS, PATIENCE_SECONDS = 30, 120
USUAL_OPEN_FILES = 1024
HEAD = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n"
END = b"0\r\n\r\n"


@dataclass(frozen=True)
class Run:
    succeeded: int
    at_once: int
    megabytes: float
    recorded: int | None = None


class Crowd:
    """The clients and the backend, on one event loop."""

    def __init__(self, chats: Sequence[Chat]) -> None:
        self._chats, self._gathered = chats, asyncio.Event()
        self._ended = self._open = self.at_once = 0

    async def play(self, listener: socket.socket, url: str) -> int:
        """Returns how many streams came whole."""
        async with await asyncio.start_server(self._reply, sock=listener, backlog=4096):
            asyncio.get_running_loop().call_later(GATHER_SECONDS, self._gathered.set)
            return sum(await asyncio.gather(*(self._ask(url, chat) for chat in self._chats)))

    def _count(self, opened: int, ended: int) -> None:
        self._open, self._ended = self._open + opened, self._ended + ended
        self.at_once = max(self.at_once, self._open)
        if self._open + self._ended >= len(self._chats):
            self._gathered.set()

    async def _reply(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            if not head.startswith(b"post"):
                raise ConnectionRefusedError
            await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
            writer.write(HEAD + b"connection: close\r\n\r\n")
            writer.write(_event(json.dumps(chunk({"role": "assistant", "content": ""}, None))))
            self._count(1, 0)
            await self._gathered.wait()
            for _ in range(TOKENS):
                writer.write(TOKEN)
                await asyncio.sleep(TOKEN_SECONDS)
            writer.write(_event(json.dumps(chunk({}, "stop"))) + _event("[DONE]") + END)
            self._count(-1, 0)
        writer.close()

    async def _ask(self, url: str, chat: Chat) -> bool:
        address, body = urlsplit(url), b""
        with suppress(OSError, asyncio.IncompleteReadError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                reader, writer = await asyncio.open_connection(address.hostname, address.port)
                try:
                    writer.write(encoded(address.netloc, chat, stream=True))
                    if (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 200"):
                        while size := int(await reader.readuntil(b"\r\n"), 16):
                            body += (await reader.readexactly(size + 2))[:-2]
                finally:
                    writer.close()
        self._count(0, 1)
        return body.count(b"Well, then.") == TOKENS and body.endswith(b"data: [DONE]\n\n")


def _event(data: str) -> bytes:
    text = f"data: {data}\n\n".encode()
    return b"%x\r\n%s\r\n" % (len(text), text)


TOKEN = _event(json.dumps(chunk({"content": "Well, then. "}, None)))


def measure(options: Namespace) -> Iterator[str]:
    chats = list(islice(texts.prompts(options.seed, "streams"), options.streams))
    runs: dict[str, list[Run]] = defaultdict(list)
    for _ in range(options.runs):
        with _listener() as (listener, backend), nginx_proxy(backend) as nginx:
            runs["nginx"].append(Run(*_play(listener, nginx.url, chats), peak_megabytes(nginx.pid)))
        with (
            _listener() as (listener, backend),
            fresh_mind(options.binary) as mind,
            # As a shell or systemd leaves it. Raising it is the server's job.
            _open_files(USUAL_OPEN_FILES),
            serving(mind, backend) as served,
        ):
            counts = _play(listener, served.server.url, chats)
            wait_until_idle(served.server)
            run = Run(*counts, peak_megabytes(served.server.pid), served.recorded()["guided"])
            runs["habitus"].append(run)
        if {run.succeeded, run.at_once, run.recorded} != {len(chats)}:
            yield f"of {len(chats)} streams through habitus: {run}"
    print_table(
        f"{len(chats)} streams: the worst counts and the median peak of {options.runs} runs",
        ["Through", "Succeeded", "At the backend at once", "Recorded", "Peak memory"],
        [[name, *_cells(own)] for name, own in runs.items()],
    )


def _play(listener: socket.socket, url: str, chats: Sequence[Chat]) -> tuple[int, int]:
    crowd = Crowd(chats)
    with _open_files(resource.getrlimit(resource.RLIMIT_NOFILE)[1]):
        return asyncio.run(crowd.play(listener, url)), crowd.at_once


@contextmanager
def _listener() -> Iterator[tuple[socket.socket, str]]:
    """It is only bound, so that a call before the run is refused and does not hang."""
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        yield listener, f"http://127.0.0.1:{listener.getsockname()[1]}"


@contextmanager
def _open_files(most: int) -> Iterator[None]:
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def _cells(runs: Sequence[Run]) -> list[object]:
    return [
        min(run.succeeded for run in runs),
        min(run.at_once for run in runs),
        min((run.recorded for run in runs if run.recorded is not None), default=""),
        f"{median(run.megabytes for run in runs):.0f} MB",
    ]
