"""The release binary, taught the everyday examples, in front of the scripted backend."""

import os
import subprocess
import tempfile
import threading
import unittest
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.server import ThreadingHTTPServer
from pathlib import Path

from backend import Backend

ROOT = Path(__file__).resolve().parent.parent
BINARY = str(Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "habitus")
KEY = "a-key-for-the-tests"
LEARNED = "How many miles is 300 km?"
LEARNED_ANSWER = "186.4 miles"
LIGHTS = {
    "name": "turn_on",
    "description": "Turns on the lights of a room",
    "parameters": {"type": "object", "properties": {"room": {"type": "string"}}},
}


def user(text):
    return [{"role": "user", "content": text}]


@contextmanager
def scripted_backend():
    """Gives its URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Backend) as backend:
        threading.Thread(target=backend.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{backend.server_port}/v1"
        finally:
            backend.shutdown()


def teach(home: str, lesson: Path) -> None:
    subprocess.run([BINARY, "--home", home, "--no-model", "teach", lesson], check=True, capture_output=True)


@contextmanager
def running(options: list[str], **settings: str) -> Iterator[str]:
    """Gives the server's URL. A setting is named as in the environment, such as `backend_protocol`."""
    variables = {f"HABITUS_{name.upper()}": value for name, value in settings.items() if value}
    environment = {**os.environ, "HABITUS_OWNER_KEY": KEY, **variables}
    command = [BINARY, *options, "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (greeting := server.stdout.readline()).startswith("Listening on "):
                raise RuntimeError(f"the server did not start; it printed {greeting!r}")
            yield greeting.removeprefix("Listening on ").strip()
        finally:
            server.terminate()


@contextmanager
def serving(*lessons, prepare=None):
    """Gives the server's URL, and the options that open its mind."""
    with ExitStack() as stack:
        backend = stack.enter_context(scripted_backend())
        home = stack.enter_context(tempfile.TemporaryDirectory())
        if prepare:
            prepare(home)
        for lesson in lessons:
            teach(home, lesson)
        options = ["--home", home, "--backend", backend]
        yield stack.enter_context(running(options)), options


class Served(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.url, cls.options = cls.enterClassContext(serving(ROOT / "examples" / "everyday.csv"))
