"""Plays a household's days through Home Assistant, habitus and the scripted model."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from assist.home import Home
from assist.house import House, running_house
from assist.model import Model, in_background, serving
from assist.scoring import Heard, faults
from assist.speech import FOLLOW_UP, Utterance
from assist.tap import Tap
from harness.cases import seeded
from harness.driver import Habitus
from harness.processes import wait_until_quiet
from harness.server import Server

FIRST_DAY = datetime(2026, 3, 2, 12)
# A little over a day, so that no reply of yesterday is young enough to be repeated.
DAY = timedelta(days=1, minutes=1)
CATCH_UP_EVERY = 5


class Life:
    def __init__(self, home: Home, mind: Habitus, house: House, tap: Tap, seed: int) -> None:
        self.house, self.tap = house, tap
        self.heard: list[Heard] = []
        self._home, self._mind, self._seed = home, mind, seed
        self._conversation: list[Utterance] = []
        self._days = self._calls_counted = 0

    @contextmanager
    def server(self) -> Iterator[Server]:
        """Its clock is set when it starts, so it starts anew each day."""
        self._mind.stop_clock(f"{FIRST_DAY + self._days * DAY:%Y-%m-%dT%H:%M}+00:00")
        with self._mind.server(None) as server:
            self.tap.habitus = server.url
            yield server

    def day(
        self, said: Sequence[Utterance], *, matcher: bool = False, catch_up: int = CATCH_UP_EVERY
    ) -> list[Heard]:
        start, rng = len(self.heard), seeded(self._seed, "house", str(self._days))
        with self.server() as server:
            for count, utterance in enumerate(said, 1):
                if not utterance.continues:
                    self.house.let_time_pass(rng)
                    self._conversation.clear()
                if utterance.kind != FOLLOW_UP or self._went_as_meant():
                    self._say(utterance, matcher)
                if count % catch_up == 0 or count == len(said):
                    wait_until_quiet(server.pid)
                self._count_calls()
        self._mind.dream("deep", model=True)
        self._count_calls()
        self._days += 1
        return self.heard[start:]

    def _went_as_meant(self) -> bool:
        """Otherwise nobody could say what "it" is."""
        last = self.heard[-1]
        return set(last.worked) == self._home.effects(last.utterance.actions)

    def _say(self, utterance: Utterance, matcher: bool) -> None:
        self.tap.model.expect(utterance, self._conversation)
        self._conversation.append(utterance)
        self.tap.exchanges = []
        worked = self.house.hear(utterance, matcher=matcher)
        heard = Heard(self._days, utterance, self.tap.exchanges, worked, self.house.readings())
        heard.faults.extend(faults(self._home, heard, self.heard))
        self.heard.append(heard)

    def _count_calls(self) -> None:
        new = self.tap.model.calls[self._calls_counted :]
        self.heard[-1].calls.extend(new)
        self._calls_counted += len(new)


@contextmanager
def living(home: Home, mind: Habitus, seed: int) -> Iterator[Life]:
    model = Model(home, seed)
    tap = Tap(model)
    with serving(model) as backend, in_background(tap) as url, running_house(home) as house:
        mind.configure("backend", url=backend)
        life = Life(home, mind, house, tap, seed)
        with life.server():
            house.connect(url)
        yield life
