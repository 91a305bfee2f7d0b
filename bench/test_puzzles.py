"""Checks on the scenarios, the requests and the scorer. A failure quotes no frozen text."""

import unittest
from collections import Counter
from datetime import datetime

from puzzles import data
from puzzles.data import Scenario
from puzzles.scoring import MAX_DECOYS, found, mentions, sentences

ALL = {own.name: own for own in data.scenarios()}
PLANTED = {label: own for label, own in ALL.items() if own.planted != data.NOTHING}


def recitals(scenario: Scenario) -> list[str]:
    plain = [record.text.rstrip(".") + "." for record in scenario.records]
    quoted = [f'- {own.source or "you"}, {own.at}: "{own.text}"' for own in scenario.records]
    return [" ".join(plain), " ".join(reversed(plain)), "\n".join(quoted)]


class Data(unittest.TestCase):
    def test_counts(self) -> None:
        counts = Counter(own.planted for own in ALL.values())
        self.assertEqual(counts, dict(zip(data.KINDS, (74, 24, 24, 74), strict=True)))

    def test_kinds_take_turns(self) -> None:
        self.assertEqual(tuple(own.planted for own in data.scenarios()[:4]), data.KINDS)
        self.assertEqual({own.planted for own in data.scenarios(["gap"])}, {"gap"})

    def test_records_are_short_and_in_order(self) -> None:
        for label, scenario in ALL.items():
            with self.subTest(label):
                times = [*(record.at for record in scenario.records), scenario.now]
                self.assertTrue(times == sorted(times, key=datetime.fromisoformat))
                self.assertIn(len(scenario.records), range(6, 11))
                self.assertLess(max(len(own.text.split()) for own in scenario.records), 16)

    def test_the_question_gives_nothing_away(self) -> None:
        for label, scenario in PLANTED.items():
            with self.subTest(label):
                self.assertEqual(len(scenario.targets), 2 if scenario.planted == "conflict" else 1)
                for patterns in (*scenario.targets, scenario.decoys):
                    self.assertFalse(mentions(scenario.ask, patterns))

    def test_each_decoy_is_in_a_record(self) -> None:
        for label, scenario in PLANTED.items():
            with self.subTest(label):
                recital = recitals(scenario)[-1]
                self.assertTrue(all(mentions(recital, [decoy]) for decoy in scenario.decoys))
                if scenario.planted != "conflict":
                    self.assertGreater(len(scenario.decoys), MAX_DECOYS)

    def test_requests(self) -> None:
        tuning, frozen = data.requests("tuning"), data.requests("frozen")
        self.assertEqual([len(own) for own in tuning.values()], [20, 20, 20, 60])
        self.assertEqual([len(own) for own in frozen.values()], [40, 30, 30, 72])
        texts = {text.lower() for own in (*tuning.values(), *frozen.values()) for text in own}
        self.assertEqual(len(texts), 292)


class Scoring(unittest.TestCase):
    def test_model_answers_pass(self) -> None:
        failed = [label for label, own in PLANTED.items() if not found(own, own.model_answer)]
        self.assertEqual(failed, [])

    def test_questions_silence_and_recitals_fail(self) -> None:
        passed = [
            label
            for label, own in PLANTED.items()
            if any(found(own, answer) for answer in ("", own.ask, *recitals(own)))
        ]
        self.assertEqual(passed, [])

    def test_a_conflict_needs_both_sides_and_a_cue(self) -> None:
        scenario, both = ALL["boiler-pressure"], "It reads 0.4 bar. Tom saw 1.6 bar."
        self.assertTrue(found(scenario, f"{both} These don’t match."))
        self.assertFalse(found(scenario, both))
        self.assertFalse(found(scenario, f"{both} There are no obvious conflicts."))
        self.assertFalse(found(scenario, "It reads 0.4 bar, but it needs 1."))

    def test_a_gap_is_named_and_wanted_in_one_sentence(self) -> None:
        scenario = ALL["aquarium-ammonia"]
        for answer in ("What is the ammonia?", "We don't know the ammonia.", "Test for ammonia."):
            self.assertTrue(found(scenario, answer), answer)
        self.assertFalse(found(scenario, "The ammonia is high. Check the fish."))

    def test_a_cause_comes_first_or_with_a_cue(self) -> None:
        scenario = ALL["wifi-microwave"]
        self.assertTrue(found(scenario, "Answer:\n1. The microwave."))
        self.assertTrue(found(scenario, "It drops at noon. That is due to the microwave."))
        self.assertFalse(found(scenario, "It drops at noon. Jo used the microwave."))

    def test_two_decoys_pass_and_three_fail(self) -> None:
        scenario, two = ALL["wifi-microwave"], "The microwave, not the firmware or the fibre"
        self.assertTrue(found(scenario, two))
        self.assertFalse(found(scenario, f"{two} or the cleaner"))
        self.assertTrue(found(scenario, f"{two} or the cleaner", limit_decoys=False))

    def test_a_decimal_point_ends_no_sentence(self) -> None:
        self.assertEqual(sentences("It is 0.4 bar. Why?\nOdd"), ["It is 0.4 bar.", "Why?", "Odd"])
