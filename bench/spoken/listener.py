"""A mind that is spoken to, in front of a backend that keeps its prompts."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from harness.backend import ChatHandler
from harness.chat import MODEL, Json
from harness.driver import Habitus

START = datetime(2026, 2, 2, 9, tzinfo=UTC)
EVERY_BELIEF = ("--limit", "100000")


class Recorder(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.prompts: list[str] = []


class _Handler(ChatHandler):
    server: Recorder

    def complete(self, request: Json, *, own: bool) -> None:
        if not own:
            self.server.prompts.append("\n".join(turn["content"] for turn in request["messages"]))
        self._send_message(request, {"role": "assistant", "content": "Noted."})


class Listener(Habitus):
    def __init__(self, binary: Path, folder: Path, backend: Recorder) -> None:
        super().__init__(binary, folder)
        self._backend, self._now = backend, START
        self.configure("backend", url=backend.url, model=MODEL)
        # Or it would learn that every answer is "Noted.", and send no prompt.
        self.configure("learning", mode="approve")
        self.wait(timedelta())

    def wait(self, time: timedelta) -> None:
        self._now += time
        self.stop_clock(self._now.isoformat())

    def say(self, text: str, after: timedelta) -> str:
        """In a process and conversation of its own. Gives the model's prompt, if there was one."""
        self.wait(after)
        self._backend.prompts.clear()
        self._run("ask", "--no-think", "--", text)
        return self._backend.prompts[-1] if self._backend.prompts else ""

    def facts(self, *flags: str) -> dict[str, str]:
        """The texts by id: of the current facts, or with `--all`, of the retired too."""
        beliefs = json.loads(self._run("--no-model", "belief", "list", *EVERY_BELIEF, *flags))
        return {belief["id"]: belief["text"] for belief in beliefs if belief["kind"] == "fact"}

    def retired(self) -> list[str]:
        current = self.facts()
        return [text for key, text in self.facts("--all").items() if key not in current]

    def is_on_disk(self, text: str) -> bool:
        """In lower case too, as an index of words would hold it."""
        files = (file.read_bytes() for file in self._home.rglob("*") if file.is_file())
        return any(text.encode() in data or text.lower().encode() in data for data in files)


@contextmanager
def fresh_listener(binary: Path, embedder: str | None) -> Iterator[Listener]:
    if not binary.is_file():
        raise SystemExit(f"{binary} is missing; run `cargo build --release`, or give --binary")
    with Recorder() as backend, TemporaryDirectory(prefix="habitus-bench-") as folder:
        Thread(target=backend.serve_forever, args=(0.05,), daemon=True).start()
        try:
            mind = Listener(binary, Path(folder), backend)
            if embedder:
                mind.configure("learning", embedder=embedder)
            yield mind
        finally:
            backend.shutdown()
