"""How long teaching takes, and answering without the model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness.cases import Case, save
from harness.driver import Reply, fresh_mind
from harness.options import common_options, positive
from harness.report import print_details, print_table
from problems import maths

TAUGHT = 100
PROCESSES_PER_RUN = 20


@dataclass(frozen=True)
class Run:
    teach_seconds: float
    answer_micros: float
    process_millis: float
    replies: list[Reply]


def measure(binary: Path, taught: Sequence[Case], unseen: Sequence[Case]) -> Run:
    with fresh_mind(binary) as mind:
        teach_seconds = mind.teach(taught)
        replies = mind.ask(unseen)
        answered = [reply for reply in replies if reply.without_model]
        if not answered:
            raise SystemExit("no procedure answered, so there is nothing to time")
        processes = [mind.time_one_ask(reply.case) for reply in answered[:PROCESSES_PER_RUN]]
    answer_micros = median(reply.micros for reply in answered)
    return Run(teach_seconds, answer_micros, 1000 * median(processes), replies)


def _row(name: str, values: Sequence[float], pattern: str) -> list[str]:
    return [name, *(pattern.format(pick) for pick in (median(values), min(values), max(values)))]


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("--runs", type=positive, default=5, help="default: 5")
    options = parser.parse_args()
    taught, unseen = maths.taught(options.seed, TAUGHT), maths.unseen(options.seed)
    save(options.write, "speed-teach", taught)
    save(options.write, "speed-test", unseen)
    runs = [measure(options.binary, taught, unseen) for _ in range(options.runs)]
    print_table(
        f"Speed over {len(runs)} runs, seed {options.seed}",
        ["Measure", "Median", "Fastest run", "Slowest run"],
        [
            _row(f"Teaching {TAUGHT} problems", [run.teach_seconds for run in runs], "{:.2f} s"),
            _row("A procedure's answer", [run.answer_micros for run in runs], "{:.0f} µs"),
            _row("A whole `ask` process", [run.process_millis for run in runs], "{:.1f} ms"),
        ],
    )
    if options.verbose:
        print_details("The last run", runs[-1].replies)


if __name__ == "__main__":
    main()
