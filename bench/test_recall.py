"""Checks on the facts, their questions, and the scores of recall and idling."""

import json
import re
import unittest
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import recall
from facts import data, values
from facts.generator import ONE_OFF, Fact, generate, to_ask
from facts.scoring import contains_answer
from harness.driver import Recalled
from harness.processes import cpu_ticks

FACTS = generate(1)
RELATIONS = [relation for half in data.HALVES for relation in data.relations(half)]
FUNCTION_WORD = re.compile(
    "an?|and|are|as|at|be|by|do|does|for|from|ha[sd]|have|i|in|is|me|must|my|of|on|our|s|the|to"
    "|up|us|v|was|we|when|with"
)
RELATIVE_DATE = re.compile(
    r"\b(today|tonight|tomorrow|yesterday|ago|(next|last|this) (week|month|year)|on \w+day)\b"
)


def stems(text: str) -> set[str]:
    words = re.findall(r"[a-z]+", text.lower())
    return {word.removesuffix("s")[:5] for word in words if not FUNCTION_WORD.fullmatch(word)}


# These compare counts and relations' names, so that a failure shows no frozen wording.
class Facts(unittest.TestCase):
    def test_there_are_ten_thousand_different_lines(self) -> None:
        for facts in (FACTS, generate(2)):
            self.assertEqual((len(facts), len({f.text.lower() for f in facts})), (10_000, 10_000))
        self.assertEqual({f.relation for f in FACTS if re.search(r"[][<>{}\n]", f.text)}, set())

    def test_a_question_has_one_right_fact(self) -> None:
        self.assertEqual(len({fact.question.lower() for fact in FACTS}), len(FACTS))
        pairs = Counter((fact.subject, fact.relation) for fact in FACTS if fact.subject)
        self.assertEqual(max(pairs.values()), 1)
        wordings = [question for relation in RELATIONS for question in relation.questions]
        self.assertEqual(len(wordings), len(set(wordings)))
        names = [name for things in data.things().values() for thing in things for name in thing]
        self.assertEqual(len(names), len(set(names)))

    def test_the_answer_is_in_the_fact_and_not_in_the_question(self) -> None:
        absent = {f.relation for f in FACTS if not contains_answer(f.text, f.answer)}
        given_away = {f.relation for f in FACTS if contains_answer(f.question, f.answer)}
        self.assertEqual((absent, given_away), (set(), set()))

    def test_questions_use_other_words(self) -> None:
        echoing = [
            r.name for r in RELATIONS if stems(" ".join(r.facts)) & stems(" ".join(r.questions))
        ]
        self.assertEqual(echoing, [])
        shared = [len(stems(f.text) & stems(f.question)) for f in FACTS if f.relation == ONE_OFF]
        self.assertLessEqual(max(shared), 1)

    def test_no_date_is_relative(self) -> None:
        self.assertEqual({f.relation for f in FACTS if RELATIVE_DATE.search(f.text.lower())}, set())

    def test_neither_a_name_nor_a_relation_finds_the_fact_alone(self) -> None:
        people = Counter(f.subject for f in FACTS if f.relation.startswith(data.PERSON))
        self.assertEqual((min(people.values()), max(people.values())), (6, 15))
        self.assertGreaterEqual(min(Counter(fact.relation for fact in FACTS).values()), 15)

    def test_relations_are_many_and_varied(self) -> None:
        self.assertGreaterEqual(len(RELATIONS), 60)
        self.assertGreaterEqual(min(min(len(r.facts), len(r.questions)) for r in RELATIONS), 2)

    def test_the_seed_decides_everything(self) -> None:
        self.assertTrue(generate(1) == FACTS != generate(2))
        first, again, other = (to_ask(FACTS, "tuning", 100, seed) for seed in (1, 1, 2))
        self.assertTrue(first == again != other)

    def test_a_value_has_a_short_answer(self) -> None:
        self.assertEqual(values.draw("[<7-7>] days", Random(1)), ("7 days", "7"))
        self.assertEqual(values.draw("cello", Random(1)), ("cello", "cello"))


class Questions(unittest.TestCase):
    def test_each_half_asks_all_of_its_own_and_no_other(self) -> None:
        seen: set[str] = set()
        for half in data.HALVES:
            asked = to_ask(FACTS, half, 1000, 1)
            relations = Counter(fact.relation for fact in asked)
            self.assertEqual((len(set(asked)), {fact.half for fact in asked}), (1000, {half}))
            self.assertEqual(relations.pop(ONE_OFF), len(data.one_offs(half)))
            self.assertEqual(set(relations), {relation.name for relation in data.relations(half)})
            self.assertTrue(seen.isdisjoint(relations))
            seen.update(relations)

    def test_too_many_is_an_error(self) -> None:
        with self.assertRaises(SystemExit):
            to_ask(FACTS, "tuning", len(FACTS), 1)

    def test_the_dump_has_each_question_s_fact(self) -> None:
        with TemporaryDirectory() as folder:
            recall.dump(Path(folder), FACTS, to_ask(FACTS, "tuning", 20, 1))
            lines = {p.name: p.read_text("utf-8").splitlines() for p in Path(folder).iterdir()}
        counts = {name: len(set(rows)) for name, rows in lines.items()}
        self.assertEqual(
            counts, {"notes.txt": 10_000, "questions.jsonl": 20, "unrelated.jsonl": 100}
        )
        for row in map(json.loads, lines["questions.jsonl"]):
            self.assertEqual(list(row), ["input", "fact", "answer"])
            self.assertTrue(row["fact"] in lines["notes.txt"])


class Scores(unittest.TestCase):
    def test_rates_count_ranks_and_times_are_medians_of_runs(self) -> None:
        asked = [Fact("right", "", "", "tuning", name) for name in ("a", "a", ONE_OFF, ONE_OFF)]
        found = [("right",), (), (*"abcd", "right"), (*"abcde", "right")]
        runs = [
            [Recalled(texts, micros * n) for n, texts in enumerate(found, 1)]
            for micros in (9000, 1000, 2000)
        ]
        self.assertEqual(
            recall.scores(asked, runs),
            ["1 (25.0%)", "2 (50.0%)", "0 (0.0%)", "1 (50.0%)", "5.00", "8.00"],
        )

    def test_an_answer_is_whole_words_in_any_case(self) -> None:
        right = {
            "At **HALDEN** Freight.": "Halden", "£45.": "45", "£46.00": "46",
            "12000 pounds": "12,000", "On Mondays": "Monday",
        }  # fmt: skip
        wrong = {"A category": "cat", "145": "45", "4.5": "4", "3.45": "45", "1,450": "450"}
        for reply, answer in (right | wrong).items():
            self.assertEqual(contains_answer(reply, answer), reply in right, reply)
        self.assertFalse(contains_answer(None, "cat"))

    def test_processor_time_is_read_after_the_name(self) -> None:
        stat = "7 (a) b (c) S 1 7 7 0 -1 4194304 900 0 0 0 120 30 4 1 20 0 9 0 5555"
        self.assertEqual(cpu_ticks(stat), 155)
