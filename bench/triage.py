"""Long tickets through `habitus serve` with no feedback: coverage at each error ceiling."""

import json
import time
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from harness.cases import read_cases, save_lines, seeded
from harness.chat import Json
from harness.driver import fresh_mind
from harness.exchanges import saying
from harness.options import common_options, fraction, positive
from harness.relay import Relayed, relay
from harness.report import print_table, share
from harness.scoring import same_answer
from problems.tickets import Ticket, noisy, tickets
from problems.triage_prompts import SHAPES

SHOTS = 4
CEILINGS = (0.01, 0.02, 0.05, 0.1)
HEADER = (
    "Ceiling", "First answer", "Late requests answered", "Unlike the backend", "Unlike the truth",
    "Answered, if decided in the last third", "Seconds",
)  # fmt: skip


@dataclass(frozen=True)
class Item:
    ticket: Ticket
    reply: str
    again: str
    """What the backend says to a second call. Its noise is drawn afresh."""

    @property
    def truth(self) -> str:
        return json.dumps(self.ticket.truth)


def workload(options: Namespace) -> tuple[list[Ticket], list[Item]]:
    """The prompt's examples, and the stream."""
    sentences = read_cases(options.data / "banking77" / "train.jsonl")
    drawn, rng = tickets(sentences, seeded(options.seed, "tickets")), seeded(options.seed, "noise")
    examples = list(islice(drawn, SHOTS))
    return examples, [
        Item(ticket, *(json.dumps(noisy(ticket, options.noise, rng)) for _ in range(2)))
        for ticket in islice(drawn, options.requests)
    ]


def scores(items: Sequence[Item], outcomes: Sequence[Relayed]) -> list[object]:
    pairs = list(zip(items, outcomes, strict=True))
    answered = [(item, outcome.answer) for item, outcome in pairs if outcome.without_backend]
    at_end = [outcome.without_backend for item, outcome in pairs if item.ticket.position > 2 / 3]
    return [
        share(len(answered), len(pairs)),
        share(sum(not same_answer(said, item.reply) for item, said in answered), len(answered)),
        share(sum(not same_answer(said, item.truth) for item, said in answered), len(answered)),
        share(sum(at_end), len(at_end)),
    ]


def _run(
    requests: Sequence[Json], items: Sequence[Item], ceiling: float, options: Namespace
) -> list[object]:
    started, outcomes = time.perf_counter(), []
    with (
        fresh_mind(options.binary, ceiling) as mind,
        relay(mind, lambda request: request["messages"][-1]["content"]) as server,
    ):
        for count, (request, item) in enumerate(zip(requests, items, strict=True), 1):
            outcomes.append(server.ask(request, saying(item.reply), saying(item.again)))
            # The server learns in the background, and this stream would outrun it.
            if count % options.dream_every == 0 and count < len(items):
                mind.finish_learning()
    late, late_outcomes = items[-options.late :], outcomes[-options.late :]
    if options.verbose:
        wrong = (
            [item.ticket.text, item.truth, outcome.answer]
            for item, outcome in zip(late, late_outcomes, strict=True)
            if outcome.without_backend and not same_answer(outcome.answer, item.truth)
        )
        print_table(f"Wrong at {ceiling:.0%}", ["Ticket", "Expected", "Answer"], wrong)
    first = next((n for n, outcome in enumerate(outcomes, 1) if outcome.without_backend), "never")
    seconds = time.perf_counter() - started
    return [f"{ceiling:.0%}", first, *scores(late, late_outcomes), f"{seconds:.0f}"]


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help="holds banking77/train.jsonl")
    add("--requests", type=positive, default=2000, help="default: 2000")
    add("--late", type=positive, default=500, help="score the last N; default: 500")
    add("--ceilings", nargs="+", type=fraction, default=CEILINGS, help="default: .01 .02 .05 .1")
    add("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES), help="default: both")
    add("--noise", type=fraction, default=0.05, help="the share of wrong replies; default: 0.05")
    add("--dream-every", type=positive, default=250, help="requests; default: 250")
    options = parser.parse_args()
    examples, items = workload(options)
    late = items[-options.late :]
    itself = share(sum(item.reply != item.again for item in late), len(late))
    truth = share(sum(item.reply != item.truth for item in late), len(late))
    print(f"## {len(items)} tickets, seed {options.seed}\n")
    print(f"Of the last {len(late)}, the backend is wrong on {truth},", end=" ")
    print(f"and differs from its own second reply on {itself}.\n", flush=True)
    for shape in options.shapes:
        requests = [SHAPES[shape](examples, item.ticket) for item in items]
        log = (
            request | {"messages": [*request["messages"], saying(item.reply)]}
            for request, item in zip(requests, items, strict=True)
        )
        save_lines(options.write, f"triage-{shape}", log)
        rows = [_run(requests, items, ceiling, options) for ceiling in options.ceilings]
        print_table(f"Prompt: {shape}", HEADER, rows)


if __name__ == "__main__":
    main()
