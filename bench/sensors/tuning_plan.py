"""Builds a fortnight minute by minute. Day 0 is a Monday."""

import math
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from harness.cases import seeded
from sensors.world import Change, Fault, Fortnight, Said, Sensor, Why

HOUR, DAY = 60, 1440
DAYS = range(14)
WEEKDAYS = [day for day in DAYS if day % 7 < 5]
WEEKENDS = [day for day in DAYS if day % 7 >= 5]
MINUTES = range(len(DAYS) * DAY)

# How long after a fault a notification is still of use.
GRACE = 3 * HOUR
BLIPS = 14
UNAVAILABLE = "unavailable"


def at(day: int, time: str) -> int:
    hours, minutes = time.split(":")
    return day * DAY + int(hours) * HOUR + int(minutes)


def span(day: int, time: str, hours: float) -> set[int]:
    return set(range(at(day, time), at(day, time) + round(hours * HOUR)))


def wave(minute: int, peak_hour: float) -> float:
    """From -1 to 1, once a day."""
    return math.cos(2 * math.pi * (minute - peak_hour * HOUR) / DAY)


def follow(target: Callable[[int], float], lag: float) -> list[float]:
    """Covers two thirds of the way to the target in `lag` minutes."""
    value, values = target(0), []
    for minute in MINUTES:
        value += (target(minute) - value) / lag
        values.append(value)
    return values


def total(rate: Callable[[int], float], start: float | None = None) -> list[float]:
    """Sums an amount a minute. With no `start`, from 0 at each midnight."""
    value, values = start or 0.0, []
    for minute in MINUTES:
        if start is None and minute % DAY == 0:
            value = 0
        value += rate(minute)
        values.append(value)
    return values


def _runs(minutes: Iterable[int], gap: int) -> list[range]:
    runs: list[range] = []
    for minute in minutes:
        first = runs.pop().start if runs and minute - runs[-1].stop <= gap else minute
        runs.append(range(first, minute + 1))
    return runs


class _Limit(NamedTuple):
    kind: Literal["limit", "goal"]
    sensor: Sensor
    low: float
    high: float
    minutes: int
    breaks: Sequence[str]


class Plan:
    def __init__(self, name: str, start: datetime, seed: int) -> None:
        self._name, self._start = name, start
        self._rng = seeded(seed, "sensors", name)
        self._states: dict[Sensor, list[str]] = {}
        self._stopped: dict[Sensor, set[int]] = {}
        self._limits: list[_Limit] = []
        self._said: list[Said] = []
        self._faults: list[Fault] = []
        self._whys: list[Why] = []

    def daily(
        self, time: str, minutes: tuple[int, int], days: Iterable[int] = DAYS, spread: int = 15
    ) -> set[int]:
        found: set[int] = set()
        for day in days:
            start = at(day, time) + self._rng.randint(-spread, spread)
            found.update(range(start, start + self._rng.randint(*minutes)))
        return found

    def now_and_then(self, during: Container[int], every: int, longest: int) -> set[int]:
        """Short spells, `every` minutes apart on average."""
        rng, found = self._rng, set[int]()
        for minute in MINUTES:
            if minute in during and rng.random() < 1 / every:
                found.update(range(minute, minute + rng.randint(1, longest)))
        return found

    def drift(self, size: float) -> list[float]:
        """Wanders within `size` of 0, over days."""
        points = [self._rng.uniform(-size, size) for _ in range(len(DAYS) + 1)]
        return [
            points[m // DAY] + (points[m // DAY + 1] - points[m // DAY]) * (m % DAY) / DAY
            for m in MINUTES
        ]

    def states(self, sensor: Sensor, usual: str, others: Mapping[str, Container[int]]) -> None:
        """Where two of `others` hold, the first does."""
        self._states[sensor] = [
            next((state for state, held in others.items() if minute in held), usual)
            for minute in MINUTES
        ]

    def binary(self, sensor: Sensor, on: Container[int]) -> None:
        self.states(sensor, "off", {"on": on})

    def readings(
        self, sensor: Sensor, values: Sequence[float], every: int, noise: float, digits: int
    ) -> None:
        phase, states = self._rng.randrange(every), list[str]()
        for minute, value in enumerate(values):
            if states and minute % every != phase:
                states.append(states[-1])
            else:
                # Adding 0 turns -0.0 into 0.0.
                read = round(value + self._rng.gauss(0, noise), digits) + 0
                states.append(f"{read:.{digits}f}")
        self._states[sensor] = states

    def say(self, day: int, time: str, text: str) -> None:
        self._said.append(Said(self._time(at(day, time)), text))

    def know(self, *facts: str, kind: Literal["fact", "goal"] = "fact") -> None:
        """Said on the first morning."""
        for fact in facts:
            self._said.append(Said(self._time(at(0, "07:00") + len(self._said)), fact, kind))

    def limit(
        self,
        text: str,
        sensor: Sensor,
        breaks: Sequence[str],
        *,
        low: float = -math.inf,
        high: float = math.inf,
        minutes: int = 0,
        kind: Literal["limit", "goal"] = "limit",
    ) -> None:
        """Each break in the readings that lasts `minutes` is a fault, and `breaks` names them."""
        self.know(text, kind="goal" if kind == "goal" else "fact")
        self._limits.append(_Limit(kind, sensor, low, high, minutes, breaks))

    def fault(
        self,
        name: str,
        kind: Literal["limit", "goal", "lasting", "battery", "silent", "alarm"],
        sensor: Sensor,
        during: Iterable[int],
    ) -> None:
        minutes = sorted(during)
        start, end = self._time(minutes[0]), self._time(minutes[-1] + GRACE)
        self._faults.append(Fault(name, kind, [sensor.entity], start, end))

    def goes_unavailable(self, sensor: Sensor, during: set[int]) -> None:
        self._blank(sensor, during)
        self.fault(f"{sensor.name} is unavailable", "silent", sensor, during)

    def stops(self, sensor: Sensor, during: set[int]) -> None:
        self._stopped[sensor] = during
        self.fault(f"{sensor.name} stops reporting", "silent", sensor, during)

    def why(self, day: int, time: str, question: str, cause: str | None, *wrong: str) -> None:
        self._whys.append(Why(self._time(at(day, time)), question, [cause] if cause else [], wrong))

    def finish(self, restart: int) -> Fortnight:
        for limit in self._limits:
            self._find_breaks(limit)
        for _ in range(BLIPS):
            start = self._rng.choice(MINUTES)
            blip = range(start, start + self._rng.randint(1, 4))
            self._blank(self._rng.choice(list(self._states)), blip)
        for sensor in self._states:
            self._blank(sensor, (restart, restart + 1))
        changes = [change for sensor in self._states for change in self._changes(sensor)]
        return Fortnight(
            self._name,
            list(self._states),
            sorted(changes, key=lambda change: change.at),
            sorted(self._said, key=lambda said: said.at),
            sorted(self._faults, key=lambda fault: fault.start),
            sorted(self._whys, key=lambda why: why.at),
        )

    def _time(self, minute: int) -> datetime:
        return self._start + timedelta(minutes=minute)

    def _blank(self, sensor: Sensor, during: Iterable[int]) -> None:
        for minute in during:
            if minute in MINUTES:
                self._states[sensor][minute] = UNAVAILABLE

    def _find_breaks(self, limit: _Limit) -> None:
        outside = (
            minute
            for minute, state in enumerate(self._states[limit.sensor])
            if state != UNAVAILABLE and not limit.low <= float(state) <= limit.high
        )
        long = (m for run in _runs(outside, 0) if len(run) >= limit.minutes for m in run)
        breaks = _runs(long, GRACE)
        if len(breaks) != len(limit.breaks):
            times = ", ".join(f"{self._time(run.start):%d %H:%M}" for run in breaks)
            raise ValueError(f"{limit.sensor.name} breaks its limit on {times}: {limit.breaks}")
        for name, run in zip(limit.breaks, breaks, strict=True):
            self.fault(f"{limit.sensor.name}: {name}", limit.kind, limit.sensor, run)

    def _changes(self, sensor: Sensor) -> list[Change]:
        changes: list[Change] = []
        stopped = self._stopped.get(sensor, set())
        for minute, state in enumerate(self._states[sensor]):
            if minute not in stopped and (not changes or state != changes[-1].state):
                time = self._time(minute) + timedelta(seconds=self._rng.randrange(60))
                changes.append(Change(time, sensor.entity, state))
        return changes
