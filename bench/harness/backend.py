"""An OpenAI-compatible server on loopback that answers from a script and counts its calls."""

import json
import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Semaphore, Thread
from typing import Literal

from harness.chat import (
    MODEL,
    Conversation,
    Json,
    Message,
    chunk,
    completion,
    completion_chunks,
    envelope,
)
from harness.script import Script

UNSCRIPTED_ANSWER = "I don't know"

# `own` is a call that habitus made for itself. The rest are a client's request: as it was sent,
# with guidance added, or changed so much that the script no longer finds it.
Call = Literal["own", "unchanged", "amended", "unscripted"]


class Backend(ThreadingHTTPServer):
    # The default of 5 would stall a burst of new connections for a second.
    request_queue_size = 128

    def __init__(self, script: Script, millis: float, slow: Collection[Conversation]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.slow_call_arrived = Semaphore(0)
        self.finish_slow_calls = Event()
        self._script, self._millis, self._slow = script, millis, slow
        self._calls: Counter[Call] = Counter()
        self._lock = Lock()

    def calls(self) -> Counter[Call]:
        with self._lock:
            return self._calls.copy()

    def answer(self, sent: Conversation, *, own: bool) -> str:
        original = self._script.original(sent)
        with self._lock:
            self._calls["own" if own else _client_call(sent, original)] += 1
        if original in self._slow and not own:
            self.slow_call_arrived.release()
            self.finish_slow_calls.wait()
        time.sleep(self._millis / 1000)
        return UNSCRIPTED_ANSWER if original is None else self._script.answers[original]


def _client_call(sent: Conversation, original: Conversation | None) -> Call:
    if original is None:
        return "unscripted"
    return "unchanged" if original == sent else "amended"


class ChatHandler(BaseHTTPRequestHandler):
    """The routes of a backend. A subclass gives the replies."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # habitus drops its connections when it stops.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        if self.path == "/v1/models":
            self._send_json({"object": "list", "data": [{"id": MODEL, "object": "model"}]})
        else:
            self._send_not_found()

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"]))
        if self.path != "/v1/chat/completions":
            self._send_not_found()
            return
        self.complete(json.loads(body), own="x-habitus-purpose" in self.headers)

    def complete(self, request: Json, *, own: bool) -> None:
        raise NotImplementedError

    def _send_message(self, request: Json, message: Json) -> None:
        calls = [call | {"index": at} for at, call in enumerate(message.get("tool_calls") or [])]
        finish = "tool_calls" if calls else "stop"
        if request.get("stream"):
            delta = message | {"tool_calls": calls} if calls else message
            self._send_stream([chunk(delta, None), chunk({}, finish)])
        else:
            choice = {"index": 0, "message": message, "finish_reason": finish}
            self._send_json(envelope("chat.completion", choice))

    def _send_stream(self, chunks: Iterable[Json]) -> None:
        events = [*map(json.dumps, chunks), "[DONE]"]
        self._send("200 OK", "text/event-stream", "".join(f"data: {e}\n\n" for e in events))

    def _send_not_found(self) -> None:
        self._send_json({"error": {"message": f"no such path: {self.path}"}}, "404 Not Found")

    def _send_json(self, body: Json, status: str = "200 OK") -> None:
        self._send(status, "application/json", json.dumps(body))

    def _send(self, status: str, content_type: str, text: str) -> None:
        """One write, so that no reply waits for a delayed acknowledgement."""
        body = text.encode()
        head = f"HTTP/1.1 {status}\r\ncontent-type: {content_type}\r\ncontent-length: {len(body)}"
        self.wfile.write(head.encode() + b"\r\n\r\n" + body)


class _Handler(ChatHandler):
    server: Backend

    def complete(self, request: Json, *, own: bool) -> None:
        sent = tuple(Message(turn["role"], turn["content"]) for turn in request["messages"])
        answer = self.server.answer(sent, own=own)
        if request.get("stream"):
            self._send_stream(completion_chunks(sent, answer))
        else:
            self._send_json(completion(sent, answer))


@contextmanager
def scripted_backend(
    script: Script, millis: float, slow: Collection[Conversation] = ()
) -> Iterator[Backend]:
    """The `slow` requests get no answer until `finish_slow_calls` is set."""
    with Backend(script, millis, slow) as backend:
        Thread(target=backend.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield backend
        finally:
            backend.finish_slow_calls.set()
            backend.shutdown()
