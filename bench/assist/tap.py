"""Stands between Home Assistant and habitus, records each chat, and can rename the tools."""

import json
import re
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from http.server import ThreadingHTTPServer
from urllib.parse import urlsplit

from assist.model import Model
from harness.backend import ChatHandler
from harness.chat import Json
from harness.client import TIMEOUT_SECONDS

PREFIXED = re.compile(r"\b[a-z_]+__(\w+)")


@dataclass(frozen=True)
class Tapped:
    """An exchange as habitus saw it."""

    request: Json
    reply: Json
    path: str | None
    id: str | None
    without_model: bool


class Tap(ThreadingHTTPServer):
    """Its address stays the same while habitus restarts."""

    def __init__(self, model: Model) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model
        self.habitus = ""
        self.strips_prefixes = False
        self.exchanges: list[Tapped] = []


def without_prefixes(request: str) -> tuple[str, dict[str, str]]:
    """The tools as releases before 2026.9 named them, and the present name of each."""
    names = {found[1]: found[0] for found in PREFIXED.finditer(request)}
    return PREFIXED.sub(r"\1", request), names


def with_prefixes(reply: str, names: dict[str, str]) -> str:
    lines = [json.loads(line) for line in reply.splitlines()]
    for function in (call["function"] for line in lines for call in _calls(line)):
        function["name"] = names.get(function["name"], function["name"])
    return "".join(f"{json.dumps(line)}\n" for line in lines)


def whole_message(reply: str) -> Json:
    """From the lines of an Ollama stream."""
    lines = [json.loads(line) for line in reply.splitlines()]
    text = "".join(line.get("message", {}).get("content") or "" for line in lines)
    calls = [call for line in lines for call in _calls(line)]
    return {"role": "assistant", "content": text} | ({"tool_calls": calls} if calls else {})


def _calls(line: Json) -> list[Json]:
    return line.get("message", {}).get("tool_calls") or []


class _Handler(ChatHandler):
    server: Tap

    def do_GET(self) -> None:  # noqa: N802
        self._pass_back(*self._pass_on(None))

    def do_POST(self) -> None:  # noqa: N802
        tap, request = self.server, self.rfile.read(int(self.headers["content-length"])).decode()
        if self.path != "/api/chat":
            self._pass_back(*self._pass_on(request))
            return
        request, names = without_prefixes(request) if tap.strips_prefixes else (request, {})
        before = len(tap.model.calls)
        response, reply = self._pass_on(request)
        if response.status == 200:
            path, id_ = response.headers["x-habitus-path"], response.headers["x-habitus-id"]
            # A call of habitus's own may be under way meanwhile.
            alone = path != "guided" and all(call.own for call in tap.model.calls[before:])
            tap.exchanges.append(
                Tapped(json.loads(request), whole_message(reply), path, id_, alone)
            )
        self._pass_back(response, with_prefixes(reply, names) if names else reply)

    def _pass_on(self, body: str | None) -> tuple[HTTPResponse, str]:
        connection = HTTPConnection(urlsplit(self.server.habitus).netloc, timeout=TIMEOUT_SECONDS)
        headers = {name: value for name, value in self.headers.items() if _is_passed_on(name)}
        try:
            connection.request(self.command, self.path, body and body.encode(), headers)
            response = connection.getresponse()
            return response, response.read().decode()
        finally:
            connection.close()

    def _pass_back(self, response: HTTPResponse, body: str) -> None:
        self._send(f"{response.status} {response.reason}", response.headers["content-type"], body)


def _is_passed_on(header: str) -> bool:
    return header.lower() not in ("host", "content-length", "accept-encoding", "connection")
