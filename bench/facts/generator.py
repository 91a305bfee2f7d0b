"""Makes the facts, which are all true together, and picks those to ask about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random

from facts import data, values
from harness.cases import seeded, shuffled

TOTAL = 10_000
FEWEST_A_PERSON, MOST_A_PERSON = 6, 15
SYNONYM_SHARE = 1 / 3
MOST_ONE_OFFS_SHARE = 0.1
ONE_OFF = "one-off"


@dataclass(frozen=True)
class Fact:
    text: str
    question: str
    """No other fact answers it."""
    answer: str
    half: str
    relation: str = ONE_OFF
    subject: str = ""


def generate(seed: int) -> list[Fact]:
    """The facts of both halves, shuffled. A subject has each relation at most once."""
    rng = seeded(seed, "facts")
    about: dict[str, list[tuple[str, data.Relation]]] = defaultdict(list)
    for half in data.HALVES:
        for relation in data.relations(half):
            about[relation.about].append((half, relation))
    facts = [Fact(*row, half) for half in data.HALVES for row in data.one_offs(half)]
    for kind, things in data.things().items():
        facts += [_fact(names, *each, rng) for names in things for each in about[kind]]
    people = shuffled(data.full_names(), rng)
    for count in _facts_a_person(TOTAL - len(facts), rng):
        names = [people.pop()]
        facts += [_fact(names, *each, rng) for each in rng.sample(about[data.PERSON], count)]
    return shuffled(facts, rng)


def _facts_a_person(total: int, rng: Random) -> Iterator[int]:
    """Sums to `total`, and leaves the last person enough."""
    while total > MOST_A_PERSON:
        count = rng.randint(FEWEST_A_PERSON, min(MOST_A_PERSON, total - FEWEST_A_PERSON))
        yield count
        total -= count
    yield total


def _fact(names: Sequence[str], half: str, relation: data.Relation, rng: Random) -> Fact:
    value, answer = values.draw(rng.choice(relation.values), rng)
    text = rng.choice(relation.facts).format(s=names[0], v=value)
    asked_as = names[-1] if rng.random() < SYNONYM_SHARE else names[0]
    question = rng.choice(relation.questions).format(s=asked_as)
    return Fact(text[0].upper() + text[1:], question, answer, half, relation.name, names[0])


def to_ask(facts: Sequence[Fact], half: str, count: int, seed: int) -> list[Fact]:
    """The relations take turns, or people would have four questions in five."""
    rng = seeded(seed, "questions", half)
    by_relation: dict[str, list[Fact]] = defaultdict(list)
    for fact in shuffled((fact for fact in facts if fact.half == half), rng):
        by_relation[fact.relation].append(fact)
    picked = by_relation.pop(ONE_OFF, [])[: int(count * MOST_ONE_OFFS_SHARE)]
    picked += [fact for turn in zip_longest(*by_relation.values()) for fact in turn if fact]
    if len(picked) < count:
        raise SystemExit(f"the {half} half has only {len(picked)} questions; ask for fewer")
    return shuffled(picked[:count], rng)
