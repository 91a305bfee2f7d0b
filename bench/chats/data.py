"""Reads a chat: `@ TIME` opens a session, `N|Speaker|text` is a turn, `?|kind|N,N|text` asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

SETS = ("tuning", "frozen")
KINDS = ("single", "time", "several", "inferred")


@dataclass(frozen=True)
class Turn:
    number: int
    speaker: str
    text: str
    time: datetime

    @property
    def line(self) -> str:
        return f"{self.speaker}: {self.text}"


@dataclass(frozen=True)
class Question:
    kind: str
    evidence: frozenset[int]
    """The numbers of the turns that hold the answer."""
    text: str


@dataclass(frozen=True)
class LongChat:
    name: str
    turns: Sequence[Turn]
    questions: Sequence[Question]


def load(which: str) -> list[LongChat]:
    files = sorted(Path(__file__).parent.glob(f"{which}_*.txt"))
    if not files:
        raise SystemExit(f"bench/chats has no {which}_*.txt")
    return [parse(file.stem, file.read_text(encoding="utf-8")) for file in files]


def parse(name: str, text: str) -> LongChat:
    turns: list[Turn] = []
    questions: list[Question] = []
    time = None
    for place, line in enumerate(text.splitlines(), 1):
        try:
            if line.startswith("@"):
                time = datetime.fromisoformat(line[1:].strip()).replace(tzinfo=UTC)
            elif line.startswith("?"):
                questions.append(_question(line, len(turns)))
            elif line.strip() and not line.startswith("#"):
                turns.append(_turn(line, len(turns) + 1, time))
        except ValueError as error:
            raise ValueError(f"{name}, line {place}: {error}") from error
    return LongChat(name, turns, questions)


def _turn(line: str, expected: int, time: datetime | None) -> Turn:
    number, speaker, text = line.split("|", 2)
    if int(number) != expected:
        raise ValueError(f"expected turn {expected}")
    if time is None:
        raise ValueError("a turn before the first session")
    return Turn(expected, speaker, text, time)


def _question(line: str, turns: int) -> Question:
    _, kind, numbers, text = line.split("|", 3)
    evidence = frozenset(map(int, numbers.split(",")))
    if kind not in KINDS:
        raise ValueError(f"unknown kind {kind!r}")
    if not all(1 <= number <= turns for number in evidence):
        raise ValueError("the evidence names a missing turn")
    return Question(kind, evidence, text)
