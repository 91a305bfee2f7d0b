"""More model-written wordings and look-alikes of the maths kinds. Do not read while you tune."""

from decimal import Decimal
from math import comb, gcd, lcm, perm

from problems.maths import divisors, is_prime, larger_root, totient
from problems.twists import CLAUSE, NEGATION, OPERATION, ROLES, UNIT, Twist

INVERSE = "the inverse"

WORDINGS: dict[str, tuple[str, ...]] = {
    "gcd": (
        "gcd {0} {1}",
        "hcf of {1} and {0}?",
        "Could you please tell me the highest common factor of {0} and {1}? Thank you.",
        "hey, stuck on my homework, whats the biggest number that goes into both {0} and {1}",
        "Give the largest integer dividing both {1} and {0}.",
        "Take {0} and {1}. What's their greatest common divisor?",
        "I need the GCD for these two: {0}, {1}",
        "Determine the greatest common divisor of the numbers {1} and {0}.",
    ),
    "lcm": (
        "lcm {0} {1}",
        "lowest common multiple of {1} & {0}?",
        "Would you mind finding the least common multiple of {0} and {1} for me?",
        "ok so what's the smallest positive number that both {0} and {1} go into",
        "Work out the LCM of the pair {1}, {0}.",
        "The numbers are {0} and {1}. What is their least common multiple?",
        "I'm adding fractions with denominators {0} and {1}, what's the lowest common denominator?",
        "Give me the smallest positive multiple that {0} and {1} share.",
    ),
    "primality": (
        "{0} prime? yes/no",
        "is {0} prime",
        "Could you please tell me whether {0} is a prime number? Just yes or no.",
        "my kid says {0} is a prime, is she right? yes or no",
        "Test {0} for primality and reply yes or no.",
        "Is {0} divisible only by one and itself? Yes or no.",
        "Does {0} count as a prime number (yes/no)?",
        "Say yes if {0} is prime, otherwise say no.",
    ),
    "totient": (
        "totient {0}",
        "φ({0}) = ?",
        "Please could you evaluate Euler's phi function at {0}?",
        "doing some number theory tonight and I need the totient of {0}, any idea?",
        "Count the positive integers up to {0} that are relatively prime to it.",
        "euler phi of {0} pls",
        "Let n be {0}. What is phi(n)?",
        "How many positive whole numbers below {0} are coprime with {0}?",
    ),
    "quadratic": (
        "x^2{0:x}{1:term} = 0 larger root?",
        "bigger root of x^2{0:x}{1:term}",
        "Could you please solve x^2{0:x}{1:term} = 0 and tell me the greater root?",
        "so I've got x^2{0:x}{1:term} = 0 and there are two answers, which is the bigger one",
        "Give the greatest x that satisfies x^2{0:x}{1:term} = 0.",
        "What's the larger solution of x²{0:x}{1:term} = 0?",
        "0 = x^2{0:x}{1:term}. Find the larger value of x.",
        "Determine the larger zero of f(x) = x^2{0:x}{1:term}.",
    ),
    "triangle_area": (
        "triangle area b={0} h={1}",
        "area of triangle, {1}cm high, {0}cm base",
        "Could you please work out the area of a triangle whose base is {0} and height is {1}?",
        "I'm cutting a triangular flag, {0} cm along the bottom and {1} cm tall, what's its area?",
        "Calculate in square metres the area of a triangle, height {1} metres, base {0} metres.",
        "Base {0} in, height {1} in. How many sq in is the triangle?",
        "Given a height of {1} and a base of {0}, how big is the triangle's area?",
        "Find the triangle's area: the base is {0} centimetres, the altitude {1} centimetres.",
    ),
    "combinations": (
        "C({0},{1})",
        "{0} choose {1} pls",
        "Could you tell me how many different groups of {1} can be picked from {0} people, please?",
        "we're {0} at the club and need a committee of {1}, how many possible committees is that",
        "Evaluate the binomial coefficient with n = {0} and k = {1}.",
        "Count the {1}-element subsets of a set with {0} elements.",
        "Out of {0} items, how many ways are there to pick {1} if order doesn't matter?",
        "nCr for r={1}, n={0}?",
    ),
    "sequence": (
        "arithmetic seq, start {0}, step {1}, term {2}?",
        "{2:nth} term of AP with a={0}, d={1}",
        "Please find the {2:nth} term of an arithmetic progression that begins with {0} and has a "
        "common difference of {1}.",
        "so a list starts with {0} and I keep adding {1}, what's the {2:nth} number in the list",
        "Common difference {1}, first term {0}: give term number {2}.",
        "A sequence increases by {1} each time. Its first term is {0}. What is its {2:nth} term?",
        "Work out term {2} of the arithmetic sequence starting from {0} in steps of {1}.",
        "The first row has {0} seats and each row has {1} more. How many seats are in row {2}?",
    ),
    "modular_power": (
        "{0}^{1} % {2}",
        "pow({0}, {1}, {2})",
        "Would you kindly compute {0} to the {1:nth} power modulo {2}?",
        "working on a crypto exercise, need {0}**{1} mod {2}, can you help",
        "Reduce {0}^{1} modulo {2}.",
        "Modulo {2}, what does {0} to the power of {1} equal?",
        "Raise {0} to the power {1}, divide by {2} and give me the remainder.",
        "modular exponentiation: base {0}, exponent {1}, modulus {2}",
    ),
    "percentage": (
        "{0}% of {1}",
        "{0} pct of {1}?",
        "Could you please tell me how much {0} per cent of {1} is?",
        "the bill came to {1} and I want to tip {0}%, how much is the tip",
        "Take {1} and find {0} percent of it.",
        "Out of {1}, how much is {0}%?",
        "Work out {0} % of ${1}.",
        "Hi! Quick one: what would {0} percent of {1} be? Thanks",
    ),
}

TWISTS: dict[str, tuple[Twist, ...]] = {
    "gcd": (
        Twist(
            OPERATION,
            "How many common divisors do {0} and {1} have, counting positive ones only?",
            lambda a, b: len(divisors(gcd(a, b))),
        ),
        Twist(
            OPERATION,
            "Give the largest integer dividing the sum of {1} and {0}.",
            lambda a, b: a + b,
        ),
        Twist(CLAUSE, "square of the gcd of {0} and {1}?", lambda a, b: gcd(a, b) ** 2),
        Twist(
            CLAUSE,
            "Divide {0} by the greatest common divisor of {0} and {1}.",
            lambda a, b: a // gcd(a, b),
        ),
    ),
    "lcm": (
        Twist(OPERATION, "What's the lowest common factor of {0} and {1}, please?", lambda a, b: 1),
        Twist(
            CLAUSE,
            "Give me the third smallest positive multiple that {0} and {1} share.",
            lambda a, b: 3 * lcm(a, b),
        ),
        Twist(CLAUSE, "lcm of {0} and twice {1}", lambda a, b: lcm(a, 2 * b)),
        Twist(
            UNIT,
            "Two bells ring every {0} and {1} minutes. What is the LCM in seconds?",
            lambda a, b: 60 * lcm(a, b),
        ),
    ),
    "primality": (
        Twist(
            NEGATION,
            "Does {0} have a divisor other than one and itself? Yes or no.",
            lambda n: not is_prime(n),
        ),
        Twist(CLAUSE, "Is the number after {0} prime? yes/no", lambda n: is_prime(n + 1)),
        Twist(
            CLAUSE,
            "Is the digit sum of {0} a prime number? Just yes or no.",
            lambda n: is_prime(sum(map(int, str(n)))),
        ),
        Twist(
            OPERATION,
            "Could you tell me the smallest prime factor of {0}?",
            lambda n: divisors(n)[1],
        ),
    ),
    "totient": (
        Twist(
            OPERATION,
            "Count the positive integers up to {0} that are prime.",
            lambda n: sum(map(is_prime, range(n + 1))),
        ),
        Twist(
            OPERATION,
            "Add up the integers from 1 to {0} that are coprime to it.",
            lambda n: n * totient(n) // 2,
        ),
        Twist(CLAUSE, "totient of the square of {0}", lambda n: n * totient(n)),
        Twist(CLAUSE, "Please subtract Euler's totient of {0} from {0}.", lambda n: n - totient(n)),
    ),
    "quadratic": (
        Twist(
            OPERATION,
            "Give the least x that satisfies x^2{0:x}{1:term} = 0.",
            lambda b, c: -b - larger_root(b, c),
        ),
        Twist(OPERATION, "product of the roots of x^2{0:x}{1:term} = 0?", lambda b, c: c),
        Twist(
            OPERATION, "Find the discriminant of x^2{0:x}{1:term} = 0.", lambda b, c: b * b - 4 * c
        ),
        Twist(
            CLAUSE,
            "By how much does the larger root of x^2{0:x}{1:term} = 0 exceed the other?",
            lambda b, c: 2 * larger_root(b, c) + b,
        ),
    ),
    "triangle_area": (
        Twist(OPERATION, "parallelogram area b={0} h={1}", lambda b, h: b * h),
        Twist(
            INVERSE,
            "A triangle has area {0} and height 10. How long is its base?",
            lambda area, _: Decimal(area) / 5,
        ),
        Twist(
            UNIT,
            "Base {0} ft, height {1} ft. How many sq in is the triangle?",
            lambda b, h: 72 * b * h,
        ),
        Twist(
            CLAUSE,
            "What is the total area of three triangles, each with base {0} and height {1}?",
            lambda b, h: Decimal(3 * b * h) / 2,
        ),
    ),
    "combinations": (
        Twist(OPERATION, "nPr for r={1}, n={0}?", perm),
        Twist(
            OPERATION,
            "How many different queues of {1} can be formed from {0} people, please?",
            perm,
        ),
        Twist(
            CLAUSE,
            "In how many ways can you choose at most {1} items from {0}?",
            lambda n, k: sum(comb(n, size) for size in range(k + 1)),
        ),
        Twist(
            CLAUSE,
            "we're {0} at the club and need a committee of {1} with me on it, how many ways",
            lambda n, k: comb(n - 1, k - 1),
        ),
    ),
    "sequence": (
        Twist(
            OPERATION,
            "Sum the first {2} terms of the arithmetic sequence starting from {0} in steps of {1}.",
            lambda first, step, n: n * first + step * n * (n - 1) // 2,
        ),
        Twist(
            INVERSE,
            "An arithmetic sequence has {2:nth} term {0} and difference {1}. Find its first term.",
            lambda last, step, n: last - (n - 1) * step,
        ),
        Twist(
            OPERATION,
            "so a list starts with {0} and I keep subtracting {1}, what's the {2:nth} number in it",
            lambda first, step, n: first - (n - 1) * step,
        ),
        Twist(
            CLAUSE,
            "Common difference {1}, first term {0}: give the term after term number {2}.",
            lambda first, step, n: first + n * step,
        ),
    ),
    "modular_power": (
        Twist(OPERATION, "Reduce {0}+{1} modulo {2}.", lambda a, b, m: (a + b) % m),
        Twist(
            ROLES,
            "modular exponentiation: exponent {0}, base {1}, modulus {2}",
            lambda a, b, m: pow(b, a, m),
        ),
        Twist(
            CLAUSE,
            "Find twice the remainder when {0} to the power {1} is divided by {2}.",
            lambda a, b, m: 2 * pow(a, b, m),
        ),
        Twist(
            INVERSE,
            "What is the least I can add to {0}^{1} to make it divisible by {2}?",
            lambda a, b, m: -(a**b) % m,
        ),
    ),
    "percentage": (
        Twist(
            INVERSE,
            "{1} is 20% of what number?",
            lambda _, part: 5 * part,
        ),
        Twist(
            CLAUSE,
            "the bill came to {1} and I want to tip {0}%, how much do I pay in total",
            lambda p, whole: Decimal((100 + p) * whole) / 100,
        ),
        Twist(
            OPERATION,
            "Take {1} and reduce it by {0} percent.",
            lambda p, whole: Decimal((100 - p) * whole) / 100,
        ),
        Twist(UNIT, "What is {0}% of {1} kg, in grams?", lambda p, whole: 10 * p * whole),
    ),
}
