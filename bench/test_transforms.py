"""Checks on the spreadsheet tasks. No failure prints a frozen task's name or rows."""

import subprocess
import sys
import unittest
from collections import Counter
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from sheets import FAMILIES, load
from sheets.formats import ordinal, rounded, show
from transforms import ROWS, draw

TUNING, FROZEN = load("tuning"), load("frozen")
TASKS = TUNING + FROZEN


class Sets(unittest.TestCase):
    def test_there_are_enough_tasks_and_no_name_repeats(self) -> None:
        self.assertGreaterEqual(len(TASKS), 165)
        self.assertEqual(len({task.name for task in TASKS}), len(TASKS))

    def test_a_third_of_each_family_is_frozen(self) -> None:
        tuning, frozen = (Counter(task.family for task in tasks) for tasks in (TUNING, FROZEN))
        self.assertEqual(set(tuning), set(FAMILIES))
        self.assertEqual(tuning, frozen + frozen)

    def test_tuning_does_not_import_the_frozen_tasks(self) -> None:
        code = "import sys, transforms; transforms.load('tuning'); print(*sys.modules)"
        here = Path(__file__).parent
        modules = subprocess.check_output([sys.executable, "-c", code], cwd=here, text=True).split()
        self.assertIn("sheets.dates", modules)
        self.assertNotIn("sheets.frozen", modules)


class Rows(unittest.TestCase):
    def test_inputs_are_distinct_and_outputs_vary_and_are_never_empty(self) -> None:
        for place, task in enumerate(TASKS):
            cases = draw(task, 1)
            self.assertEqual(len({case.input for case in cases}), ROWS, place)
            self.assertGreater(len({case.output for case in cases}), 1, place)
            self.assertTrue(all(case.output for case in cases), place)

    def test_the_seed_decides_the_rows(self) -> None:
        for place, task in enumerate(TASKS):
            self.assertTrue(draw(task, 1) == draw(task, 1), place)
            self.assertTrue(draw(task, 1) != draw(task, 2), place)

    def test_an_input_has_one_output(self) -> None:
        for place, task in enumerate(TASKS):
            cases = {case for seed in range(5) for case in draw(task, seed)}
            self.assertEqual(len({case.input for case in cases}), len(cases), place)


class Formats(unittest.TestCase):
    def test_ordinals(self) -> None:
        written = " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 112, 122)))
        self.assertEqual(written, "1st 2nd 3rd 4th 11th 12th 13th 21st 112th 122nd")

    def test_dates_without_padding(self) -> None:
        written = show(datetime(1704, 3, 2, 0, 5), "%-m/%-d/%Y, %B %o, %-I:%M %p, %-H")
        self.assertEqual(written, "3/2/1704, March 2nd, 12:05 AM, 0")

    def test_ties_round_away_from_zero(self) -> None:
        self.assertEqual([rounded(Decimal(tie)) for tie in ("2.5", "-2.5")], [3, -3])
