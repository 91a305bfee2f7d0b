"""Requests a second to an instant backend, through each proxy in turn."""

import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from statistics import median

from harness.cases import Case, seeded, shuffled
from harness.chat import Chat
from harness.client import Client
from harness.driver import fresh_mind
from harness.processes import cpu_seconds
from harness.report import print_table
from harness.server import Server
from problems.shapes import bare
from proxying import texts
from proxying.minds import STILL_BUSY, Served, serving, wait_until_idle
from proxying.peers import instant_backend, litellm_proxy, nginx_proxy
from proxying.wrk import CONNECTIONS, Burst, Prompts, burst

TAUGHT = 60
SAMPLED = 50
COUNTS, PRICES = range(1000, 5000), range(11, 1000)
HEAD, TAIL = "What do {} crates cost", " at ${} each?"


@dataclass(frozen=True)
class Run:
    timed: Burst
    responses: int
    failures: int
    """These two count the warm-up too."""
    cpu_micros: float
    idle_after: float
    went_idle: bool

    @property
    def rate(self) -> float:
        return self.timed.responses / self.timed.seconds


def measure(options: Namespace) -> Iterator[str]:
    pool, rng = texts.sentences(options.seed), seeded(options.seed, "rate")
    prose = Prompts(pool[::2], [f" {sentence}" for sentence in pool[1::2]])
    sums = Prompts(shuffled(map(HEAD.format, COUNTS), rng), shuffled(map(TAIL.format, PRICES), rng))
    runs: dict[str, list[Run]] = defaultdict(list)
    with ExitStack() as stack:
        backend = stack.enter_context(instant_backend()).url
        peers = {"nginx": stack.enter_context(nginx_proxy(backend))}
        if options.litellm:
            peers["LiteLLM"] = stack.enter_context(litellm_proxy(options.litellm, backend))
        taught = stack.enter_context(fresh_mind(options.binary))
        taught.teach(list(islice(_orders(options.seed, "taught"), TAUGHT)))
        for _ in range(options.runs):
            for name, peer in peers.items():
                runs[name].append(_run(peer, prose, options.seconds))
            with fresh_mind(options.binary) as mind, serving(mind, backend) as served:
                runs["habitus, forwarding"].append(
                    run := _run(served.server, prose, options.seconds)
                )
                yield from _unrecorded(served, run, "guided")
            with taught.copy() as mind, serving(mind, backend) as served:
                runs["habitus, a method"].append(run := _run(served.server, sums, options.seconds))
                yield from _unrecorded(served, run, "learned")
                yield from _wrong(served.server, options.seed)
    print_table(
        f"{CONNECTIONS} connections, medians of {options.runs} runs of {options.seconds} s",
        ["Through", "A second", "Of nginx's", "Median", "CPU a request", "Idle after"],
        [[name, *_cells(own, runs["nginx"])] for name, own in runs.items()],
    )
    for name, own in runs.items():
        if failures := sum(run.failures for run in own):
            yield f"{failures} requests failed through {name}"
        if not all(run.went_idle for run in own):
            print(f"{name}: {STILL_BUSY}\n")


def _orders(seed: int, purpose: str) -> Iterator[Case]:
    rng = seeded(seed, "orders", purpose)
    while True:
        count, price = rng.choice(COUNTS), rng.choice(PRICES)
        yield Case(HEAD.format(count) + TAIL.format(price), f"${count * price}", "order")


def _run(server: Server, prompts: Prompts, seconds: int) -> Run:
    """The CPU time runs until the server is idle, so work that is put off counts too."""
    # LiteLLM listens before its workers have started.
    wait_until_idle(server)
    warm_up = burst(server.url, prompts, 1)
    wait_until_idle(server)
    before = cpu_seconds(server.pid)
    timed = burst(server.url, prompts, seconds, warm_up.responses + 2 * CONNECTIONS)
    ended = time.perf_counter()
    went_idle = wait_until_idle(server)
    if not timed.responses:
        raise SystemExit(f"{server.url} gave no response in {seconds} s")
    return Run(
        timed,
        warm_up.responses + timed.responses,
        warm_up.failures + timed.failures,
        1e6 * (cpu_seconds(server.pid) - before) / timed.responses,
        time.perf_counter() - ended,
        went_idle,
    )


def _unrecorded(served: Served, run: Run, path: str) -> Iterator[str]:
    """A few more may be recorded: those that were under way when wrk stopped."""
    recorded = served.recorded()
    if recorded[path] < run.responses or recorded[path] < recorded.total():
        yield f"{run.responses} responses should be {path}, and the mind has {dict(recorded)}"


def _wrong(server: Server, seed: int) -> Iterator[str]:
    with Client(server.url) as client:
        for case in islice(_orders(seed, "sampled"), SAMPLED):
            outcome = client.ask(Chat(bare(case.input), case.output or "", case.kind))
            if outcome.wrong or not outcome.without_backend:
                yield f"{case.input!r} got {outcome.answer!r}"


def _cells(runs: Sequence[Run], nginx: Sequence[Run]) -> list[str]:
    rates = [run.rate for run in runs]
    return [
        f"{median(rates):.0f} ({min(rates):.0f} to {max(rates):.0f})",
        f"{median(rate / peer.rate for rate, peer in zip(rates, nginx, strict=True)):.1%}",
        f"{median(run.timed.median_millis for run in runs):.2f} ms",
        f"{median(run.cpu_micros for run in runs):.0f} µs",
        f"{median(run.idle_after for run in runs):.1f} s",
    ]
