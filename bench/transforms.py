"""Spreadsheet transformations, each taught to a new mind from a few examples. No model."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.cases import Case, distinct, save, seeded, shuffled, write_lines
from harness.driver import Reply, teach_then_ask
from harness.options import common_options, positive
from harness.report import print_details, print_table, share
from harness.scoring import is_right, tally
from sheets import FAMILIES, Task, load

ROWS = 60
ASKED = 40
MOST_TAUGHT = ROWS - ASKED

Results = Mapping[Task, Sequence[Reply]]


def draw(task: Task, seed: int) -> list[Case]:
    """The first rows are taught and the last are asked, so every `--taught` has the same test."""
    rng = seeded(seed, "transforms", task.name)
    pairs = distinct(lambda: task.draw(rng), ROWS, key=lambda pair: pair[0])
    # Late draws lean to rare inputs once the common ones are used up, so mix before splitting.
    return [Case(cell, wanted, task.name) for cell, wanted in shuffled(pairs, rng)]


def dump(path: Path, rows: Mapping[Task, Sequence[Case]]) -> None:
    lines = (
        {"name": task.name, "family": task.family, "rows": [[c.input, c.output] for c in cases]}
        for task, cases in rows.items()
    )
    write_lines(path, lines)


def summary(name: str, tasks: Sequence[Sequence[Reply]]) -> list[object]:
    counts = tally(reply for replies in tasks for reply in replies)
    return [
        name,
        len(tasks),
        counts.asked,
        share(counts.answered, counts.asked),
        share(counts.wrong, counts.answered),
        share(sum(all(map(is_right, replies)) for replies in tasks), len(tasks)),
    ]


def print_families(title: str, results: Results) -> None:
    groups = {
        family: [replies for task, replies in results.items() if task.family == family]
        for family in FAMILIES
    }
    groups["all"] = list(results.values())
    header = ["Family", "Tasks", "Asked", "Answered", "Wrong (of answered)", "Tasks fully right"]
    print_table(title, header, (summary(name, group) for name, group in groups.items() if group))


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--set", choices=("tuning", "frozen", "all"), default="tuning", help="default: tuning")
    add("--taught", type=positive, nargs="+", default=[10, 5, 3], help="default: 10 5 3")
    add("--only", nargs="+", metavar="NAME", help="run only these tasks")
    add("--dump", type=Path, metavar="FILE", help=f"run nothing, and write {ROWS} rows a task")
    options = parser.parse_args()
    if max(options.taught) > MOST_TAUGHT:
        parser.error(f"--taught must be at most {MOST_TAUGHT}")
    names = ("tuning", "frozen") if options.set == "all" else (options.set,)
    tasks = [task for name in names for task in load(name)]
    if options.only:
        if unknown := set(options.only) - {task.name for task in tasks}:
            parser.error(f"not in --set {options.set}: {', '.join(sorted(unknown))}")
        tasks = [task for task in tasks if task.name in options.only]

    rows = {task: draw(task, options.seed) for task in tasks}
    if options.dump:
        dump(options.dump, rows)
        return

    stem = f"transforms-{options.set}"
    save(options.write, f"{stem}-test", (c for cases in rows.values() for c in cases[-ASKED:]))
    for count in options.taught:
        taught = (case for cases in rows.values() for case in cases[:count])
        save(options.write, f"{stem}-teach-{count}", taught)
        results = {
            task: teach_then_ask(options.binary, cases[:count], cases[-ASKED:])
            for task, cases in rows.items()
        }
        title = f"Spreadsheet transformations ({options.set}), {count} taught, seed {options.seed}"
        print_families(title, results)
        if options.verbose:
            print_details(f"{count} taught", [r for replies in results.values() for r in replies])


if __name__ == "__main__":
    main()
