"""Starts and stops `habitus serve`."""

import re
import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Timer

# A first start may have to download the embedder.
START_SECONDS = 300
STOP_SECONDS = 30


@dataclass(frozen=True)
class Server:
    url: str
    pid: int

    def megabytes(self, field: str = "VmRSS") -> float:
        """Linux only. `VmHWM` is the peak."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


@contextmanager
def running_server(command: Sequence[str], environment: Mapping[str, str]) -> Iterator[Server]:
    """A stop that is not clean is an error."""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8", env=environment
    ) as server:
        try:
            greeting = _first_line(server)
            if not (listening := re.fullmatch(r"Listening on (http://\S+)\n", greeting)):
                raise SystemExit(f"{shlex.join(command)} did not start; it printed {greeting!r}")
            yield Server(listening[1], server.pid)
        finally:
            server.terminate()
            with _deadline(server, STOP_SECONDS):
                server.wait()
    if server.returncode != 0:
        raise SystemExit(f"{shlex.join(command)} exited with {server.returncode} after SIGTERM")


def _first_line(server: subprocess.Popen[str]) -> str:
    assert server.stdout is not None
    with _deadline(server, START_SECONDS):
        return server.stdout.readline()


@contextmanager
def _deadline(server: subprocess.Popen[str], seconds: float) -> Iterator[None]:
    timer = Timer(seconds, server.kill)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
