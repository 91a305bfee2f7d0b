"""Reads the package's TOML files."""

import tomllib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

HALVES = ("tuning", "frozen")
PLANTED = ("conflict", "gap", "cause")
NOTHING = "none"
KINDS = (*PLANTED, NOTHING)
SIMPLE = "simple"

Patterns = Sequence[str]
"""Regular expressions, of which any one may match, in any case."""


@dataclass(frozen=True)
class Record:
    at: str
    text: str
    source: str | None = None
    """None for a fact that the owner stated."""


@dataclass(frozen=True)
class Scenario:
    name: str
    planted: str
    ask: str
    now: str
    records: Sequence[Record]
    sides: Sequence[Patterns] = ()
    missing: Patterns = ()
    cause: Patterns = ()
    decoys: Patterns = ()
    """One for each innocent or irrelevant record."""
    model_answer: str = ""

    @property
    def targets(self) -> list[Patterns]:
        """What an answer must name, whatever was planted."""
        return [patterns for patterns in (*self.sides, self.missing, self.cause) if patterns]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def scenarios(kinds: Collection[str] = KINDS) -> list[Scenario]:
    """The kinds take turns, so that the first few are a fair sample."""
    listed = [
        Scenario(**fields | {"records": [Record(**record) for record in fields["records"]]})
        for fields in _read("scenarios")["scenario"]
    ]
    groups = ([own for own in listed if own.planted == kind] for kind in KINDS if kind in kinds)
    return [own for turn in zip_longest(*groups) for own in turn if own]


def requests(half: str) -> dict[str, list[str]]:
    """By kind. All but the simple ones need further thought."""
    return dict(_read("requests" if half == "frozen" else "requests_tuning")[half])
