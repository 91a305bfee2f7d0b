"""No failure here may show a frozen line or a fresh wording, so those tests compare only counts."""

import json
import subprocess
import sys
import unittest
from datetime import datetime
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from harness.cases import Case, write_lines
from harness.driver import Reply
from maths import untaught
from problems import log_lines, maths, records
from problems.orders import orders
from records import Run, total


def _inputs(cases: list[Case]) -> set[str]:
    return {case.input for case in cases}


class SplitTest(unittest.TestCase):
    def setUp(self) -> None:
        self.data = Path(self.enterContext(TemporaryDirectory()))
        self.texts = [f"text {n}" for n in range(100)]
        for folder in ("jobs", "snips"):
            (self.data / folder).mkdir()
        rows = [{"input": t, "output": "{}", "kind": "Play", "slots": {"a": t}} for t in self.texts]
        write_lines(self.data / "jobs" / "tags.jsonl", rows)
        write_lines(self.data / "snips" / "train.jsonl", rows)
        write_lines(self.data / "snips" / "val.jsonl", [rows[0] | {"input": "new"}])

    def _split(self, name: str, set_name: str) -> list[set[str]]:
        return [_inputs(part) for part in records.split(self.data, name, set_name, seed=1)]

    def _in(self, *buckets: int) -> set[str]:
        return {text for text in self.texts if records.bucket(text) in buckets}

    def test_the_bucket_comes_from_the_first_byte_of_sha256(self) -> None:
        self.assertEqual(records.bucket("abc"), 0xBA % 5)

    def test_tuning_never_uses_what_a_frozen_job_asks(self) -> None:
        self.assertEqual(self._split("tags", "frozen"), [self._in(1, 2, 3, 4), self._in(0)])
        self.assertEqual(self._split("tags", "tuning"), [self._in(2, 3, 4), self._in(1)])

    def test_only_frozen_snips_asks_the_validation_rows(self) -> None:
        self.assertEqual(self._split("snips", "frozen"), [set(self.texts), {"new"}])
        self.assertEqual(self._split("snips", "tuning"), [self._in(0, 2, 3, 4), self._in(1)])

    def test_snips_gives_whole_records(self) -> None:
        _, (case,) = records.split(self.data, "snips", "frozen", seed=1)
        self.assertEqual(
            json.loads(case.output or ""), {"intent": "Play", "slots": {"a": "text 0"}}
        )

    def test_the_seed_moves_only_the_order(self) -> None:
        one, other = (records.split(self.data, "tags", "tuning", seed)[0] for seed in (1, 2))
        self.assertNotEqual(one, other)
        self.assertCountEqual(one, other)

    def test_a_missing_file_is_named(self) -> None:
        with self.assertRaisesRegex(SystemExit, "bookings.jsonl is missing"):
            self._split("bookings", "tuning")


class LogLinesTest(unittest.TestCase):
    def test_each_set_has_six_formats_of_different_lines_with_fair_records(self) -> None:
        for set_name in ("tuning", "frozen"):
            formats, converted = log_lines.load(set_name), 0
            self.assertEqual(len(formats), 6)
            for name, draw in formats.items():
                taught, asked = log_lines.split(name, draw, seed=1)
                self.assertTrue((taught, asked) == log_lines.split(name, draw, seed=1))
                sizes = len(taught), len(asked), len(_inputs(taught + asked))
                self.assertEqual(sizes, (100, 300, 400))
                converted += max(map(self._converted_fields, taught + asked))
            self.assertEqual(converted, 2)

    def _converted_fields(self, case: Case) -> int:
        """Any value that is not copied from the line must be an ISO time."""
        record = json.loads(case.output or "")
        self.assertTrue(4 <= len(record) <= 9)
        if "message" in record:
            self.assertTrue(2 <= len(record["message"].split()) <= 25)
        made = [v for v in record.values() if v is not None and str(v) not in case.input]
        for value in made:
            self.assertTrue(f"{datetime.fromisoformat(value):%H:%M:%S}" in case.input)
        return len(made)

    def test_tuning_loads_nothing_frozen(self) -> None:
        code = (
            "import sys, maths, records; records.log_lines.load('tuning');"
            "maths.untaught('tuning', 1, 10);"
            "sys.exit(any(name.endswith(('_frozen', '_fresh')) for name in sys.modules))"
        )
        done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parent, check=False)
        self.assertEqual(done.returncode, 0)


class OrdersTest(unittest.TestCase):
    def test_texts_differ_and_hold_their_fields(self) -> None:
        for long, fewest, most in ((False, 12, 25), (True, 95, 105)):
            cases = list(orders(Random(1), 200, long=long))
            self.assertEqual(len(_inputs(cases)), 200)
            self.assertTrue(fewest < mean(len(case.input.split()) for case in cases) < most)
            for case in cases:
                record = json.loads(case.output or "")
                for value in (record["order"], record["name"], f"${record['amount']:.2f}"):
                    self.assertIn(value, case.input)


class ScoresTest(unittest.TestCase):
    def test_records_are_compared_parsed_and_only_answers_are_timed(self) -> None:
        case = Case("text", '{"a": 1, "b": null}', "")
        right = Reply(case, '{"b":null,"a":1}', "procedure", micros=1000)
        wrong = Reply(case, '{"a":"1","b":null}', "procedure", micros=2000)
        declined = Reply(case, None, "declined", micros=90_000)
        runs = [Run("one", 10, 1.0, [right, declined]), Run("two", 5, 0.5, [wrong, declined])]
        expected = ["all", 15, "1.5", 4, "2 (50.0%)", "1 (50.0%)", "1.50"]
        self.assertEqual(total("all", runs).cells(), expected)


class FreshWordingsTest(unittest.TestCase):
    def test_every_kind_has_enough_and_none_is_known(self) -> None:
        from problems.maths_fresh import TWISTS, WORDINGS

        for kind in maths.KINDS:
            known = {*kind.wordings, *kind.untaught_wordings}
            self.assertEqual(len(known.intersection(WORDINGS[kind.name])), 0)
            self.assertGreaterEqual(len(set(WORDINGS[kind.name])), 6)
            self.assertGreaterEqual(len(TWISTS[kind.name]), 3)

    def test_they_ask_the_same_problems_and_every_lookalike_has_an_answer(self) -> None:
        (old, old_alike), (new, alike) = (untaught(name, 1, 200) for name in ("tuning", "fresh"))
        self.assertEqual([case.output for case in old], [case.output for case in new])
        self.assertEqual(len(_inputs(old + old_alike) & _inputs(new + alike)), 0)
        self.assertEqual(sum(case.output is None for case in alike), 0)
