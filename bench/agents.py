"""Agents' tool loops through `habitus serve`, with no feedback and no approval."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import TextIO

from harness.cases import seeded
from harness.chat import Json
from harness.client import Client
from harness.driver import Habitus, fresh_mind
from harness.exchanges import call_keys, parsed_calls
from harness.logs import request_key
from harness.options import common_options, fraction, not_negative, positive
from harness.playing import BURST
from harness.processes import wait_until_quiet
from harness.relay import Relay, relay
from harness.report import percentile, print_table
from loops import model
from loops.dialogue import Dialogue, is_right
from loops.long import stocktaker
from loops.scoring import HEADER, Run, Taken
from loops.steps import FOLLOWING, Agent

TIMING = "timing"
HISTORY_TURNS = 50
# The lengths of the loops that the timed mind learns from, and how many of each it gets.
LESSONS = ((stocktaker(0, 12), 150), (stocktaker(HISTORY_TURNS, HISTORY_TURNS + 10), 5))


def load_agents(name: str) -> Sequence[Agent]:
    agents: Sequence[Agent] = import_module(f"loops.{name}").AGENTS
    return agents


@contextmanager
def _server(name: str, options: Namespace) -> Iterator[Relay]:
    with fresh_mind(options.binary) as temporary:
        mind = Habitus(options.binary, options.keep / name) if options.keep else temporary
        with relay(mind, request_key) as server:
            yield server


def run(server: Relay, agent: Agent, count: int, options: Namespace, dump: TextIO | None) -> Run:
    taken: list[Taken] = []
    early_own_calls = 0
    for number in range(count):
        purpose, late = (agent.name, str(count), str(number)), number >= count - count // 5
        dialogue = Dialogue(agent, seeded(options.seed, *purpose))
        for at, (request, step) in enumerate(dialogue):
            noise = seeded(options.seed, *purpose, str(at))
            right = model.spelled(step, noise)
            draw = partial(model.reply, step, noise, options.slips)
            given = server.ask(request, draw(), partial(draw, again=True))
            taken.append(Taken(step, given, late))
            dialogue.take(step, given.message if is_right(given.message, step) else right)
            if dump:
                place = {"agent": agent.name, "conversation": number}
                print(json.dumps(place | _dumped(taken[-1], request, right)), file=dump)
            if len(taken) % BURST == 0:
                wait_until_quiet(server.process.pid)
        if not late:
            early_own_calls = server.own_calls()
    wait_until_quiet(server.process.pid)
    return Run(taken, server.own_calls(), server.own_calls() - early_own_calls)


def _dumped(taken: Taken, request: Json, right: Json) -> Json:
    return {
        "kind": taken.step.kind,
        "follows": taken.step.follows,
        "local": taken.given.without_backend,
        "wrong": taken.wrong,
        "x-habitus-path": taken.given.path,
        "x-habitus-id": taken.given.id,
        "right": right,
        "given": taken.given.message,
        "request": request,
    }


def long_history(seed: int, number: int) -> tuple[Json, Json]:
    """A request after `HISTORY_TURNS` calls and their results, and its right reply."""
    rng = seeded(seed, TIMING, str(number))
    dialogue = Dialogue(LESSONS[-1][0], rng)
    for at, (request, step) in enumerate(dialogue):
        reply = model.spelled(step, rng)
        if at == HISTORY_TURNS:
            return request, reply
        dialogue.take(step, reply)
    raise ValueError("the loop is too short")


def time_steps(options: Namespace, dump: TextIO | None) -> None:
    local: list[float] = []
    forwarded: list[float] = []
    health, wrong = [], 0
    with _server(TIMING, options) as server:
        for agent, count in LESSONS:
            run(server, agent, count, options, dump)
        with Client(server.process.url) as client:
            for number in range(options.timed):
                request, right = long_history(options.seed, number)
                server.expect(request, right)
                message, alone, millis = client.complete(request)
                (local if alone else forwarded).append(millis)
                wrong += call_keys(parsed_calls(message)) != call_keys(parsed_calls(right))
                health.append(client.time_health())
    groups = {"A step without the model": local, "A step by the backend": forwarded}
    rows = ([name, *_times(times)] for name, times in (groups | {"`/health`": health}).items())
    title = f"Steps with {HISTORY_TURNS} turns of history: {wrong} wrong"
    print_table(title, ["Request", "Count", "Median ms", "p99 ms"], rows)


def _times(millis: Sequence[float]) -> list[object]:
    if not millis:
        return [0, "-", "-"]
    return [len(millis), f"{median(millis):.2f}", f"{percentile(millis, 99):.2f}"]


def _print_runs(runs: Sequence[tuple[Agent, Run]], *, verbose: bool) -> None:
    rows = ([agent.name, *one.cells(agent.changing)] for agent, one in runs)
    print_table("Agents", ["Agent", *HEADER], rows)
    kinds = ([agent.name, *map(one.answered, FOLLOWING)] for agent, one in runs)
    print_table("The last fifth by kind", ["Agent", *map(str.capitalize, FOLLOWING)], kinds)
    wrong = [
        [
            agent.name,
            t.given.id,
            t.step.kind,
            t.step.text or [c.parsed for c in t.step.calls],
            t.given.answer,
        ]
        for agent, one in runs
        for t in one.taken
        if t.wrong
    ]
    if verbose and wrong:
        print_table("Wrong answers", ["Agent", "Id", "Kind", "Expected", "Answer"], wrong)


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--agents", choices=("tuning", "frozen"), default="tuning", help="default: tuning")
    add("--only", nargs="+", metavar="NAME", help=f"these agents, or `{TIMING}`; default: all")
    add("--conversations", type=positive, default=500, metavar="N", help="default: 500")
    add("--slips", type=fraction, default=0.0, help="the share of wrong replies; default: 0")
    add("--timed", type=not_negative, default=300, metavar="N", help="steps to time; default: 300")
    add("--dump", type=Path, metavar="FILE", help="write each exchange as a line of JSON")
    add("--keep", type=Path, metavar="DIR", help="keep each mind in DIR/NAME/home")
    options = parser.parse_args()
    agents = load_agents(options.agents)
    known = [*(agent.name for agent in agents), TIMING]
    names = options.only or known
    if not set(names) <= set(known):
        parser.error(f"--only takes {', '.join(known)}")
    if options.keep and any((options.keep / name).exists() for name in names):
        parser.error(f"{options.keep} holds a mind from an earlier run")
    with options.dump.open("w", encoding="utf-8") if options.dump else nullcontext() as dump:
        runs = []
        for agent in (agent for agent in agents if agent.name in names):
            with _server(agent.name, options) as server:
                runs.append((agent, run(server, agent, options.conversations, options, dump)))
            print(agent.name, *runs[-1][1].cells(agent.changing), sep=" | ", file=sys.stderr)
        if runs:
            _print_runs(runs, verbose=options.verbose)
        if TIMING in names and options.timed:
            time_steps(options, dump)


if __name__ == "__main__":
    main()
