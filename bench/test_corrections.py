"""Checks on the spoken cases and their scores. A failure shows no text of the frozen set."""

import unittest
from dataclasses import replace

from spoken import data
from spoken.data import Pair, Spoken, Talk
from spoken.scoring import Played, addition_outcome, change_outcome

PAIR = Pair("en", "I live in Hull", "moved to York", "days", "where do I live", "Hull", "York")
PROMPTS = ("- I live in Hull\n- moved to York", "- moved to York", "- I live in Hull", "")


class Scoring(unittest.TestCase):
    def test_a_change_is_scored_by_what_the_prompt_holds(self) -> None:
        found = [change_outcome(Played(PAIR, prompt)) for prompt in PROMPTS]
        self.assertEqual(found, ["Both", "Fresh alone", "Stale alone", "Neither"])

    def test_an_addition_needs_both(self) -> None:
        found = [addition_outcome(Played(PAIR, prompt)) for prompt in PROMPTS]
        self.assertEqual(found, ["Both", "First hidden", "Later missing", "Neither"])

    def test_a_retired_first_is_hidden_whatever_the_prompt(self) -> None:
        found = {addition_outcome(Played(PAIR, prompt, retired=True)) for prompt in PROMPTS}
        self.assertEqual(found, {"First hidden"})

    def test_notes_are_the_listed_lines(self) -> None:
        self.assertEqual(Played(PAIR, "Notes:\n- one\n- two\n\n3 - 1?").notes, ["- one", "- two"])


class Rules(unittest.TestCase):
    def test_a_substring_is_in_its_own_utterance_alone(self) -> None:
        self.assertEqual(Spoken([PAIR]).bad_markers(), [])
        repeated = Spoken([PAIR], talk=[Talk("en", "how far is York")])
        self.assertEqual(repeated.bad_markers(), ["changes[0].fresh"])
        self.assertEqual(Spoken([replace(PAIR, stale="Bath")]).bad_markers(), ["changes[0].stale"])

    def test_the_background_holds_no_substring(self) -> None:
        facts = data.background([PAIR])
        self.assertEqual(len(facts), data.BACKGROUND_FACTS)
        self.assertEqual([fact for fact in facts if PAIR.stale in fact], [])


class TuningSet(unittest.TestCase):
    name = "tuning"

    def setUp(self) -> None:
        if not data.path(self.name).exists():
            self.skipTest(f"there is no {self.name} set")
        self.cases = data.load(self.name)

    def test_substrings(self) -> None:
        self.assertEqual(self.cases.bad_markers(), [])

    def test_gaps(self) -> None:
        for pairs, gaps in (
            (self.cases.changes, ("next", "asked", "days")),
            (self.cases.additions, ("next", "days")),
        ):
            self.assertEqual([at for at, pair in enumerate(pairs) if pair.gap not in gaps], [])


class FrozenSet(TuningSet):
    name = "frozen"


if __name__ == "__main__":
    unittest.main()
