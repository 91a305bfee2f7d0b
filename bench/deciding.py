"""On which requests expansion would run, and how long deciding takes. No model."""

from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness.cases import read_cases, save_lines
from harness.chat import Json
from harness.driver import fresh_mind
from harness.options import common_options
from harness.report import percentile, print_table, share
from puzzles import data

CLINC = {"tuning": "clinc150/train.jsonl", "frozen": "clinc150/val.jsonl"}
GSM8K = "gsm8k/train.jsonl"
ALL_HARD = "All three"
HEADER = ("Requests", "Should run", "Asked", "Would run", "Median µs", "p99 µs")


class Group(NamedTuple):
    name: str
    should_run: bool
    requests: Sequence[str]


def groups(folder: Path, half: str) -> list[Group]:
    written = data.requests(half)
    problems = [case.input for case in read_cases(folder / GSM8K)]
    middle = len(problems) // 2
    return [
        *(Group(kind, kind != data.SIMPLE, requests) for kind, requests in written.items()),
        Group("clinc150", False, [case.input for case in read_cases(folder / CLINC[half])]),
        # The data has no test split of GSM8K.
        Group("gsm8k", False, problems[:middle] if half == "tuning" else problems[middle:]),
    ]


def scores(decisions: Sequence[Json]) -> list[object]:
    micros = [decision["micros"] for decision in decisions]
    would_run = share(sum(decision["should_run"] for decision in decisions), len(decisions))
    return [len(decisions), would_run, f"{median(micros):.0f}", percentile(micros, 99)]


def misjudged(group: Group, decisions: Sequence[Json]) -> list[list[object]]:
    return [
        [group.name, request, decision["reasons"], decision["skipped_reason"] or ""]
        for request, decision in zip(group.requests, decisions, strict=True)
        if decision["should_run"] != group.should_run
    ]


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_DIR", help="holds clinc150 and gsm8k")
    parser.add_argument("--set", choices=data.HALVES, default="frozen", help="default: frozen")
    options = parser.parse_args()
    for needed in (CLINC[options.set], GSM8K):
        if not (options.data / needed).exists():
            parser.error(f"{options.data} has no {needed}")
    asked = groups(options.data, options.set)
    for group in asked:
        save_lines(options.write, group.name, ({"input": text} for text in group.requests))
    with fresh_mind(options.binary) as mind:
        decided = [(group, mind.decide(group.requests)) for group in asked]
    hard = [row for group, own in decided if group.should_run for row in own]
    rows = [
        *([group.name, "yes", *scores(own)] for group, own in decided if group.should_run),
        [ALL_HARD, "yes", *scores(hard)],
        *([group.name, "no", *scores(own)] for group, own in decided if not group.should_run),
    ]
    print_table(f"Deciding, {options.set} set", HEADER, rows)
    wrong = [row for group, own in decided for row in misjudged(group, own)]
    if options.verbose and wrong:
        print_table("Misjudged", ["Requests", "Request", "Reasons", "Skipped because"], wrong)


if __name__ == "__main__":
    main()
