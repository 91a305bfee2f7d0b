"""Real models' logged traffic through `habitus serve`, with the logged replies as the backend."""

import time
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from harness.driver import fresh_mind
from harness.logs import Logged, means_the_same, read_log, request_key
from harness.options import common_options, fraction, positive
from harness.relay import Relayed, relay
from harness.report import print_table, share

SUFFIX = ".jsonl.gz"
HEADER = (
    "Log", "Requests", "Answered locally", "Own calls", "Net calls saved", "Last fifth answered",
    "First local answer", "Unlike the log", "Seconds",
)  # fmt: skip


def scores(log: Sequence[Logged], outcomes: Sequence[Relayed], own_calls: int) -> list[object]:
    local = [at for at, outcome in enumerate(outcomes) if outcome.without_backend]
    last_fifth = len(log) // 5
    unlike = sum(not means_the_same(outcomes[at].answer, log[at].reply) for at in local)
    return [
        len(log),
        len(local),
        own_calls,
        share(len(local) - own_calls, len(log)),
        share(sum(at >= len(log) - last_fifth for at in local), last_fifth),
        local[0] + 1 if local else "never",
        share(unlike, len(local)),
    ]


def _replay(file: Path, options: Namespace) -> list[object]:
    log, started, outcomes = read_log(file)[: options.requests], time.perf_counter(), []
    with (
        fresh_mind(options.binary, options.max_error) as mind,
        relay(mind, request_key) as server,
    ):
        learns_at = 50
        for count, row in enumerate(log, 1):
            request = row.request | ({"model": options.model} if options.model else {})
            outcomes.append(server.ask(request, row.reply))
            # The server learns in the background, and an instant backend would outrun it.
            if count == learns_at and count < len(log):
                mind.finish_learning()
                learns_at += max(50, count // options.rounds)
        own_calls = server.own_calls()
    if options.verbose:
        unlike = (
            [row.request["messages"][-1]["content"], row.reply, outcome.answer]
            for row, outcome in zip(log, outcomes, strict=True)
            if outcome.without_backend and not means_the_same(outcome.answer, row.reply)
        )
        print_table(f"{file.name}: unlike the log", ["Request", "Logged", "Answer"], unlike)
    seconds = f"{time.perf_counter() - started:.0f}"
    return [file.name.removesuffix(SUFFIX), *scores(log, outcomes, own_calls), seconds]


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help=f"holds traffic/NAME{SUFFIX}")
    add("--logs", nargs="+", metavar="NAME", help="default: all")
    add("--requests", type=positive, help="only the first N of each log")
    add("--max-error", type=fraction, help="default: habitus's own")
    add("--model", help="name this model in every request, which hides a change of model")
    description = "learning catches up each time the log has grown by one part in N; default: 4"
    add("--rounds", type=positive, default=4, metavar="N", help=description)
    options = parser.parse_args()
    folder = options.data / "traffic"
    files = [folder / f"{name}{SUFFIX}" for name in options.logs or []]
    files = files or sorted(folder.glob(f"*{SUFFIX}"))
    if not files or not all(file.is_file() for file in files):
        raise SystemExit(f"{folder} lacks the logs")
    print_table("Real traffic", HEADER, [_replay(file, options) for file in files])


if __name__ == "__main__":
    main()
