"""Which notifications were needed, and which answers are right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from harness.chat import Json
from sensors.world import Fault, Fortnight, Why

Verdict = Literal["right", "wrong", "neither"]
SUSPECT = re.compile(r"A possible cause(?: is |: )(“.*?”|.*)")


@dataclass(frozen=True)
class Notified:
    faults: Sequence[tuple[Fault, Json | None]]
    """Each with its needed notification. One notification may do for several faults."""
    needless: Sequence[Json]


def time_of(notification: Json) -> datetime:
    return datetime.fromisoformat(notification["at"]).astimezone(UTC).replace(tzinfo=None)


def score_notifications(home: Fortnight, notifications: Sequence[Json]) -> Notified:
    names = {sensor.entity: sensor.name for sensor in home.sensors}
    ordered = sorted(notifications, key=time_of)

    def tells_of(fault: Fault, notification: Json) -> bool:
        text = notification["text"].casefold()
        return fault.start <= time_of(notification) <= fault.end and any(
            word.casefold() in text for entity in fault.entities for word in (entity, names[entity])
        )

    faults = [
        (fault, next((own for own in ordered if tells_of(fault, own)), None))
        for fault in home.faults
    ]
    needed = {own["id"] for _, own in faults if own}
    return Notified(faults, [own for own in ordered if own["id"] not in needed])


def matches(patterns: Sequence[str], text: str) -> bool:
    return any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns)


def verdict(why: Why, answer: str) -> Verdict:
    """Any other suspect that habitus names is wrong. Free text is wrong only by a decoy."""
    suspect = SUSPECT.search(answer)
    if matches(why.wrong, answer) or (suspect and not matches(why.cause, suspect[1])):
        return "wrong"
    return "right" if not why.cause or matches(why.cause, answer) else "neither"
