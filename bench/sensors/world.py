"""What a simulated home is made of. Times are naive, and in UTC."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal


@dataclass(frozen=True)
class Sensor:
    entity: str
    name: str
    device_class: str | None = None
    unit: str | None = None
    area: str | None = None


@dataclass(frozen=True)
class Change:
    """A state as Home Assistant holds it, such as `on`, `21.4` or `unavailable`."""

    at: datetime
    entity: str
    state: str


@dataclass(frozen=True)
class Said:
    """What the owner tells the mind."""

    at: datetime
    text: str
    kind: Literal["fact", "goal"] = "fact"


@dataclass(frozen=True)
class Fault:
    """The first notification from `start` to `end` that names one of `entities` is needed."""

    name: str
    kind: Literal["limit", "goal", "lasting", "battery", "silent", "alarm"]
    entities: Sequence[str]
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Why:
    """Patterns are regular expressions, in any case. None matches the question itself."""

    at: datetime
    question: str
    cause: Sequence[str]
    """An answer that matches one has named the planted cause. Empty if none is on record."""
    wrong: Sequence[str]
    """An answer that matches one blames something innocent."""


@dataclass(frozen=True)
class Fortnight:
    name: str
    sensors: Sequence[Sensor]
    changes: Sequence[Change]
    said: Sequence[Said]
    faults: Sequence[Fault]
    whys: Sequence[Why]
