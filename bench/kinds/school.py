"""Marks, lists and timetables."""

import math
from datetime import timedelta
from random import Random

from kinds.values import (
    FIRST_NAMES,
    LAST_NAMES,
    Example,
    clock,
    day,
    one_of,
    several_of,
)


def letter_grade(rng: Random) -> Example:
    score = rng.randint(48, 100)
    grade = "FDCBA"[sum(score >= lowest for lowest in (60, 70, 80, 90))]
    return f"{one_of(rng, FIRST_NAMES)} scored {score}. Letter grade?", grade


def average_mark(rng: Random) -> Example:
    marks = [rng.randint(35, 100) for _ in range(rng.randint(3, 7))]
    return f"Average these marks: {', '.join(map(str, marks))}", f"{sum(marks) / len(marks):.1f}"


def weighted_grade(rng: Random) -> Example:
    coursework, exam = rng.randint(30, 100), rng.randint(30, 100)
    wording = rng.choice(
        (
            "Coursework {0}, exam {1}. Final mark?",
            "Final mark with {1} in the exam and {0} for coursework",
        )
    )
    return wording.format(coursework, exam), f"{0.4 * coursework + 0.6 * exam:.1f}"


def class_list(rng: Random) -> Example:
    names = several_of(rng, LAST_NAMES, 3, 7)
    return f"Put in alphabetical order: {', '.join(names)}", ", ".join(sorted(names))


def trip_coaches(rng: Random) -> Example:
    pupils, adults = rng.randint(60, 420), rng.randint(4, 35)
    return (
        f"{pupils} pupils and {adults} adults are going on the trip. How many coaches?",
        f"{math.ceil((pupils + adults) / 52)} coaches",
    )


def days_until_exam(rng: Random) -> Example:
    today, gap = day(rng), rng.randint(2, 150)
    return (
        f"Today is {today} and the exam is on {today + timedelta(days=gap)}. How long to go?",
        f"{gap} days",
    )


def lesson_end(rng: Random) -> Example:
    start, minutes = clock(rng, 8, 16), 5 * rng.randint(6, 24)
    return (
        f"A {minutes}-minute lesson starts at {start:%H:%M}. When does it end?",
        f"{start + timedelta(minutes=minutes):%H:%M}",
    )


def score_spread(rng: Random) -> Example:
    scores = rng.sample(range(12, 100), rng.randint(4, 8))
    return (
        f"Lowest and highest of {' '.join(map(str, scores))}",
        f"low {min(scores)}, high {max(scores)}",
    )


def initials(rng: Random) -> Example:
    names = [*several_of(rng, FIRST_NAMES, 1, 2), one_of(rng, LAST_NAMES)]
    return f"Initials for {' '.join(names)}, please", "".join(f"{name[0]}." for name in names)


def age_on_enrolment(rng: Random) -> Example:
    born, on = day(rng) - timedelta(days=4000), day(rng)
    years = on.year - born.year - ((on.month, on.day) < (born.month, born.day))
    return f"Born {born}. How old on {on}?", str(years)


KINDS = (
    letter_grade,
    average_mark,
    weighted_grade,
    class_list,
    trip_coaches,
    days_until_exam,
    lesson_end,
    score_spread,
    initials,
    age_on_enrolment,
)
