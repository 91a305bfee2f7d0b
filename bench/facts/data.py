"""Reads the package's TOML files."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

HALVES = ("tuning", "frozen")
PERSON = "person"


@dataclass(frozen=True)
class Relation:
    name: str
    about: str
    """The kind of subject."""
    facts: list[str]
    """Wordings, with `{s}` for the subject and `{v}` for the value."""
    questions: list[str]
    values: list[str]
    """Patterns for `values.draw`."""


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def relations(half: str) -> list[Relation]:
    return [
        Relation(f"{about}.{name}", about, **fields)
        for about, named in _read(half)["relations"].items()
        for name, fields in named.items()
    ]


def one_offs(half: str) -> list[tuple[str, str, str]]:
    """A fact, its question and the answer."""
    return [(fact, question, answer) for fact, question, answer in _read(half)["one_offs"]]


def unrelated() -> list[str]:
    return list(_read("tuning")["unrelated"])


def full_names() -> list[str]:
    names = _read("subjects")
    return [f"{first} {last}" for first in names["first_names"] for last in names["surnames"]]


def things() -> dict[str, list[list[str]]]:
    """By kind, each thing's name and then any synonym."""
    kinds = _read("subjects")["things"]
    return {kind: [thing.split("/") for thing in listed] for kind, listed in kinds.items()}


def pool(name: str) -> list[str]:
    return list(_read("pools")[name])
