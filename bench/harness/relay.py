"""Both ends of `habitus serve`: a client, and a backend that says what the client tells it to."""

import json
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPMessage
from http.server import ThreadingHTTPServer
from threading import Lock, Thread
from urllib.parse import urlsplit

from harness.backend import UNSCRIPTED_ANSWER, ChatHandler
from harness.chat import Json
from harness.client import TIMEOUT_SECONDS
from harness.driver import PATHS_WITHOUT_MODEL, Habitus
from harness.exchanges import answer_text, saying
from harness.server import Server

# The part of a request that decides its reply.
Key = Callable[[Json], Hashable]
# What the backend says when habitus asks a request again. A function is called each time.
Again = Json | Callable[[], Json]


@dataclass(frozen=True)
class Relayed:
    id: str | None
    answer: str
    without_backend: bool
    path: str = ""
    message: Json = field(default_factory=dict)


class _Backend(ThreadingHTTPServer):
    """Requests come one at a time, so a forwarded one is the current one, however amended."""

    def __init__(self, key: Key) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.key = key
        self.current: Json = {}
        self.earlier: dict[Hashable, Again] = {}
        self.by_turns: dict[Hashable, Again] = {}
        self.forwarded = 0
        self.own_calls = 0
        self._lock = Lock()

    def reply(self, request: Json, *, own: bool) -> Json:
        with self._lock:
            if not own:
                self.forwarded += 1
                return self.current
            self.own_calls += 1
            # A spot check may come long after its request, and after others with the same key.
            again = self.by_turns.get(_turns(request)) or self.earlier.get(self.key(request))
            return again() if callable(again) else again or saying(UNSCRIPTED_ANSWER)


def _turns(request: Json) -> Hashable:
    texts = (str(message.get("content") or "").strip() for message in request["messages"])
    return request.get("model"), *texts


class _Handler(ChatHandler):
    server: _Backend

    def complete(self, request: Json, *, own: bool) -> None:
        self._send_message(request, self.server.reply(request, own=own))


class Relay:
    def __init__(self, process: Server, backend: _Backend) -> None:
        self.process = process
        self.headers: Mapping[str, str] = {}
        self._host, self._backend = urlsplit(process.url).netloc, backend

    def expect(self, request: Json, backend_reply: Json, again: Again | None = None) -> None:
        """`again` is for a backend that may say something else to a spot check."""
        backend = self._backend
        backend.current = backend_reply
        backend.earlier[backend.key(request)] = again or backend_reply
        backend.by_turns[_turns(request)] = again or backend_reply

    def ask(self, request: Json, backend_reply: Json, again: Again | None = None) -> Relayed:
        self.expect(request, backend_reply, again)
        before = self._backend.forwarded
        headers, body = self._post("/v1/chat/completions", request)
        path, message = headers["x-habitus-path"], body["choices"][0]["message"]
        # The header tells a spot check that the client waited for from one made later.
        alone = self._backend.forwarded == before and path in PATHS_WITHOUT_MODEL
        return Relayed(headers["x-habitus-id"], answer_text(message), alone, path, message)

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
        headers = {"content-type": "application/json", **self.headers}
        try:
            connection.request("POST", path, json.dumps(body), headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        if response.status != 200:
            raise SystemExit(f"{path} gave {response.status}\n{text}")
        return response.headers, json.loads(text)


@contextmanager
def relay(mind: Habitus, key: Key, earlier: dict[Hashable, Again] | None = None) -> Iterator[Relay]:
    """`earlier` carries the backend's replies over from one start of the server to the next."""
    with _Backend(key) as backend:
        if earlier is not None:
            backend.earlier = earlier
        Thread(target=backend.serve_forever, args=(0.05,), daemon=True).start()
        try:
            with mind.server(f"http://127.0.0.1:{backend.server_port}/v1") as process:
                yield Relay(process, backend)
        finally:
            backend.shutdown()
