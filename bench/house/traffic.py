"""The stream of a household's commands, and fresh ones to test with."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from random import Random

from harness.cases import seeded, shuffled
from harness.exchanges import Exchange
from house import protocol
from house.commands import Command, fill
from house.language import Device, Language
from house.wordings import Wording

STREAM_START, TEST_START = datetime(2026, 3, 5, 7), datetime(2027, 3, 5, 7)


@dataclass(frozen=True)
class Spoken:
    command: Command
    exchange: Exchange


class Household:
    def __init__(
        self, wordings: Sequence[Wording], language: Language, seed: int, length: int
    ) -> None:
        self.language, self.seed = language, seed
        self._ranked = shuffled(wordings, self.rng("ranks"))
        self._zipf = list(accumulate(1 / rank for rank in range(1, len(wordings) + 1)))
        self._tools = protocol.tools(wordings)
        self._midway = length // 2
        self._meanings: dict[tuple[str, str], object] = {}
        rng, assistant = self.rng("stream"), self.assistant("stream", STREAM_START)
        self.stream = [self._speak(self.devices(n), assistant, rng) for n in range(length)]

    def rng(self, purpose: str) -> Random:
        return seeded(self.seed, self.language.code, purpose)

    def assistant(self, purpose: str, start: datetime = TEST_START) -> protocol.Assistant:
        return protocol.Assistant(self.language, self._tools, start, self.rng(f"{purpose} clock"))

    def devices(self, after: int) -> list[Device]:
        return [*self.language.devices, *([self.language.added] if after >= self._midway else [])]

    def fresh(self, after: int, count: int) -> list[Spoken]:
        """What might be said next, in the house as it is by then."""
        rng, assistant = self.rng("fresh"), self.assistant("fresh")
        return [self._speak(self.devices(after), assistant, rng) for _ in range(count)]

    def for_added_device(self, count: int) -> list[Spoken]:
        added, rng, assistant = self.language.added, self.rng("added"), self.assistant("added")
        ranks = [
            rank
            for rank, wording in enumerate(self._ranked)
            if wording.group == added.group and "name" in wording.holes
        ]
        drawn = rng.choices(ranks, [1 / (rank + 1) for rank in ranks], k=count)
        commands = [fill(self._ranked[rank], self.language, [added], rng) for rank in drawn]
        return [Spoken(c, assistant.request(c, self.devices(self._midway))) for c in commands]

    def with_follow_ups(self, spoken: Sequence[Spoken], purpose: str) -> list[Exchange]:
        """Each command, and then the request with its result."""
        assistant = self.assistant(purpose)
        return [
            exchange
            for one in spoken
            for exchange in (
                one.exchange,
                assistant.follow_up(one.exchange, one.command.tool, one.command.arguments),
            )
        ]

    def _speak(self, devices: list[Device], assistant: protocol.Assistant, rng: Random) -> Spoken:
        while True:
            (wording,) = rng.choices(self._ranked, cum_weights=self._zipf)
            command = fill(wording, self.language, devices, rng)
            # Should two wordings give one sentence, it keeps its first meaning.
            call = command.tool, command.arguments
            if self._meanings.setdefault((command.sentence.lower(), command.room), call) == call:
                return Spoken(command, assistant.request(command, devices))
