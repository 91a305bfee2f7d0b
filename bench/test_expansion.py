"""Runs expansion.py and deciding.py against a stand-in for the binary."""

import io
import json
import sys
import unittest
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import deciding
import expansion
from harness.cases import Case, save
from harness.chat import Json
from harness.journal import Journal
from puzzles import data
from puzzles.conditions import DIRECT, STEPS, baseline_prompts

CONFLICT = data.scenarios()[0]

STAND_IN = """
import json, os, signal, sys
from http.server import BaseHTTPRequestHandler, HTTPServer

arguments = [own for own in sys.argv[3:] if own not in ("--json", "--no-model")]
os.makedirs(sys.argv[2], exist_ok=True)

def log(**fields):
    with open(sys.argv[0] + ".log", "a") as file:
        print(json.dumps(fields), file=file)

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        log(command="post", bypass=self.headers["x-habitus-bypass"], **body)
        choice = {"message": {"content": "Hard to say."}, "finish_reason": "stop"}
        self.send_response(200)
        self.end_headers()
        reply = {"choices": [choice], "usage": {"completion_tokens": 4}}
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass

level = os.environ.get("HABITUS_EXPANSION_LEVEL")
log(command=arguments[0], now=os.environ.get("HABITUS_NOW"), level=level)
match arguments[0]:
    case "belief":
        print(json.dumps([{"text": "A fact", "status": "accepted"}]))
    case "ask":
        print(json.dumps({"id": "9", "answer": ANSWER}))
    case "trace":
        print(json.dumps({"steps": [{"step": "perceived"}, {
            "step": "cognitive_expansion", "should_run": True, "skipped_reason": None,
            "strategies_used": [], "validation_errors": [], "result": {}, "notes": "Notes.",
            "persisted": {"contradictions": 1},
        }], "completion_tokens": 200 + int(level or 0)}))
    case "expansion":
        for line in open(arguments[-1]):
            hard = "Why" in line
            print(json.dumps(dict(should_run=hard, reasons=[], skipped_reason=None, micros=7)))
    case "serve":
        signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
        server = HTTPServer(("127.0.0.1", 0), Handler)
        print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
"""


class Scripts(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        self.binary, self.log = self.folder / "habitus", self.folder / "habitus.log"
        self.saved = self.folder / "saved.jsonl"
        script = f"#!{sys.executable} -S\nANSWER = {CONFLICT.model_answer!r}\n{STAND_IN}"
        self.binary.write_text(script, encoding="utf-8")
        self.binary.chmod(0o755)

    def run_script(self, main: Callable[[], None], *flags: str) -> str:
        self.log.write_text("")
        arguments = ["", "--binary", str(self.binary), "--verbose", *flags]
        printed = io.StringIO()
        with patch("sys.argv", arguments), redirect_stdout(printed), redirect_stderr(io.StringIO()):
            main()
        return printed.getvalue()

    def expand(self, *flags: str) -> str:
        return self.run_script(expansion.main, "--save", str(self.saved), "--rows", "1", *flags)

    def calls(self, *commands: str) -> list[Json]:
        rows = map(json.loads, self.log.read_text().splitlines())
        return [row for row in rows if row["command"] in commands]

    def test_a_run(self) -> None:
        printed = self.expand("--only", "conflict,none", "--rows", "2", "--level", "3")
        self.assertIn("| All | 1 | 0 | 1 (100.0%) | 0 (0.0%) | 0 (0.0%) | +100.0 |", printed)
        self.assertIn("| 1 | 1 | 0 | 0 |", printed)
        self.assertIn("| 2 | 0 | 0 | 0 |", printed)
        times = [*(record.at for record in CONFLICT.records), CONFLICT.now]
        calls = self.calls("observe", "remember", "ask")[: len(times)]
        self.assertEqual([call["now"] for call in calls], times)
        self.assertEqual(calls[-1]["level"], "3")
        posts = [
            (own["max_tokens"], own["temperature"], own["bypass"]) for own in self.calls("post")
        ]
        self.assertEqual(posts, [(150, 0, "1"), (203, 0, "1")])

    def test_resuming_redoes_only_what_changed(self) -> None:
        first = self.expand()
        self.assertEqual(self.expand(), first)
        self.assertEqual(self.log.read_text(), "")
        self.expand("--again")
        self.assertEqual((len(self.calls("ask")), self.calls("serve")), (1, []))
        self.expand("--level", "2")
        self.assertEqual([post["max_tokens"] for post in self.calls("post")], [202])

    def test_no_baselines(self) -> None:
        self.assertIn("| All | 1 | 0 | 1 (100.0%) | - |", self.expand("--no-baselines"))
        self.assertEqual(self.calls("serve"), [])

    def test_half_a_saved_line_is_dropped(self) -> None:
        self.saved.write_text('{"key": "a", "n": 1}\n{"key": "a", "n": 2}\n{"key": "b", "n')
        Journal(self.saved).add("c", {})
        rows = [Journal(self.saved).get(key) for key in "abc"]
        self.assertEqual(rows, [{"key": "a", "n": 2}, None, {"key": "c"}])

    def test_baselines_with_no_notes_and_few_tokens(self) -> None:
        prompts = baseline_prompts(CONFLICT, {"step": {"notes": ""}, "tokens": 20})
        self.assertEqual(prompts[DIRECT], (CONFLICT.ask, 150))
        self.assertEqual(prompts[STEPS].max_tokens, 150)

    def test_deciding(self) -> None:
        cases = [Case(text, "", "") for text in ("Why?", "One", "Two", "Three")]
        for name in ("clinc150", "gsm8k"):
            save(self.folder / name, "train", cases)
        printed = self.run_script(deciding.main, str(self.folder), "--set", "tuning")
        self.assertIn("| All three | yes | 60 |", printed)
        self.assertIn("| clinc150 | no | 4 | 1 (25.0%) | 7 | 7 |", printed)
        self.assertIn("| gsm8k | no | 2 | 1 (50.0%) | 7 | 7 |", printed)
        self.assertIn("| clinc150 | Why? |", printed)
