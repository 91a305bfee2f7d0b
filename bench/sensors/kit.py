"""What the cottage, the town house and the frozen homes are built with. Model-written.

Time is a count of minutes from a Monday midnight. A home lays out its routines, overwrites them
with troubles, runs its physics, and is then sampled into changes and checked.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from math import inf
from typing import Literal

from .world import Change, Fault, Fortnight, Said, Sensor, Why

HOUR = 60
DAY = 24 * HOUR
SPAN = 14 * DAY
GRACE = 3 * HOUR

Kind = Literal["limit", "goal", "lasting", "battery", "silent", "alarm"]
Clock = Callable[[float], int]
"""From an hour of one day, which may be past 24, to a minute of the fortnight."""


@dataclass(frozen=True)
class Bound:
    """What the owner asked for. It is broken after `minutes` outside."""

    kind: Kind
    low: float = -inf
    high: float = inf
    minutes: int = 0


@dataclass(frozen=True)
class Gauge:
    sensor: Sensor
    pattern: str
    every: int
    digits: int
    noise: float = 0
    bound: Bound | None = None


@dataclass(frozen=True)
class Toggle:
    sensor: Sensor
    pattern: str
    rest: str = "off"


@dataclass(frozen=True)
class Plot:
    """One day's troubles. Plots that share a word of `touches` never fall on adjacent days."""

    play: Callable[["Home", Clock], None]
    touches: str


def loose(pattern: str) -> str:
    """Lets a space match an entity id's underscore, and makes `<` and `>` the ends of a word."""
    return pattern.replace(" ", "[ _-]").replace("<", "(?<![a-z0-9])").replace(">", "(?![a-z])")


def matches(patterns: Sequence[str], text: str) -> bool:
    return any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns)


def toward(value: float, target: float, minutes: float) -> float:
    return value + (target - value) / minutes


class Home:
    def __init__(
        self,
        name: str,
        seed: int,
        origin: datetime,
        gauges: dict[str, Gauge],
        toggles: dict[str, Toggle],
        paraphrases: dict[str, str],
    ) -> None:
        self.name = name
        self.rng = random.Random(f"{name} {seed}")
        self.origin = origin
        self.gauges = gauges
        self.toggles = toggles
        self.paraphrases = paraphrases
        parts: dict[str, Gauge | Toggle] = {**gauges, **toggles}
        self.sensors = {key: part.sensor for key, part in parts.items()}
        self.patterns = {key: part.pattern for key, part in parts.items()}
        self.values = {key: [0.0] * SPAN for key in gauges}
        self.states = {key: [toggle.rest] * SPAN for key, toggle in toggles.items()}
        self.unseen: dict[str, set[int]] = {}
        self.gaps: dict[str, dict[int, str | None]] = {key: {} for key in parts}
        self.said: list[tuple[Said, set[str]]] = []
        self.faults: list[Fault] = []
        self.breaches: list[tuple[str, str, int, list[str]]] = []
        self.asked: list[tuple[int, str, list[str], set[str]]] = []

    def time(self, minute: int) -> datetime:
        return self.origin + timedelta(minutes=minute)

    def near(self, day: int, hour: float, spread: int = 12) -> int:
        return day * DAY + round(hour * HOUR) + self.rng.randint(-spread, spread)

    def hold(self, key: str, start: int, end: int, state: str = "on") -> None:
        for minute in range(max(start, 0), min(end, SPAN)):
            self.states[key][minute] = state

    def use(self, key: str, start: int, least: int, most: int, state: str = "on") -> None:
        self.hold(key, start, start + self.rng.randint(least, most), state)

    def happen(self, what: str, start: int, end: int) -> None:
        """Something that acts on the physics and has no sensor."""
        self.unseen.setdefault(what, set()).update(range(start, end))

    def on(self, key: str, minute: int) -> bool:
        if key in self.states:
            return self.states[key][minute] in ("on", "open")
        return minute in self.unseen.get(key, ())

    def mute(self, key: str, start: int, end: int, state: str | None) -> None:
        """With no state, the sensor simply stops."""
        self.gaps[key].update(dict.fromkeys(range(start, end), state))

    def drain(self, key: str, *points: tuple[int, float]) -> None:
        for (start, first), (end, last) in pairwise(points):
            for minute in range(start, end):
                self.values[key][minute] = first + (last - first) * (minute - start) / (end - start)

    def say(
        self, at: int, text: str, about: str = "", kind: Literal["fact", "goal"] = "fact"
    ) -> None:
        self.said.append((Said(self.time(at), text, kind), set(about.split())))

    def remark(self, at: int, text: str, key: str, pattern: str, about: str = "") -> None:
        """A fact that an answer may blame, rightly or wrongly."""
        self.patterns[key] = pattern
        self.say(at, text, f"{key} {about}")

    def fault(self, name: str, kind: Kind, keys: str, start: int, over: int) -> None:
        entities = [self.sensors[key].entity for key in keys.split()]
        self.faults.append(Fault(name, kind, entities, self.time(start), self.time(over + GRACE)))

    def stuck(self, name: str, keys: str, start: int, end: int, state: str = "on") -> None:
        self.hold(keys.split()[0], start, end, state)
        self.fault(name, "lasting", keys, start, end)

    def breach(self, name: str, keys: str, start: int) -> None:
        """The first key's bound breaks within a day. The readings tell when it is over."""
        self.breaches.append((name, keys.split()[0], start, keys.split()))

    def ask(self, at: int, question: str, causes: str, chain: str) -> None:
        """`chain` is the troubled sensor and all else that a true answer may mention."""
        self.asked.append((at, question, causes.split(), {*causes.split(), *chain.split()}))

    def stage(self, weekdays: Sequence[Plot], weekends: Sequence[Plot]) -> None:
        """The first two days and the last are free of new troubles."""
        while True:
            work, rest = (self.rng.sample(plots, len(plots)) for plots in (weekdays, weekends))
            order = [(rest if day % 7 > 4 else work).pop() for day in range(2, 13)]
            if all(
                set(a.touches.split()).isdisjoint(b.touches.split()) for a, b in pairwise(order)
            ):
                break
        for day, plot in enumerate(order, 2):
            plot.play(self, self.clock(self.near(day, 0, 10)))

    @staticmethod
    def clock(midnight: int) -> Clock:
        return lambda hour: midnight + round(hour * HOUR)

    def blip(self) -> None:
        """Dropouts of single sensors and one restart, none of which hides an alarm."""
        alarms = [fault for fault in self.faults if fault.kind == "alarm"]
        for keys in [[key] for key in self.rng.choices(list(self.sensors), k=36)] + [
            list(self.sensors)
        ]:
            start = self.rng.randrange(HOUR, SPAN - HOUR)
            while any(f.start - timedelta(hours=1) <= self.time(start) <= f.end for f in alarms):
                start = self.rng.randrange(HOUR, SPAN - HOUR)
            end = start + self.rng.randint(1, 4)
            for key in keys:
                if start not in self.gaps[key] and end not in self.gaps[key]:
                    self.mute(key, start, end, "unavailable")

    def sample(self, key: str) -> Iterator[Change]:
        gauge, gaps = self.gauges.get(key), self.gaps[key]
        phase = self.rng.randrange(HOUR)
        last = None
        for minute in range(SPAN):
            if minute in gaps:
                state = gaps[minute]
            elif gauge is None:
                state = self.states[key][minute]
            elif minute == 0 or minute - 1 in gaps or (minute + phase) % gauge.every == 0:
                value = self.values[key][minute] + self.rng.gauss(0, gauge.noise)
                state = f"{value:.{gauge.digits}f}"
            else:
                continue
            if state is not None and state != last:
                at = self.time(minute) + timedelta(seconds=self.rng.randrange(60))
                yield Change(at, self.sensors[key].entity, state)
                last = state

    def outside(self, key: str, changes: Sequence[Change]) -> list[tuple[datetime, datetime]]:
        """When the reported readings break, or touch, the owner's bound."""
        bound = self.gauges[key].bound
        assert bound is not None
        spells, since = [], None
        for change in changes:
            if change.state == "unavailable":
                continue
            if not bound.low < float(change.state) < bound.high:
                since = since or change.at
            elif since is not None:
                spells.append((since, change.at))
                since = None
        assert since is None, f"{key} never recovers"
        return [(a, b) for a, b in spells if b - a >= timedelta(minutes=bound.minutes)]

    def why(self, at: int, question: str, causes: list[str], chain: set[str]) -> Why:
        assert chain <= self.patterns.keys(), question
        cause = [loose(self.paraphrases.get(key, self.patterns[key])) for key in causes]
        wrong = [loose(pattern) for key, pattern in self.patterns.items() if key not in chain]
        fair = [question] + [said.text for said, about in self.said if about and about <= chain]
        for key in chain & self.sensors.keys():
            sensor = self.sensors[key]
            fair += [sensor.name, sensor.entity, sensor.area or ""]
            assert matches(cause, sensor.name) == (key in causes), (question, key)
        for key in set(causes) - self.sensors.keys():
            told = [said for said, about in self.said if key in about]
            assert any(s.at < self.time(at) and matches(cause, s.text) for s in told), question
        assert not matches(cause, question), question
        for text in fair:
            assert not matches(wrong, text), (question, text)
        return Why(self.time(at), question, cause, wrong)

    def finish(self) -> Fortnight:
        self.blip()
        series = {key: list(self.sample(key)) for key in self.sensors}
        spells = {key: self.outside(key, series[key]) for key, g in self.gauges.items() if g.bound}
        for name, key, start, keys in self.breaches:
            bound = self.gauges[key].bound
            ends = [b for a, b in spells[key] if self.time(start) <= a < self.time(start + DAY)]
            assert bound is not None and ends, f"{name}: the bound holds"
            over = (max(ends) - self.origin) // timedelta(minutes=1)
            self.fault(name, bound.kind, " ".join(keys), start, over)
        for key, found in spells.items():
            own = [fault for fault in self.faults if fault.entities[0] == self.sensors[key].entity]
            for a, b in found:
                assert any(f.start <= a and b <= f.end for f in own), f"{key} is out at {a}"
        return Fortnight(
            self.name,
            list(self.sensors.values()),
            sorted((change for each in series.values() for change in each), key=lambda c: c.at),
            sorted((said for said, _ in self.said), key=lambda said: said.at),
            sorted(self.faults, key=lambda fault: fault.start),
            sorted((self.why(*asked) for asked in self.asked), key=lambda why: why.at),
        )
