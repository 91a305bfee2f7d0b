"""The time that `habitus serve` adds to a backend's reply, and a procedure's answer over HTTP."""

import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median

from harness.backend import Backend, Call, scripted_backend
from harness.cases import Case, distinct, save, seeded
from harness.chat import Chat
from harness.client import Client
from harness.driver import fresh_mind
from harness.options import add_backend_delay, common_options, positive
from harness.report import percentile, print_table
from problems import maths, traffic
from problems.shapes import bare

TAUGHT = 100
WARM_UP = 10
SLOW_CALLS = 8
SLOW_SECONDS = 3
ARRIVAL_SECONDS = 30


@dataclass(frozen=True)
class Timing:
    millis: Sequence[float]
    calls: Counter[Call]
    """What the backend received from habitus meanwhile."""


@contextmanager
def _serving(
    options: Namespace, taught: Sequence[Case], chats: Sequence[Chat], slow: Sequence[Chat] = ()
) -> Iterator[tuple[str, Backend]]:
    script, held = traffic.script(options.seed, [*chats, *slow]), {chat.messages for chat in slow}
    with fresh_mind(options.binary) as mind:
        if taught:
            mind.teach(taught)
        with (
            scripted_backend(script, options.backend_millis, held) as backend,
            mind.serve(backend.url) as url,
        ):
            yield url, backend


def added_time(options: Namespace, taught: Sequence[Case], *, stream: bool) -> Timing:
    # No procedure may answer a look-alike, yet it is near enough to what was taught for recall.
    rng, count = seeded(options.seed, "latency"), WARM_UP + options.requests
    chats = distinct(lambda: traffic.draw_maths_lookalike(rng), count, lambda chat: chat.messages)
    with (
        _serving(options, taught, chats) as (url, backend),
        Client(url) as through,
        Client(backend.url) as straight,
    ):
        for chat in chats[:WARM_UP]:
            through.ask(chat, stream=stream)
            straight.ask(chat, stream=stream)
        before, added = backend.calls(), []
        for turn, chat in enumerate(chats[WARM_UP:]):
            # Take turns to go first: what habitus does after a reply may slow the next request.
            order = (through, straight) if turn % 2 else (straight, through)
            outcomes = {client: client.ask(chat, stream=stream) for client in order}
            if not outcomes[through].without_backend:
                added.append(outcomes[through].millis - outcomes[straight].millis)
        calls = backend.calls() - before
    if not added:
        raise SystemExit("no request went to the backend, so there is nothing to time")
    calls["unchanged"] -= options.requests
    return Timing(added, calls)


def procedure_times(options: Namespace, taught: Sequence[Case]) -> dict[str, list[float]]:
    unseen = maths.unseen(options.seed)
    chats = [Chat(bare(case.input), case.output or "", case.kind) for case in unseen]
    rng = seeded(options.seed, "slow")
    slow = distinct(lambda: traffic.draw_prose(rng), SLOW_CALLS, lambda chat: chat.messages)
    with _serving(options, taught, chats, slow) as (url, backend), Client(url) as client:
        answered = [chat for chat in chats if client.ask(chat).without_backend]
        if not answered:
            raise SystemExit("no procedure answered, so there is nothing to time")
        sample = list(islice(cycle(answered), options.requests))
        idle = _paced_times(client, sample)
        with _in_flight(slow, url, backend):
            busy = _paced_times(client, sample)
    return {"Idle": idle, f"{SLOW_CALLS} slow calls in flight": busy}


def _paced_times(client: Client, chats: Sequence[Chat]) -> list[float]:
    """Spreads the requests over several seconds, to meet whatever the server does meanwhile."""
    times = []
    for chat in chats:
        time.sleep(SLOW_SECONDS / len(chats))
        outcome = client.ask(chat)
        if not outcome.without_backend:
            raise SystemExit(f"a procedure no longer answers {chat.messages[-1].content!r}")
        times.append(outcome.millis)
    return times


@contextmanager
def _in_flight(slow: Sequence[Chat], url: str, backend: Backend) -> Iterator[None]:
    def ask(chat: Chat) -> None:
        with Client(url) as client:
            client.ask(chat)

    with ThreadPoolExecutor(len(slow)) as pool:
        calls = [pool.submit(ask, chat) for chat in slow]
        try:
            for arrived in range(len(slow)):
                if not backend.slow_call_arrived.acquire(timeout=ARRIVAL_SECONDS):
                    raise SystemExit(f"only {arrived} of {len(slow)} calls reached the backend")
            yield
        finally:
            backend.finish_slow_calls.set()
    for call in calls:
        call.result()


def _cells(runs: Sequence[Sequence[float]]) -> list[str]:
    """The median and p99 of each run, as their median and range over the runs."""
    columns = ([median(run) for run in runs], [percentile(run, 99) for run in runs])
    return [f"{median(each):.2f} ms ({min(each):.2f} to {max(each):.2f})" for each in columns]


def _added_row(options: Namespace, taught: Sequence[Case], *, stream: bool) -> list[object]:
    runs = [added_time(options, taught, stream=stream) for _ in range(options.runs)]
    timed = sum(len(run.millis) for run in runs)
    calls = sum((run.calls for run in runs), Counter[Call]())
    return [
        f"{len(taught)} taught" if taught else "Empty",
        "yes" if stream else "no",
        *_cells([run.millis for run in runs]),
        timed,
        calls["amended"],
        calls.total(),
    ]


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("--runs", type=positive, default=3, help="default: 3")
    parser.add_argument("--requests", type=positive, default=300, help="a run; default: 300")
    add_backend_delay(parser)
    options = parser.parse_args()
    taught = maths.taught(options.seed, TAUGHT)
    save(options.write, "latency-teach", taught)
    setting = f"{options.runs} runs of {options.requests} requests, seed {options.seed}"
    print_table(
        f"Time added to a backend's reply, {setting}",
        ["Mind", "Streamed", "Median", "p99", "Timed", "With guidance", "Backend calls"],
        [_added_row(options, lesson, stream=on) for lesson in ([], taught) for on in (False, True)],
    )
    runs = [procedure_times(options, taught) for _ in range(options.runs)]
    print_table(
        f"A procedure's answer over HTTP, {setting}",
        ["Server", "Median", "p99"],
        [[state, *_cells([run[state] for run in runs])] for state in runs[0]],
    )


if __name__ == "__main__":
    main()
