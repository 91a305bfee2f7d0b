"""Checks on the label sets' splits, the tickets, and the scores of both."""

import unittest
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import labels
import triage
from harness.cases import Case, save
from harness.driver import Reply
from harness.relay import Relayed
from problems import intents
from problems.tickets import URGENT, noisy, tickets

SENTENCE = "Where is my card?"
TICKETS = list(islice(tickets([Case(SENTENCE, "card_arrival", "card_arrival")], Random(1)), 300))


class Labels(unittest.TestCase):
    def test_no_text_is_both_taught_and_asked(self) -> None:
        cases = [Case(f"text {n}", "a", "a") for n in range(200)]
        cases += [Case(f"TEXT  {n}", "a", "a") for n in range(100)]
        with TemporaryDirectory() as folder:
            save(Path(folder) / "banking77", "train", cases)
            parts = intents.split(Path(folder), "banking77", 1)
        taught, asked = ({case.input.split()[1] for case in part} for part in parts)
        self.assertEqual((len(parts[0]), bool(asked), taught & asked), (255, True, set()))

    def test_few_shots_are_balanced(self) -> None:
        cases = [Case(str(n), label, label) for n, label in enumerate("a" * 50 + "b" * 12)]
        kinds = Counter(case.kind for case in intents.few_of_each(cases, 10, 1))
        self.assertEqual(kinds, {"a": 10, "b": 10})

    def test_out_of_scope_is_scored_apart(self) -> None:
        said = [("a", "a"), ("a", "oos"), ("a", None), ("oos", "a"), ("oos", "oos"), ("oos", None)]
        replies = [Reply(Case("", label, label), answer, "procedure") for label, answer in said]
        self.assertEqual(labels.scores(replies)[:4], [3, "2 (66.7%)", "1 (50.0%)", "1 (33.3%)"])


class Tickets(unittest.TestCase):
    def test_the_text_bears_out_the_truth(self) -> None:
        for ticket in TICKETS:
            self.assertTrue(100 <= len(ticket.text.split()) <= 500)
            self.assertEqual(any(line in ticket.text for line in URGENT), ticket.truth["urgent"])
            self.assertIn(ticket.truth["order"] or SENTENCE, ticket.text)
            self.assertNotIn(ticket.truth["order"], ticket.numbers)

    def test_the_deciding_sentence_stands_anywhere(self) -> None:
        self.assertTrue(any(ticket.text.startswith(SENTENCE) for ticket in TICKETS))
        self.assertGreater(sum(ticket.text.endswith(SENTENCE) for ticket in TICKETS), 40)

    def test_noise_spoils_one_field(self) -> None:
        for ticket in TICKETS:
            self.assertEqual(
                len(noisy(ticket, 1, Random(ticket.text)).items() - ticket.truth.items()), 1
            )
            self.assertEqual(noisy(ticket, 0, Random(1)), ticket.truth)

    def test_the_backend_and_the_truth_are_scored_apart(self) -> None:
        item = triage.Item(TICKETS[0], "{}", "{}")
        outcomes = [Relayed("1", item.truth, True), Relayed("2", "{}", False)]
        scores = triage.scores([item, item], outcomes)
        self.assertEqual(scores[:3], ["1 (50.0%)", "1 (100.0%)", "0 (0.0%)"])
