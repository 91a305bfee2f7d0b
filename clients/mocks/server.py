"""Serves one provider's routes, and records each request."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from mocks import chat, files, messages, native_ollama
from mocks.responses import Responses
from mocks.wire import Json, Refusal, Reply, Request, require, whole

BACKEND_KEY = "the-key-of-the-backend"
LIMITS = {
    "x-ratelimit-limit-requests": "500",
    "x-ratelimit-remaining-tokens": "29000",
    "anthropic-ratelimit-requests-remaining": "49",
    "anthropic-ratelimit-tokens-reset": "2025-01-01T00:00:00Z",
}
ERROR_TYPES = {401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error", 500: "api_error"}
Routes = dict[str, Callable[..., Reply]]


@dataclass(frozen=True)
class Provider:
    protocol: str
    """As habitus's configuration names it."""
    base: str
    """What follows the host in the URL that habitus is given."""
    prefix: str
    """A pattern for what comes before each route."""
    keys: dict[str, str]
    """The headers of which one must be there."""
    routes: Callable[[], Routes]


def _openai() -> Routes:
    return chat.ROUTES | files.ROUTES | Responses().routes()


BEARER = {"authorization": f"Bearer {BACKEND_KEY}"}
OPENAI = Provider("openai", "/v1", "/v1", BEARER, _openai)
CHAT_ONLY = Provider("chat", "/v1", "/v1", BEARER, lambda: chat.ROUTES)
# habitus is not told what this one lacks.
UNDECLARED_CHAT_ONLY = replace(CHAT_ONLY, protocol="")
AZURE = Provider("azure", "", "/openai(?:/v1|/deployments/[^/]+)?", {"api-key": BACKEND_KEY}, _openai)
ANTHROPIC = Provider(
    "anthropic", "", "/v1", BEARER | {"x-api-key": BACKEND_KEY}, lambda: messages.ROUTES | files.ROUTES
)
OLLAMA = Provider("ollama", "", "/api", BEARER, lambda: native_ollama.ROUTES)


class Mock(ThreadingHTTPServer):
    def __init__(self, provider: Provider) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.provider, self._routes = provider, provider.routes()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.seen: list[Request] = []

    def reply(self, request: Request) -> Reply:
        self.seen.append(request)
        try:
            return self._route(request)
        except Refusal as refusal:
            return whole(self._error(str(refusal), refusal.status), refusal.status, refusal.headers)
        except (KeyError, IndexError, TypeError, AttributeError, ValueError) as error:
            return whole(self._error(f"malformed request: {error!r}", 400), 400)

    def _route(self, request: Request) -> Reply:
        keys = self.provider.keys
        require(keys.items() & request.headers.items(), f"no valid key in {list(keys)}", 401)
        if self.provider is AZURE and not request.path.startswith("/openai/v1/"):
            require("api-version=" in request.query, "Resource not found", 404)
        for route, handle in self._routes.items():
            method, path = route.split()
            if method == request.method and (found := re.fullmatch(self.provider.prefix + path, request.path)):
                _fail_on_demand(request)
                return handle(request, *found.groups())
        raise Refusal(f"no such route: {request.method} {request.path}", 404)

    def _error(self, message: str, status: int) -> Json:
        error = {"type": ERROR_TYPES.get(status, "invalid_request_error"), "message": message}
        if self.provider is ANTHROPIC:
            return {"type": "error", "error": error}
        return {"error": message if self.provider is OLLAMA else error | {"param": None, "code": None}}


def _fail_on_demand(request: Request) -> None:
    require(b"Refuse" not in request.body, "the prompt is too long")
    if b"Fail for good" in request.body:
        raise Refusal("the model has crashed", 500, {"x-should-retry": "false"})
    if b"Be busy once" in request.body and request.headers.get("x-stainless-retry-count", "0") == "0":
        raise Refusal("slow down", 429, {"retry-after-ms": "1"})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Mock

    def log_message(self, *_: object) -> None:
        pass

    def handle(self) -> None:
        # habitus drops its connections when it stops.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        request = self._read()
        reply = self.server.reply(request)
        is_stream = len(reply.pieces) > 1
        framing = {"transfer-encoding": "chunked"} if is_stream else {"content-length": str(len(reply.pieces[0]))}
        ids = dict.fromkeys(("x-request-id", "request-id"), request.id("req_"))
        self.send_response(reply.status)
        for name, value in ({"content-type": reply.kind} | framing | ids | LIMITS | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [*reply.pieces, b""] if is_stream else reply.pieces:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(piece), piece) if is_stream else piece)

    do_POST = do_DELETE = do_GET

    def _read(self) -> Request:
        headers = {name.lower(): ", ".join(self.headers.get_all(name, [])) for name in self.headers}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        if "transfer-encoding" in headers:
            while size := int(self.rfile.readline(), 16):
                body += self.rfile.read(size + 2)[:-2]
            self.rfile.readline()
        # A client draws a new boundary for each upload.
        if boundary := headers.get("content-type", "").partition("boundary=")[2]:
            headers["content-type"] = headers["content-type"].replace(boundary, "BOUNDARY")
            body = body.replace(boundary.encode(), b"BOUNDARY")
        path, _, query = self.path.partition("?")
        return Request(self.command, path, query, headers, body)


@contextmanager
def mocked(provider: Provider) -> Iterator[Mock]:
    with Mock(provider) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield mock
        finally:
            mock.shutdown()
