"""Both ends of `habitus serve`: a client, and a backend that says what the client tells it to."""

import json
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from http.server import ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from harness.backend import UNSCRIPTED_ANSWER, ChatHandler
from harness.chat import Json, chunk, envelope
from harness.client import TIMEOUT_SECONDS
from harness.driver import PATHS_WITHOUT_MODEL, Habitus
from harness.exchanges import answer_text, saying

# The part of a request that decides its reply.
Key = Callable[[Json], Hashable]


@dataclass(frozen=True)
class Relayed:
    id: str | None
    answer: str
    without_backend: bool


class _Backend(ThreadingHTTPServer):
    """Requests come one at a time, so a forwarded one is the current one, however amended."""

    def __init__(self, key: Key) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.key = key
        self.current: Json = {}
        self.earlier: dict[Hashable, Json] = {}
        self.forwarded = 0
        self.own_calls = 0

    def reply(self, request: Json, *, own: bool) -> Json:
        if own:
            self.own_calls += 1
            # A spot check may come long after its request.
            return self.earlier.get(self.key(request), saying(UNSCRIPTED_ANSWER))
        self.forwarded += 1
        return self.current


class _Handler(ChatHandler):
    server: _Backend

    def complete(self, request: Json, *, own: bool) -> None:
        message = self.server.reply(request, own=own)
        calls = [call | {"index": 0} for call in message.get("tool_calls") or []]
        finish = "tool_calls" if calls else "stop"
        if request.get("stream"):
            delta = message | {"tool_calls": calls} if calls else message
            self._send_stream([chunk(delta, None), chunk({}, finish)])
        else:
            choice = {"index": 0, "message": message, "finish_reason": finish}
            self._send_json(envelope("chat.completion", choice))


class Relay:
    def __init__(self, url: str, backend: _Backend) -> None:
        self._host, self._backend = urlsplit(url).netloc, backend

    def ask(self, request: Json, backend_reply: Json, again: Json | None = None) -> Relayed:
        """`again` is for a backend that may say something else to a spot check."""
        backend = self._backend
        backend.current = backend_reply
        backend.earlier[backend.key(request)] = again or backend_reply
        before = backend.forwarded
        headers, body = self._post("/v1/chat/completions", request)
        # The header tells a spot check that the client waited for from one made later.
        alone = backend.forwarded == before and headers["x-habitus-path"] in PATHS_WITHOUT_MODEL
        return Relayed(headers["x-habitus-id"], answer_text(body["choices"][0]["message"]), alone)

    def own_calls(self) -> int:
        """The calls that habitus has made for itself."""
        return self._backend.own_calls

    def feedback(self, relayed: Relayed, correction: str | None) -> None:
        """Confirms the answer, unless there is a correction."""
        if relayed.id is not None:
            verdict = {"right": False, "answer": correction} if correction else {"right": True}
            self._post("/v1/feedback", {"id": relayed.id, **verdict})

    def _post(self, path: str, body: Json) -> tuple[HTTPMessage, Json]:
        # A kept connection could time out during a dream.
        connection = HTTPConnection(self._host, timeout=TIMEOUT_SECONDS)
        try:
            connection.request("POST", path, json.dumps(body), {"content-type": "application/json"})
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        if response.status != 200:
            raise SystemExit(f"{path} gave {response.status}\n{text}")
        return response.headers, json.loads(text)


@contextmanager
def relay(mind: Habitus, key: Key, earlier: dict[Hashable, Json] | None = None) -> Iterator[Relay]:
    """`earlier` carries the backend's replies over from one start of the server to the next."""
    with _Backend(key) as backend:
        if earlier is not None:
            backend.earlier = earlier
        Thread(target=backend.serve_forever, args=(0.05,), daemon=True).start()
        try:
            with mind.serve(f"http://127.0.0.1:{backend.server_port}/v1") as url:
                yield Relay(url, backend)
        finally:
            backend.shutdown()
