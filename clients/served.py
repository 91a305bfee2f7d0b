"""The release binary, taught the everyday examples, in front of the scripted backend."""

import os
import subprocess
import tempfile
import threading
import unittest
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


class Served(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        backend = cls.enterClassContext(ThreadingHTTPServer(("127.0.0.1", 0), Backend))
        threading.Thread(target=backend.serve_forever, daemon=True).start()
        cls.addClassCleanup(backend.shutdown)
        home = cls.enterClassContext(tempfile.TemporaryDirectory())
        teach = [BINARY, "--home", home, "--no-model", "teach", ROOT / "examples" / "everyday.csv"]
        subprocess.run(teach, check=True, capture_output=True)
        cls.options = ["--home", home, "--backend", f"http://127.0.0.1:{backend.server_port}/v1"]
        server = subprocess.Popen(
            [BINARY, *cls.options, "serve", "--port", "0"],
            env={**os.environ, "HABITUS_API_KEY": KEY},
            stdout=subprocess.PIPE,
            text=True,
        )
        cls.enterClassContext(server)
        cls.addClassCleanup(server.terminate)
        cls.url = server.stdout.readline().removeprefix("Listening on ").strip()
