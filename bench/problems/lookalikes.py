"""Requests that resemble a kind of maths problem but ask something else."""

from collections.abc import Mapping, Sequence
from random import Random

from harness.cases import Case, distinct, seeded, shuffled
from problems.maths import KINDS, Kind, as_text, phrase
from problems.twists import TWISTS, Twist

PER_TWIST = 3
TRIES_FOR_ANOTHER_ANSWER = 20


def lookalikes(seed: int, by_kind: Mapping[str, Sequence[Twist]] = TWISTS) -> list[Case]:
    """Every twist comes once before any comes again, so a prefix is a varied sample."""
    twists = [(kind, twist) for kind in KINDS for twist in by_kind[kind.name]]
    mixed = shuffled(twists, seeded(seed, "twists"))
    per_twist = [_cases(kind, twist, seeded(seed, twist.wording)) for kind, twist in mixed]
    return [case for one_of_each in zip(*per_twist, strict=True) for case in one_of_each]


def _cases(kind: Kind, twist: Twist, rng: Random) -> list[Case]:
    return distinct(
        lambda: draw_lookalike(kind, twist, rng), PER_TWIST, key=lambda case: case.input
    )


def draw_lookalike(kind: Kind, twist: Twist, rng: Random) -> Case:
    # Prefer numbers for which the taught procedure is wrong, or a mix-up would go unseen.
    for _ in range(TRIES_FOR_ANOTHER_ANSWER):
        numbers = kind.draw(rng)
        answer = twist.solve(*numbers) if twist.solve else None
        if answer != kind.solve(*numbers):
            break
    output = None if answer is None else as_text(answer)
    return Case(phrase(twist.wording, numbers), output, f"{kind.name}, {twist.change}")
