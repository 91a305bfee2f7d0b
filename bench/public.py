"""Public data sets: teach some rows, then ask the others. No model."""

from collections.abc import Iterator
from pathlib import Path

from harness.cases import Case, read_cases, save, seeded, shuffled
from harness.driver import Reply, teach_then_ask
from harness.options import common_options
from harness.report import print_details, print_tallies

BBH_TAUGHT = 50
BBH_TESTED = 200
HALVED_SETS = {"gsm8k": "gsm8k/train.jsonl", "svamp": "svamp/all.jsonl"}


def splits(data: Path, seed: int) -> Iterator[tuple[str, list[Case], list[Case]]]:
    """Each task's name, the rows to teach and the rows to test."""
    for path in sorted(data.glob("bbh/*.jsonl")):
        rows = _distinct_rows(path, seed)
        yield path.stem, rows[:BBH_TAUGHT], rows[BBH_TAUGHT : BBH_TAUGHT + BBH_TESTED]
    for name, file in HALVED_SETS.items():
        rows = _distinct_rows(data / file, seed)
        yield name, rows[: len(rows) // 2], rows[len(rows) // 2 :]


def _distinct_rows(path: Path, seed: int) -> list[Case]:
    # A repeated input could land on both sides of the split.
    by_input = {case.input: case for case in read_cases(path)}
    return shuffled(by_input.values(), seeded(seed, path.name))


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_DIR", help="holds bbh, gsm8k and svamp")
    parser.add_argument("--only", nargs="+", metavar="TASK", help="run just these tasks")
    options = parser.parse_args()
    for needed in ("bbh", *HALVED_SETS.values()):
        if not (options.data / needed).exists():
            parser.error(f"{options.data} has no {needed}")
    tasks = {name: (taught, test) for name, taught, test in splits(options.data, options.seed)}
    if not set(options.only or ()) <= tasks.keys():
        parser.error(f"the tasks are {', '.join(tasks)}")
    results: dict[str, list[Reply]] = {}
    for name in options.only or tasks:
        taught, test = tasks[name]
        save(options.write, f"{name}-teach", taught)
        save(options.write, f"{name}-test", test)
        results[name] = teach_then_ask(options.binary, taught, test)
    results["All"] = [reply for replies in results.values() for reply in replies]
    print_tallies(f"Public data without the model, seed {options.seed}", "Task", results)
    if options.verbose:
        print_details("Public data", results["All"])


if __name__ == "__main__":
    main()
