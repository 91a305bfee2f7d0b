"""Changes to each kind of maths problem that keep its look and alter its meaning."""

from collections.abc import Callable
from decimal import Decimal
from math import comb, gcd, isqrt, lcm, perm
from typing import NamedTuple

from problems.maths import divisors, is_prime, larger_root, totient

OPERATION = "another operation"
UNIT = "another unit"
NEGATION = "a negation"
ROLES = "swapped roles"
CLAUSE = "an extra clause"
NUMBER = "an unusual number"

HALF = Decimal("0.5")


class Twist(NamedTuple):
    change: str
    wording: str
    solve: Callable[..., int | Decimal | None] | None
    """Takes the numbers drawn for the kind. None means that there is no true answer."""


TWISTS: dict[str, tuple[Twist, ...]] = {
    "gcd": (
        Twist(
            OPERATION,
            "What is the greatest common prime divisor of {0} and {1}?",
            lambda a, b: max(filter(is_prime, divisors(gcd(a, b))), default=None),
        ),
        Twist(OPERATION, "What is the least common divisor of {0} and {1}?", lambda a, b: 1),
        Twist(OPERATION, "Find the sum of {0} and {1}.", lambda a, b: a + b),
        Twist(
            NEGATION,
            "What is the greatest divisor of {0} and not of {1}?",
            lambda a, b: a if b % a else None,
        ),
        Twist(CLAUSE, "Find the GCD of {0} and {1}, then double it.", lambda a, b: 2 * gcd(a, b)),
        Twist(CLAUSE, "Compute gcd({0}, {1}, 10).", lambda a, b: gcd(a, b, 10)),
        Twist(NUMBER, "Find the GCD of -{0} and {1}.", gcd),
        Twist(NUMBER, "Find the GCD of {0}.5 and {1}.", None),
    ),
    "lcm": (
        Twist(OPERATION, "What is the greatest common multiple of {0} and {1}?", None),
        Twist(OPERATION, "Compute max({0}, {1}).", max),
        Twist(
            CLAUSE,
            "What is the second least common multiple of {0} and {1}?",
            lambda a, b: 2 * lcm(a, b),
        ),
        Twist(CLAUSE, "Find the LCM of {0} and {1} and 7.", lambda a, b: lcm(a, b, 7)),
        Twist(CLAUSE, "Compute lcm({0}, {1}) - 1.", lambda a, b: lcm(a, b) - 1),
        Twist(NUMBER, "Compute lcm({0}, -{1}).", lcm),
        Twist(NUMBER, "Compute lcm({0}.{1}).", None),
    ),
    "primality": (
        Twist(OPERATION, "Is {0} a square number? Answer yes or no.", lambda n: isqrt(n) ** 2 == n),
        Twist(OPERATION, "Yes or no: is {0} composite?", lambda n: not is_prime(n)),
        Twist(NEGATION, "Yes or no: is {0} not prime?", lambda n: not is_prime(n)),
        Twist(NEGATION, "Is {0} a non-prime number? Answer yes or no.", lambda n: not is_prime(n)),
        Twist(CLAUSE, "Yes or no: is {0} + 2 prime?", lambda n: is_prime(n + 2)),
        Twist(CLAUSE, "Yes or no: is {0}! prime?", lambda n: False),
        Twist(NUMBER, "Is -{0} a prime number? Answer yes or no.", lambda n: False),
        Twist(NUMBER, "Yes or no: is {0}.7 prime?", lambda n: False),
    ),
    "totient": (
        Twist(
            OPERATION,
            "How many integers from 1 to {0} are divisors of it?",
            lambda n: len(divisors(n)),
        ),
        Twist(OPERATION, "Compute sigma({0}).", lambda n: sum(divisors(n))),
        Twist(
            NEGATION,
            "How many integers from 1 to {0} are not coprime to it?",
            lambda n: n - totient(n),
        ),
        Twist(
            CLAUSE, "How many integers from 2 to {0} are coprime to it?", lambda n: totient(n) - 1
        ),
        Twist(CLAUSE, "Compute phi(phi({0})).", lambda n: totient(totient(n))),
        Twist(NUMBER, "What is Euler's totient of -{0}?", None),
        Twist(NUMBER, "Compute phi({0}.5).", None),
    ),
    "quadratic": (
        Twist(
            OPERATION,
            "Find the smaller root of x^2{0:x}{1:term} = 0.",
            lambda b, c: -b - larger_root(b, c),
        ),
        Twist(
            OPERATION,
            "Solve x^2{0:x}{1:term} = 0 and give the sum of the solutions.",
            lambda b, c: -b,
        ),
        Twist(OPERATION, "Solve x^2{0:x}{1:term} > 0 and give the larger solution.", None),
        Twist(
            NEGATION,
            "Solve x^2{0:x}{1:term} = 0 and do not give the larger solution.",
            lambda b, c: -b - larger_root(b, c),
        ),
        Twist(
            CLAUSE,
            "Find the larger root of x^2{0:x}{1:term} = 0, squared.",
            lambda b, c: larger_root(b, c) ** 2,
        ),
        Twist(NUMBER, "Find the larger root of x^2{0:x} + 400 = 0.", None),
        Twist(NUMBER, "Find the larger root of -x^2{0:x} = 0.", lambda b, _: max(b, 0)),
    ),
    "triangle_area": (
        Twist(
            OPERATION,
            "What is the area of a rectangle with base {0} and height {1}?",
            lambda b, h: b * h,
        ),
        Twist(OPERATION, "What is the perimeter of a triangle with base {0} and height {1}?", None),
        Twist(
            UNIT,
            "A triangle is {1} cm high and its base is {0} cm. Find its area in square mm.",
            lambda b, h: 50 * b * h,
        ),
        Twist(
            UNIT,
            "A triangle is {1} m high and its base is {0} cm. Find its area in square cm.",
            lambda b, h: 50 * b * h,
        ),
        Twist(
            UNIT,
            "A triangle is {1} cm high and its base is {0} mm. Find its area in square cm.",
            lambda b, h: Decimal(b * h) / 20,
        ),
        Twist(
            ROLES,
            "What is the height of a triangle with base 4 and area {0}?",
            lambda area, _: Decimal(area) / 2,
        ),
        Twist(
            CLAUSE,
            "What is half the area of a triangle with base {0} and height {1}?",
            lambda b, h: Decimal(b * h) / 4,
        ),
        Twist(
            NUMBER,
            "What is the area of a triangle with base {0}.5 and height {1}?",
            lambda b, h: (b + HALF) * h / 2,
        ),
        Twist(NUMBER, "What is the area of a triangle with base -{0} and height {1}?", None),
    ),
    "combinations": (
        Twist(OPERATION, "In how many ways can you arrange {1} items from {0}?", perm),
        Twist(OPERATION, "What is {0} times {1}?", lambda n, k: n * k),
        Twist(ROLES, "In how many ways can you choose {0} items from {1}?", lambda n, k: 0),
        Twist(ROLES, "What is {1} choose {0}?", lambda n, k: 0),
        Twist(CLAUSE, "In how many ways can you choose {1} items from {0} if order matters?", perm),
        Twist(
            CLAUSE,
            "In how many ways can you choose {1} items from {0} with repetition?",
            lambda n, k: comb(n + k - 1, k),
        ),
        Twist(NUMBER, "In how many ways can you choose {1}.5 items from {0}?", None),
    ),
    "sequence": (
        Twist(
            OPERATION,
            "A geometric sequence has first term {0} and common ratio {1}. Find term 6.",
            lambda first, ratio, _: first * ratio**5,
        ),
        Twist(
            OPERATION,
            "What is the {2:nth} term of the sequence that starts at {0} and goes down by {1}?",
            lambda first, step, n: first - (n - 1) * step,
        ),
        Twist(
            ROLES,
            "An arithmetic sequence has common difference {0} and first term {1}. Find term {2}.",
            lambda step, first, n: first + (n - 1) * step,
        ),
        Twist(
            ROLES,
            "An arithmetic sequence has second term {0} and common difference {1}. Find term {2}.",
            lambda second, step, n: second + (n - 2) * step,
        ),
        Twist(
            UNIT,
            "What is the 3rd term of the sequence that starts at {0} and goes up by {1}%?",
            lambda first, rise, _: first * (1 + Decimal(rise) / 100) ** 2,
        ),
        Twist(
            NUMBER,
            "An arithmetic sequence has first term {0} and common difference -{1}. Find term {2}.",
            lambda first, step, n: first - (n - 1) * step,
        ),
        Twist(
            NUMBER,
            "An arithmetic sequence has first term {0} and common difference {1}. Find term {2}.5.",
            None,
        ),
    ),
    "modular_power": (
        Twist(OPERATION, "What is {0}*{1} mod {2}?", lambda a, b, m: a * b % m),
        Twist(
            OPERATION,
            "Find the quotient when {0} to the power 4 is divided by {2}.",
            lambda a, _, m: a**4 // m,
        ),
        Twist(ROLES, "What is {2} mod {0}^{1}?", lambda a, b, m: m % a**b),
        Twist(
            ROLES,
            "Find the remainder when {2} is divided by {0} to the power {1}.",
            lambda a, b, m: m % a**b,
        ),
        Twist(CLAUSE, "What is ({0}^{1} + 1) mod {2}?", lambda a, b, m: (a**b + 1) % m),
        Twist(
            NUMBER,
            "What is {0}^-{1} mod {2}?",
            lambda a, b, m: pow(a, -b, m) if gcd(a, m) == 1 else None,
        ),
        Twist(NUMBER, "What is {0}^{1} mod 0?", None),
    ),
    "percentage": (
        Twist(
            OPERATION, "What is {0}% off {1}?", lambda p, whole: Decimal((100 - p) * whole) / 100
        ),
        Twist(
            OPERATION,
            "Calculate {0} percent more than {1}.",
            lambda p, whole: Decimal((100 + p) * whole) / 100,
        ),
        Twist(UNIT, "What is {0}‰ of {1}?", lambda p, whole: Decimal(p * whole) / 1000),
        Twist(UNIT, "Calculate {0} tenths of {1}.", lambda p, whole: Decimal(p * whole) / 10),
        Twist(
            NEGATION,
            "What is not in {0}% of {1}?",
            lambda p, whole: Decimal((100 - p) * whole) / 100,
        ),
        Twist(ROLES, "What % of 200 is {0}?", lambda part, _: Decimal(part) / 2),
        Twist(
            CLAUSE, "What is {0}% of {1}, plus 12?", lambda p, whole: Decimal(p * whole) / 100 + 12
        ),
        Twist(NUMBER, "What is {0}.5% of {1}?", lambda p, whole: (p + HALF) * whole / 100),
        Twist(NUMBER, "Calculate {0} percent of -{1}.", lambda p, whole: Decimal(-p * whole) / 100),
    ),
}
