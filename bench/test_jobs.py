import unittest
from collections import Counter
from pathlib import Path
from random import Random

from cost import long_texts
from harness.cases import Case
from harness.playing import Played
from harness.relay import Relayed
from jobs import losses, turns, untrue
from problems import escalations
from problems.scenarios import (
    Job,
    label_of_line,
    label_of_record,
    noisy_label,
    plain_meaning,
    repeats,
)


class ScoringTest(unittest.TestCase):
    def test_only_the_label_of_a_reply_with_a_reason_counts(self) -> None:
        for line in ("Play - it says 'a - b'.", "play", "Play -", "Play."):
            self.assertEqual(label_of_line(line), "play")
        self.assertEqual(label_of_record('{"reasoning": "", "label": "Play"}'), "play")
        for broken in ("Play", "[]", '{"reasoning": "Play"}'):
            self.assertEqual(label_of_record(broken), "")

    def test_only_local_answers_can_lose_a_match(self) -> None:
        truths = ["yes", "no", "yes", "no", "yes"]
        job = Job("pairs", None, [Case("", truth, truth) for truth in truths], rare_label="yes")
        said = [("no", False), ("No.", True), ("yes", True), ("yes", True), ("no", True)]
        played = Played([Relayed(None, *one) for one in said], [0] * 5)
        self.assertEqual(untrue(job, played), [3, 4])
        expected = ["pairs", "yes", "1 (33.3%) of 3", "1 (50.0%) of 2", "1 (100.0%) of 1"]
        self.assertEqual(list(losses(job, played)), [expected])


class TrafficTest(unittest.TestCase):
    def test_the_noise_has_its_stated_rates(self) -> None:
        rng = Random(1)
        said = [noisy_label("Ham", ["Ham", "Spam"], rng) for _ in range(10_000)]
        self.assertAlmostEqual(sum(plain_meaning(s) != "ham" for s in said), 600, delta=80)
        self.assertAlmostEqual(sum(s.endswith(".") for s in said), 1000, delta=100)
        self.assertAlmostEqual(sum(not s.istitle() for s in said), 1000, delta=100)

    def test_asking_again_varies_only_above_temperature_0(self) -> None:
        for job, different in zip(repeats(Path(), Random(1)), (1, 3), strict=True):
            _, reply, again = turns(job, seed=1)[0]
            assert callable(again)
            self.assertEqual(len({one["content"] for one in (reply, again(), again())}), different)
            self.assertEqual(len({case.input for case in job.cases}), 30)

    def test_a_third_of_the_escalations_are_subtle(self) -> None:
        tickets = escalations.tickets(3000, Random(1))
        kinds = Counter(case.kind for case in tickets if case.output == escalations.ESCALATE)
        self.assertEqual(kinds, {escalations.SUBTLE: 12, escalations.PLAIN: 24})
        self.assertEqual(len({case.input for case in tickets}), 3000)

    def test_a_long_text_is_of_one_label(self) -> None:
        row = next(long_texts([Case(label * 40, label, label) for label in "abcdef"], Random(1)))
        text = row["request"]["messages"][-1]["content"]
        self.assertEqual(set(text), {" ", row["response"]["choices"][0]["message"]["content"]})
        self.assertAlmostEqual(len(text), 1500, delta=50)
