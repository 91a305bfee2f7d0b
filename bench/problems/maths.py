"""Ten kinds of maths problem, after Morphee's experiment."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from string import Formatter

from harness.cases import Case, distinct, seeded, shuffled

Numbers = tuple[int, ...]
Wordings = Mapping[str, Sequence[str]]
"""By the name of the kind."""

MOST_TAUGHT = 200
UNSEEN = 200


@dataclass(frozen=True)
class Kind:
    name: str
    draw: Callable[[Random], Numbers]
    solve: Callable[..., int | Decimal]
    wordings: tuple[str, ...]
    untaught_wordings: tuple[str, ...]


class Phrasing(Formatter):
    """Adds `{0:nth}` for ordinals, and `{0:x}` and `{0:term}` for a polynomial's later terms."""

    def format_field(self, value: int, format_spec: str) -> str:
        if format_spec == "nth":
            last = 0 if value % 100 in (11, 12, 13) else value % 10
            return str(value) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
        if format_spec in ("x", "term"):
            size = str(abs(value))
            if format_spec == "x":
                size = "x" if size == "1" else size + "x"
            return f" {'-' if value < 0 else '+'} {size}" if value else ""
        return format(value, format_spec)


def phrase(wording: str, numbers: Numbers) -> str:
    return Phrasing().format(wording, *numbers)


def as_text(answer: int | Decimal) -> str:
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return f"{answer.normalize():f}" if isinstance(answer, Decimal) else str(answer)


def divisors(n: int) -> list[int]:
    return [d for d in range(1, n + 1) if n % d == 0]


def is_prime(n: int) -> bool:
    return n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1))


def totient(n: int) -> int:
    return sum(math.gcd(n, k) == 1 for k in range(1, n + 1))


def larger_root(b: int, c: int) -> int:
    return (math.isqrt(b * b - 4 * c) - b) // 2


def _pair_with_common_factor(rng: Random, largest: int) -> Numbers:
    factor = rng.randint(1, largest)
    return tuple(factor * n for n in rng.sample(range(2, largest + 1), 2))


def _prime_half_the_time(rng: Random) -> Numbers:
    # Odd numbers only, or parity would give most answers away.
    wanted = rng.random() < 0.5
    return (rng.choice([n for n in range(11, 1000, 2) if is_prime(n) == wanted]),)


def _quadratic_with_whole_roots(rng: Random) -> Numbers:
    first, second = rng.sample([n for n in range(-15, 16) if n], 2)
    return -(first + second), first * second


def _set_and_subset_sizes(rng: Random) -> Numbers:
    size = rng.randint(5, 24)
    return size, rng.randint(2, min(size - 2, 8))


KINDS = (
    Kind(
        "gcd",
        lambda rng: _pair_with_common_factor(rng, 24),
        math.gcd,
        (
            "What is the greatest common divisor of {0} and {1}?",
            "Find the GCD of {0} and {1}.",
            "Compute gcd({0}, {1}).",
        ),
        (
            "Can you work out the greatest common factor for {0} and {1}?",
            "{0} and {1} have some divisors in common. Which is the largest?",
        ),
    ),
    Kind(
        "lcm",
        lambda rng: _pair_with_common_factor(rng, 12),
        math.lcm,
        (
            "What is the least common multiple of {0} and {1}?",
            "Find the LCM of {0} and {1}.",
            "Compute lcm({0}, {1}).",
        ),
        (
            "Which number comes first as a common multiple of {0} and {1}, not counting zero?",
            "lcm for {0} and {1} please",
        ),
    ),
    Kind(
        "primality",
        _prime_half_the_time,
        is_prime,
        ("Is {0} a prime number? Answer yes or no.", "Yes or no: is {0} prime?"),
        (
            "Can you check if {0} is prime? A yes or no will do.",
            "I've got the number {0}. Is it a prime, yes or no?",
        ),
    ),
    Kind(
        "totient",
        lambda rng: (rng.randint(10, 300),),
        totient,
        (
            "What is Euler's totient of {0}?",
            "How many integers from 1 to {0} are coprime to it?",
            "Compute phi({0}).",
        ),
        (
            "What value does the totient function give for n = {0}?",
            "Of the numbers 1 through {0}, how many share no factor with {0} other than 1?",
        ),
    ),
    Kind(
        "quadratic",
        _quadratic_with_whole_roots,
        larger_root,
        (
            "Find the larger root of x^2{0:x}{1:term} = 0.",
            "Solve x^2{0:x}{1:term} = 0 and give the larger solution.",
        ),
        (
            "If x^2{0:x}{1:term} = 0, what's the higher of the two values of x?",
            "I only need the largest root of this quadratic: x^2{0:x}{1:term} = 0",
        ),
    ),
    Kind(
        "triangle_area",
        lambda rng: (rng.randint(3, 60), rng.randint(3, 40)),
        lambda base, height: Decimal(base * height) / 2,
        (
            "What is the area of a triangle with base {0} and height {1}?",
            "A triangle is {1} cm high and its base is {0} cm. Find its area in square cm.",
        ),
        (
            "My triangle measures {0} along the base and is {1} tall. What area does it cover?",
            "Can you get me the area for a triangle, height {1} and base length {0}?",
        ),
    ),
    Kind(
        "combinations",
        _set_and_subset_sizes,
        math.comb,
        ("In how many ways can you choose {1} items from {0}?", "What is {0} choose {1}?"),
        (
            "I have {0} books and want to take {1} of them. How many selections are possible?",
            "Number of combinations of {0} things taken {1} at a time?",
        ),
    ),
    Kind(
        "sequence",
        lambda rng: (rng.randint(1, 40), rng.randint(2, 15), rng.randint(5, 60)),
        lambda first, step, n: first + (n - 1) * step,
        (
            "An arithmetic sequence has first term {0} and common difference {1}. Find term {2}.",
            "What is the {2:nth} term of the sequence that starts at {0} and goes up by {1}?",
        ),
        (
            "My first number is {0} and each one after is {1} more. What's the {2:nth} one?",
            "For an arithmetic sequence with a1 = {0} and d = {1}, what do you get at n = {2}?",
        ),
    ),
    Kind(
        "modular_power",
        lambda rng: (rng.randint(2, 19), rng.randint(3, 25), rng.randint(5, 97)),
        pow,
        (
            "What is {0}^{1} mod {2}?",
            "Find the remainder when {0} to the power {1} is divided by {2}.",
        ),
        (
            "If I divide {0}^{1} by {2}, what's left over?",
            "Can you calculate {0} raised to the power of {1}, mod {2}?",
        ),
    ),
    Kind(
        "percentage",
        lambda rng: (rng.randint(2, 95), 10 * rng.randint(2, 150)),
        lambda percent, whole: Decimal(percent * whole) / 100,
        ("What is {0}% of {1}?", "Calculate {0} percent of {1}."),
        (
            "If the total is {1}, what does {0}% of it come to?",
            "Help me figure out {0} percent of {1}, please.",
        ),
    ),
)


TAUGHT_WORDINGS: Wordings = {kind.name: kind.wordings for kind in KINDS}
UNTAUGHT_WORDINGS: Wordings = {kind.name: kind.untaught_wordings for kind in KINDS}


def _cases(seed: int, start: int, count: int, wordings: Wordings = TAUGHT_WORDINGS) -> list[Case]:
    """The kinds in turn. Each has one list of different numbers, so slices share no problem."""
    per_kind = [_slice(kind, seed, start, count, wordings[kind.name]) for kind in KINDS]
    return [case for one_of_each in zip(*per_kind, strict=True) for case in one_of_each][:count]


def _slice(kind: Kind, seed: int, start: int, count: int, wordings: Sequence[str]) -> list[Case]:
    skipped, needed = start // len(KINDS), math.ceil(count / len(KINDS))
    rng = seeded(seed, "maths", kind.name)
    problems = distinct(lambda: kind.draw(rng), skipped + needed, key=lambda numbers: numbers)
    choose = seeded(seed, "wording", kind.name, str(start)).choice
    return [
        Case(phrase(choose(wordings), numbers), as_text(kind.solve(*numbers)), kind.name)
        for numbers in problems[skipped:]
    ]


def taught(seed: int, count: int) -> list[Case]:
    """A longer lesson holds every problem of a shorter one."""
    if count > MOST_TAUGHT:
        raise ValueError(f"problems beyond the first {MOST_TAUGHT} are kept for tests")
    return shuffled(_cases(seed, 0, count), seeded(seed, "lesson"))


def unseen(seed: int) -> list[Case]:
    """New numbers in the usual wordings. Any prefix is spread evenly over the kinds."""
    return _cases(seed, MOST_TAUGHT, UNSEEN)


def reworded(seed: int, count: int, wordings: Wordings = UNTAUGHT_WORDINGS) -> list[Case]:
    """New numbers in wordings that are never taught."""
    return _cases(seed, MOST_TAUGHT + UNSEEN, count, wordings)
