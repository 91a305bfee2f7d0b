"""Checks on the scorer and the generators, on which every figure rests."""

import unittest
from collections import Counter
from random import Random

import everyday
from harness.scoring import prose_is_right
from kinds import load
from problems import maths
from problems.lookalikes import lookalikes


class Scoring(unittest.TestCase):
    def test_prose_is_judged_by_its_conclusion(self) -> None:
        for prose, expected, right in (
            ("The GCD of 12 and 18 is 6.", "6", True),
            ("6 divides both, so the answer is 3", "6", False),
            ("That makes **42,504** ways.", "42504", True),
            ("x = -3", "3", False),
            ("The area is 7.50", "7.5", True),
            ("Yes, it has no other divisors.", "yes", True),
            ("You asked for yes or no.", "no", False),
            ("I cannot say.", "0", False),
        ):
            self.assertEqual(prose_is_right(prose, expected), right, prose)


class Generators(unittest.TestCase):
    def test_maths_inputs_never_repeat(self) -> None:
        for seed in range(3):
            taught = maths.taught(seed, 200)
            cases = taught + maths.unseen(seed) + maths.reworded(seed, 50) + lookalikes(seed)
            self.assertEqual(len({case.input for case in cases}), len(cases))

    def test_lessons_are_balanced_and_nested(self) -> None:
        short, long = maths.taught(1, 50), maths.taught(1, 100)
        self.assertLess(set(short), set(long))
        self.assertEqual(set(Counter(case.kind for case in long).values()), {10})

    def test_quadratics_are_written_naturally(self) -> None:
        wording = "x^2{0:x}{1:term}"
        written = [maths.phrase(wording, numbers) for numbers in ((-5, 6), (1, -6), (0, -9))]
        self.assertEqual(written, ["x^2 - 5x + 6", "x^2 + x - 6", "x^2 - 9"])

    def test_noise_spoils_the_share_asked_for(self) -> None:
        for kind in load("tuning"):
            clean = everyday.draw(kind, 1)[:20]
            self.assertEqual(len(set(everyday.with_noise(clean, 0.1, Random(1))) - set(clean)), 2)
