"""Text to JSON records with no model: coverage, error and speed, and what teaching costs."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness.cases import Case, save, seeded
from harness.driver import Reply, fresh_mind
from harness.options import add_listings, common_options, fraction, positive
from harness.report import print_declined, print_details, print_table, print_wrong, share
from harness.scoring import tally
from problems import log_lines, records
from problems.orders import orders

LOGS = "logs"
SETS = ("snips", *records.JOBS, LOGS)
TEXTS = ("short", "long")
SIZES = (2500, 5000, 10_000)
COST_ASKED = 300

SCORES = ("Asked", "Answered", "Wrong (of answered)", "Median ms")
HEADER = ("Set", "Taught", "Teach seconds", *SCORES)
COST_HEADER = ("Texts", "Taught", "Teach seconds", "CPU seconds", "Peak MB", *SCORES)


@dataclass(frozen=True)
class Run:
    name: str
    taught: int
    seconds: float
    replies: Sequence[Reply]

    def cells(self) -> list[object]:
        return [self.name, self.taught, f"{self.seconds:.1f}", *scores(self.replies)]


def scores(replies: Sequence[Reply]) -> list[object]:
    counts = tally(replies)
    millis = [reply.micros / 1000 for reply in replies if reply.answer is not None]
    return [
        counts.asked,
        share(counts.answered, counts.asked),
        share(counts.wrong, counts.answered),
        f"{median(millis):.2f}" if millis else "",
    ]


def total(name: str, runs: Sequence[Run]) -> Run:
    replies = [reply for run in runs for reply in run.replies]
    return Run(name, sum(run.taught for run in runs), sum(run.seconds for run in runs), replies)


def _list(name: str, replies: Sequence[Reply], options: Namespace) -> None:
    if options.verbose:
        print_details(name, replies)
    elif options.show_wrong:
        print_wrong(name, replies)
    print_declined(name, replies, options.show_declined)


def _run(name: str, taught: Sequence[Case], asked: Sequence[Case], options: Namespace) -> Run:
    with fresh_mind(options.binary, options.max_error) as mind:
        seconds = mind.teach(taught)
        replies = mind.ask(asked)
    _list(name, replies, options)
    return Run(name, len(taught), seconds, replies)


def _splits(options: Namespace) -> dict[str, tuple[list[Case], list[Case]]]:
    """All are read and saved before any is taught, which may take long."""
    splits = {
        name: records.split(options.data, name, options.set, options.seed)
        for name in options.sets
        if name != LOGS
    }
    if LOGS in options.sets:
        for name, draw in log_lines.load(options.set).items():
            splits[f"{LOGS}-{name}"] = log_lines.split(name, draw, options.seed)
    for name, (taught, asked) in splits.items():
        splits[name] = taught, asked = taught[: options.taught], asked[: options.asked]
        save(options.write, f"{name}-train", taught)
        save(options.write, f"{name}-test", asked)
    return splits


def _set_rows(options: Namespace) -> Iterator[list[object]]:
    runs = []
    for name, (taught, asked) in _splits(options).items():
        runs.append(_run(name, taught, asked, options))
        yield runs[-1].cells()
    if logs := [run for run in runs if run.name.startswith(LOGS)]:
        yield total(f"{LOGS}, in all", logs).cells()


def _cost_row(texts: str, size: int, options: Namespace) -> list[object]:
    name, count = f"cost-{texts}-{size}", options.asked or COST_ASKED
    drawn = list(orders(seeded(options.seed, "orders", texts), count + size, long=texts == "long"))
    asked, taught = drawn[:count], drawn[count:]
    save(options.write, f"{name}-train", taught)
    save(options.write, f"{name}-test", asked)
    with fresh_mind(options.binary, options.max_error) as mind:
        cost = mind.cost_of_teach(taught)
        replies = mind.ask(asked)
    _list(name, replies, options)
    spent = [f"{cost.seconds:.1f}", f"{cost.cpu_seconds:.1f}", f"{cost.peak_megabytes:.0f}"]
    return [texts, size, *spent, *scores(replies)]


def _shown(rows: Iterator[list[object]]) -> list[list[object]]:
    """A whole run is long, so show each row as it comes."""
    kept = []
    for row in rows:
        print(*row, sep=" | ", file=sys.stderr)
        kept.append(row)
    return kept


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help="holds snips/ and jobs/")
    add("--sets", nargs="+", choices=SETS, default=SETS, help="default: all")
    add("--set", choices=("tuning", "frozen"), default="tuning", help="default: tuning")
    add("--taught", type=positive, metavar="N", help="teach only N rows of each set")
    add("--asked", type=positive, metavar="N", help="ask only N rows")
    add("--max-error", type=fraction, help="default: habitus's own")
    add("--cost", action="store_true", help="measure teaching generated orders instead; Linux only")
    description = "rows taught by --cost; default: 2500 5000 10000"
    add("--sizes", nargs="+", type=positive, default=SIZES, metavar="N", help=description)
    add("--texts", nargs="+", choices=TEXTS, default=TEXTS, help="for --cost; default: both")
    add_listings(parser)
    options = parser.parse_args()
    if options.cost:
        rows = (_cost_row(texts, n, options) for texts in options.texts for n in options.sizes)
        print_table(f"The cost of teaching records, seed {options.seed}", COST_HEADER, _shown(rows))
    else:
        title = f"Records, {options.set} set, seed {options.seed}"
        print_table(title, HEADER, _shown(_set_rows(options)))


if __name__ == "__main__":
    main()
