"""Plays requests through `habitus serve` with no feedback, and counts what was saved."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.chat import Json
from harness.driver import Habitus
from harness.logs import request_key
from harness.processes import Cost, cpu_seconds, wait_until_quiet
from harness.relay import Again, Relayed, relay
from harness.report import share

BURST = 50
# The last column, of answers that differ, is named by each benchmark.
SAVING_HEADER = (
    "Requests", "Answered locally", "Own calls", "Net calls saved", "Last fifth answered",
    "Last fifth net", "First local answer",
)  # fmt: skip


class Turn(NamedTuple):
    request: Json
    reply: Json
    again: Again | None = None


@dataclass(frozen=True)
class Played:
    outcomes: Sequence[Relayed]
    own_calls: Sequence[int]
    """The total so far, after each request."""

    @property
    def local(self) -> list[int]:
        return [at for at, outcome in enumerate(self.outcomes) if outcome.without_backend]

    @property
    def last_fifth(self) -> range:
        return range(len(self.outcomes) - len(self.outcomes) // 5, len(self.outcomes))


def scores(played: Played, unlike: int) -> list[object]:
    local, late, own_calls = played.local, played.last_fifth, played.own_calls[-1]
    late_local = sum(at in late for at in local)
    late_own_calls = own_calls - played.own_calls[late.start - 1]
    return [
        len(played.outcomes),
        len(local),
        own_calls,
        share(len(local) - own_calls, len(played.outcomes)),
        share(late_local, len(late)),
        share(late_local - late_own_calls, len(late)),
        local[0] + 1 if local else "never",
        share(unlike, len(local)),
    ]


def play(
    mind: Habitus,
    turns: Sequence[Turn],
    *,
    headers: Mapping[str, str] | None = None,
    dream_rounds: int | None = None,
) -> tuple[Played, Cost]:
    """The server learns in the background, and an instant backend would outrun it.

    So the client waits for it after each burst. With `dream_rounds`, a second process instead
    dreams each time the requests have grown by one part in that many.
    """
    started, outcomes, own_calls, dreams_at = time.perf_counter(), [], [], BURST
    with relay(mind, request_key) as server:
        server.headers, pid = headers or {}, server.process.pid
        for count, turn in enumerate(turns, 1):
            outcomes.append(server.ask(*turn))
            if count == len(turns) or (dream_rounds is None and count % BURST == 0):
                wait_until_quiet(pid)
            elif dream_rounds is not None and count == dreams_at:
                mind.finish_learning()
                dreams_at += max(BURST, count // dream_rounds)
            own_calls.append(server.own_calls())
        seconds = time.perf_counter() - started
        cost = Cost(cpu_seconds(pid), server.process.megabytes("VmHWM"), seconds)
    return Played(outcomes, own_calls), cost
