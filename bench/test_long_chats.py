"""Checks on reading a long chat, tracing entries to turns, and the scores."""

import unittest

from chats.baselines import Bm25
from chats.data import parse
from chats.mind import turn_of
from long_chats import Result, by_baseline, scores

TEXT = """\
# A comment.
@ 2025-03-08T13:56
1|Al|I went to the zoo yesterday.
2|Bo|Thanks!
3|Al|I went to the dentist too.
@ 2025-04-01T09:00
4|Bo|Thanks!
5|Al|How is the garden?
6|Bo|The beans are up | at last.

?|time|1|When was Al at the zoo?
?|several|1,6|What news is there?
"""
CHAT = parse("tiny", TEXT)


class Reading(unittest.TestCase):
    def test_turns_take_their_sessions_time(self) -> None:
        self.assertEqual([turn.time.month for turn in CHAT.turns], [3, 3, 3, 4, 4, 4])
        self.assertEqual(CHAT.turns[5].line, "Bo: The beans are up | at last.")
        self.assertEqual([q.evidence for q in CHAT.questions], [{1}, {1, 6}])

    def test_a_fault_is_refused_with_its_line(self) -> None:
        faults = (("3|Al", "4|Al", 5), ("@ 2025-03", "#", 3), ("|time", "|x", 11), (",6", ",7", 12))
        for good, bad, line in faults:
            with self.subTest(bad), self.assertRaisesRegex(ValueError, f"tiny, line {line}:"):
                parse("tiny", TEXT.replace(good, bad))


class Tracing(unittest.TestCase):
    def number(self, source: str, said_at: str, text: str) -> int:
        return turn_of({"source": source, "said_at": said_at, "text": text}, CHAT.turns).number

    def test_a_rewritten_date(self) -> None:
        text = "I went to the zoo on 2025-03-07."
        self.assertEqual(self.number("Al", "2025-03-08T14:56:00+01:00", text), 1)

    def test_a_repeat_goes_by_its_time(self) -> None:
        self.assertEqual(self.number("Bo", "2025-04-01T09:00:00+00:00", "Thanks!"), 4)

    def test_an_entry_from_nowhere_is_an_error(self) -> None:
        with self.assertRaises(ValueError):
            self.number("Cy", "2025-04-01T09:00:00+00:00", "Thanks!")


class Scoring(unittest.TestCase):
    def test_only_the_first_five_count(self) -> None:
        results = [Result(CHAT, question, CHAT.turns, 2) for question in CHAT.questions]
        self.assertEqual(scores(results), ["75.0%", "-", "100.0%", "50.0%", "-", "2.00"])

    def test_bm25_puts_the_rare_word_first(self) -> None:
        result = next(by_baseline(CHAT, Bm25([turn.line for turn in CHAT.turns])))
        self.assertEqual(result.found[0].number, 1)

    def test_bm25_prefers_the_shorter_text(self) -> None:
        long, short, other = Bm25(["a zoo far away", "a zoo", "a farm"]).scores("Zoo?")
        self.assertTrue(short > long > other == 0)


if __name__ == "__main__":
    unittest.main()
