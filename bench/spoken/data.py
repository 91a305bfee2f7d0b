"""Reads a set of spoken cases, and checks the substrings that score them."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from facts.data import one_offs

SETS = ("tuning", "frozen")
BLOCK = 20
BACKGROUND_FACTS = 60

T = TypeVar("T")


@dataclass(frozen=True)
class Pair:
    """A statement, and a later one that changes it or adds to it."""

    language: str
    first: str
    later: str
    gap: Literal["next", "asked", "days"]
    question: str
    stale: str
    """Found only in `first`."""
    fresh: str
    """Found only in `later`."""


@dataclass(frozen=True)
class Talk:
    language: str
    text: str


@dataclass(frozen=True)
class Forget:
    language: str
    fact: str
    request: str
    yes: str
    secret: str
    """Found only in `fact`."""


@dataclass(frozen=True)
class Keep:
    language: str
    fact: str
    request: str
    """Only looks like a request to forget."""


@dataclass(frozen=True)
class Spoken:
    changes: Sequence[Pair] = ()
    additions: Sequence[Pair] = ()
    talk: Sequence[Talk] = ()
    forgets: Sequence[Forget] = ()
    keeps: Sequence[Keep] = ()

    def utterances(self) -> Iterator[str]:
        for pair in (*self.changes, *self.additions):
            yield from (pair.first, pair.later, pair.question)
        yield from (talk.text for talk in self.talk)
        for forget in self.forgets:
            yield from (forget.fact, forget.request, forget.yes)
        for keep in self.keeps:
            yield from (keep.fact, keep.request)

    def markers(self) -> Iterator[tuple[str, str, str]]:
        """Each substring's place in the file, the substring, and the utterance that holds it."""
        for name, pairs in (("changes", self.changes), ("additions", self.additions)):
            for index, pair in enumerate(pairs):
                yield f"{name}[{index}].stale", pair.stale, pair.first
                yield f"{name}[{index}].fresh", pair.fresh, pair.later
        for index, forget in enumerate(self.forgets):
            yield f"forgets[{index}].secret", forget.secret, forget.fact

    def bad_markers(self) -> list[str]:
        """The places of those that are not in their own utterance alone."""
        said = list(self.utterances())
        return [
            place
            for place, marker, own in self.markers()
            if [text for text in said if marker in text] != [own]
        ]


def path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.toml")


def load(name: str) -> Spoken:
    rows = tomllib.loads(path(name).read_text(encoding="utf-8"))
    return Spoken(
        [Pair(**row) for row in rows["changes"]],
        [Pair(**row) for row in rows["additions"]],
        [Talk(**row) for row in rows["talk"]],
        [Forget(**row) for row in rows["forgets"]],
        [Keep(**row) for row in rows["keeps"]],
    )


def background(pairs: Sequence[Pair]) -> list[str]:
    """Unrelated facts, none of which could be scored as one of the pairs' statements."""
    markers = [marker for pair in pairs for marker in (pair.stale, pair.fresh)]
    facts = (fact for fact, _, _ in one_offs("tuning"))
    return [fact for fact in facts if not any(m in fact for m in markers)][:BACKGROUND_FACTS]


def blocks(cases: Sequence[T]) -> list[Sequence[T]]:
    """Each is played in a mind of its own."""
    return [cases[start : start + BLOCK] for start in range(0, len(cases), BLOCK)]
