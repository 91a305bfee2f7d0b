"""Real models' logged traffic through `habitus serve`, with the logged replies as the backend."""

import sys
import time
from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from harness.cases import seeded, shuffled
from harness.driver import fresh_mind
from harness.logs import SUFFIX, Logged, means_the_same, read_log
from harness.options import common_options, fraction, positive
from harness.playing import SAVING_HEADER, Played, Turn, play, scores
from harness.processes import COST_HEADER
from harness.report import print_table, share
from harness.stream_report import SERVER_MAX_ERROR

LABEL_LOG = "banking77-deepseek"
HEADER = ("Log", "Order", "System", *SAVING_HEADER, "Unlike the log", *COST_HEADER)
LAYOUT_LOG = "invoices-deepseek"
HELD_OUT = ("email-03", "email-07", "email-11", "layout-01", "layout-07", "layout-11")
HELD_OUT_HEADER = ("Order", "Requests", "Answered locally", "Unlike the log (of requests)")


def in_order(log: Sequence[Logged], order: int, seed: int) -> list[Logged]:
    return list(log) if order == 1 else shuffled(log, seeded(seed, "order", str(order)))


def held_out_last(log: Sequence[Logged], layouts: Collection[str]) -> list[Logged]:
    """Both parts keep their order."""
    return sorted(log, key=lambda row: row.layout in layouts)


def _unlike(log: Sequence[Logged], played: Played) -> list[tuple[Logged, str]]:
    answers = ((log[at], played.outcomes[at].answer) for at in played.local)
    return [(row, answer) for row, answer in answers if not means_the_same(answer, row.reply)]


def held_out_scores(
    log: Sequence[Logged], played: Played, layouts: Collection[str]
) -> list[object]:
    requests = sum(row.layout in layouts for row in log)
    local = sum(log[at].layout in layouts for at in played.local)
    unlike = sum(row.layout in layouts for row, _ in _unlike(log, played))
    return [requests, share(local, requests), share(unlike, requests)]


def _held_out(name: str, options: Namespace) -> Collection[str]:
    if name != LAYOUT_LOG or options.held_out_layouts is None:
        return ()
    return options.held_out_layouts or HELD_OUT


def _scored(
    names: Sequence[object], log: Sequence[Logged], played: Played, options: Namespace
) -> list[object]:
    unlike = _unlike(log, played)
    if options.verbose:
        # Whoever tunes must not see the held-out layouts.
        hidden = _held_out(str(names[0]), options)
        listed = [
            [row.request["messages"][-1]["content"], row.reply, answer]
            for row, answer in unlike
            if row.layout not in hidden
        ]
        title = f"{', '.join(map(str, names))}: unlike the log"
        print_table(title, ["Request", "Logged", "Answer"], listed)
    return [*names, *scores(played, len(unlike))]


def _habitus(
    name: str, logs: Sequence[list[Logged]], options: Namespace, held_out_rows: list[list[object]]
) -> Iterator[list[object]]:
    model = {"model": options.model} if options.model else {}
    for order, log in enumerate(logs, 1):
        turns = [Turn(row.request | model, row.reply) for row in log]
        with fresh_mind(options.binary, options.max_error) as mind:
            rounds = options.rounds if options.dreams else None
            played, cost = play(mind, turns, dream_rounds=rounds)
        if layouts := _held_out(name, options):
            held_out_rows.append([order, *held_out_scores(log, played, layouts)])
        yield _scored((name, order, "habitus"), log, played, options) + cost.cells()


def _peers(logs: Sequence[list[Logged]], options: Namespace) -> Iterator[list[object]]:
    try:
        from harness.label_peers import Peers
    except ImportError as error:
        raise SystemExit(f"{error}; install bench/requirements-label-peers.txt") from error
    max_error = SERVER_MAX_ERROR if options.max_error is None else options.max_error
    peers = Peers(logs[0], max_error, options.rounds, trees=options.tracer_trees)
    for peer in Peers.NAMES:
        for order, log in enumerate(logs, 1):
            started = time.perf_counter()
            played = peers.play(peer, log)
            row = _scored((LABEL_LOG, order, peer), log, played, options)
            yield [*row, "", "", f"{time.perf_counter() - started:.0f}"]


def _rows(
    files: Sequence[Path], options: Namespace, held_out_rows: list[list[object]]
) -> Iterator[list[object]]:
    for file in files:
        name, log = file.name.removesuffix(SUFFIX), read_log(file)[: options.requests]
        logs = [in_order(log, order, options.seed) for order in range(1, options.orders + 1)]
        logs = [held_out_last(own, _held_out(name, options)) for own in logs]
        if name == LABEL_LOG and (options.peers or options.peers_only):
            yield from _peers(logs, options)
        if not options.peers_only:
            yield from _habitus(name, logs, options, held_out_rows)


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help=f"holds traffic/NAME{SUFFIX}")
    add("--logs", nargs="+", metavar="NAME", help="default: all")
    add("--requests", type=positive, help="only the first N of each log")
    add("--orders", type=positive, default=1, metavar="N", help="the log, then N - 1 shuffles")
    add("--max-error", type=fraction, help="default: habitus's own")
    add("--model", help="name this model in every request, which hides a change of model")
    add("--dreams", action="store_true", help="run `dream` beside the server, and never wait")
    description = "--dreams and TRACER refit at each growth by one part in N; default: 4"
    add("--rounds", type=positive, default=4, metavar="N", help=description)
    add("--peers", action="store_true", help=f"also play {LABEL_LOG} to Jevstiller and TRACER")
    add("--peers-only", action="store_true", help="the same, without habitus")
    add("--tracer-trees", action="store_true", help="TRACER also tries its trees, which is slow")
    description = f"play these of {LAYOUT_LOG} last, and score them; default: {' '.join(HELD_OUT)}"
    add("--held-out-layouts", nargs="*", metavar="NAME", help=description)
    options = parser.parse_args()
    folder = options.data / "traffic"
    files = [folder / f"{name}{SUFFIX}" for name in options.logs or []]
    files = files or sorted(folder.glob(f"*{SUFFIX}"))
    if not files or not all(file.is_file() for file in files):
        raise SystemExit(f"{folder} lacks the logs")
    if (options.peers or options.peers_only) and folder / f"{LABEL_LOG}{SUFFIX}" not in files:
        parser.error(f"the peers play only {LABEL_LOG}")
    if layouts := _held_out(LAYOUT_LOG, options):
        if (file := folder / f"{LAYOUT_LOG}{SUFFIX}") not in files or options.peers_only:
            parser.error(f"--held-out-layouts needs habitus to play {LAYOUT_LOG}")
        if unknown := set(layouts) - {row.layout for row in read_log(file)}:
            parser.error(f"{LAYOUT_LOG} has no layout {', '.join(sorted(unknown))}")
    rows = []
    held_out_rows: list[list[object]] = []
    for row in _rows(files, options, held_out_rows):
        # A whole run is long, so show each row as it comes.
        print(*row, sep=" | ", file=sys.stderr)
        rows.append(row)
    print_table("Real traffic", HEADER, rows)
    if held_out_rows:
        print_table(f"Held-out layouts: {', '.join(layouts)}", HELD_OUT_HEADER, held_out_rows)


if __name__ == "__main__":
    main()
