"""Runs the start script of the Home Assistant add-on as its container would, but on loopback."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import tomllib
import unittest
from http.client import HTTPConnection
from pathlib import Path

from served import BINARY, ROOT, scripted_backend, user

ADDON = ROOT / "addon"
KEY, OWNER_KEY = "a key with $igns and 'quotes'", "the-owners-key"


@unittest.skipUnless(shutil.which("jq"), "the script needs jq")
class StartScript(unittest.TestCase):
    def start(self, **options):
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.data / "options.json").write_text(json.dumps(options))
        environment = {name: value for name, value in os.environ.items() if not name.endswith("_KEY")} | {
            "PATH": f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}",
            "HOSTNAME": "local-habitus",
            "HABITUS_HOME": str(self.data),
            "HABITUS_SERVER_HOST": "127.0.0.1",
            "HABITUS_SERVER_PORT": "0",
        }
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        script = self.enterContext(subprocess.Popen(["bash", ADDON / "run.sh"], env=environment, text=True, **pipes))
        self.addCleanup(script.terminate)
        return script

    def test_it_serves_with_the_options_and_stops_cleanly(self):
        backend = self.enterContext(scripted_backend())
        script = self.start(backend_url=backend, api_key=KEY, owner_key=OWNER_KEY, allowed_hosts=["house.local"])
        address = script.stdout.readline().strip().removeprefix("Listening on http://")

        def status(path, key, host="local-habitus:8484", body=None):
            connection = HTTPConnection(address)
            self.addCleanup(connection.close)
            headers = {"host": host, "authorization": f"Bearer {key}"}
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            return connection.getresponse().status

        chat = {"model": "any", "messages": user("Hello"), "stream": False}
        self.assertEqual(status("/api/chat", KEY, body=chat), 200)
        self.assertEqual(status("/api/chat", "another", body=chat), 401)
        self.assertEqual(status("/api/tags", KEY, "elsewhere.local"), 403)
        self.assertEqual(status("/v1/mind/contexts", KEY), 403)
        self.assertEqual(status("/v1/mind/contexts", OWNER_KEY, "house.local"), 200)
        script.terminate()
        log = script.communicate()[1]
        self.assertEqual(script.returncode, 0)
        self.assertIn("http://local-habitus:8484", log)
        self.assertNotIn(KEY, log)
        self.assertTrue((self.data / "minds" / "default.db").exists())

    def test_it_names_the_option_that_is_wrong(self):
        backend = self.enterContext(scripted_backend())
        for name, options in {
            "backend_url": {"api_key": KEY},
            "api_key": {"backend_url": backend, "api_key": ""},
            "owner_key": {"backend_url": backend, "api_key": KEY, "owner_key": KEY},
        }.items():
            with self.subTest(name):
                script = self.start(**options)
                self.assertIn(name, script.communicate()[1])
                self.assertEqual(script.returncode, 1)


class Definition(unittest.TestCase):
    def test_its_version_is_the_programs(self):
        version = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
        self.assertEqual(re.findall(r'^version: "(.*)"', (ADDON / "config.yaml").read_text(), re.MULTILINE), [version])
