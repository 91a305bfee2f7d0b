"""The embedded model alone, at temperature 0: directly, or as a backend that remembers."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from harness.backend import ChatHandler
from harness.chat import Json, Message, chunk, envelope, request_body
from harness.driver import fresh_mind
from harness.journal import Journal, key_of

TIMEOUT_SECONDS = 1800


def complete(url: str, messages: Sequence[Message], max_tokens: int) -> Json:
    body = request_body(messages) | {"temperature": 0, "max_tokens": max_tokens}
    headers = {"content-type": "application/json", "x-habitus-bypass": "1"}
    connection = HTTPConnection(urlsplit(url).netloc, timeout=TIMEOUT_SECONDS)
    started = time.perf_counter()
    try:
        connection.request("POST", "/v1/chat/completions", json.dumps(body), headers)
        response = connection.getresponse()
        text = response.read().decode()
    finally:
        connection.close()
    if response.status != 200:
        raise SystemExit(f"the embedded model gave {response.status}\n{text}")
    reply = json.loads(text)
    return {
        "answer": reply["choices"][0]["message"]["content"] or "",
        "seconds": time.perf_counter() - started,
        "tokens": reply["usage"]["completion_tokens"],
        "cut": reply["choices"][0]["finish_reason"] == "length",
    }


class Remembering(ThreadingHTTPServer):
    def __init__(self, model_url: str, journal: Journal) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.prompts: list[str] = []
        """The key of each prompt so far."""
        self._model_url, self._journal = model_url, journal

    def reply(self, request: Json) -> Json:
        messages = [Message(turn["role"], turn["content"]) for turn in request["messages"]]
        key = key_of(messages, request["max_tokens"])
        self.prompts.append(key)
        return self._journal.get(key) or self._journal.add(
            key, complete(self._model_url, messages, request["max_tokens"]) | {"prompt": messages}
        )


class _Handler(ChatHandler):
    server: Remembering

    def complete(self, request: Json, *, own: bool) -> None:  # noqa: ARG002
        reply = self.server.reply(request)
        message = {"role": "assistant", "content": reply["answer"]}
        finish = "length" if reply["cut"] else "stop"
        if request.get("stream"):
            self._send_stream([chunk(message, None), chunk({}, finish)])
        else:
            choice = {"index": 0, "message": message, "finish_reason": finish}
            self._send_json(envelope("chat.completion", choice))


@contextmanager
def remembering_backend(binary: Path, journal: Journal) -> Iterator[Remembering]:
    with (
        fresh_mind(binary) as mind,
        mind.server(None) as server,
        Remembering(server.url, journal) as backend,
    ):
        Thread(target=backend.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield backend
        finally:
            backend.shutdown()
