"""Public intent sets with no model: coverage and error at the thresholds that habitus chose."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median

from harness.cases import Case, save, save_lines
from harness.driver import Reply, fresh_mind
from harness.exchanges import ask_all
from harness.options import add_listings, common_options, fraction, not_negative, positive
from harness.report import print_declined, print_details, print_table, print_wrong, share
from harness.scoring import tally
from problems import intents

SNIPS_CALLS = "snips-calls"
SETS = ("banking77", "clinc150", "snips", SNIPS_CALLS)
FEW_SHOT_SETS = ("banking77", "clinc150")

HEADER = (
    "Set", "Taught", "Teach seconds", "Asked in scope", "Answered", "Wrong (of answered)",
    "Out of scope, given an in-scope label", "Median ms",
)  # fmt: skip


def scores(replies: Sequence[Reply]) -> list[object]:
    """An in-scope request that is called out of scope counts as answered, and wrong."""
    counts = tally(reply for reply in replies if reply.case.kind != intents.OUT_OF_SCOPE)
    outside = [reply.answer for reply in replies if reply.case.kind == intents.OUT_OF_SCOPE]
    let_in = sum(answer not in (None, intents.OUT_OF_SCOPE) for answer in outside)
    millis = [reply.micros / 1000 for reply in replies if reply.answer is not None]
    return [
        counts.asked,
        share(counts.answered, counts.asked),
        share(counts.wrong, counts.answered),
        share(let_in, len(outside)) if outside else "",
        f"{median(millis):.1f}" if millis else "",
    ]


def _split(name: str, options: Namespace) -> tuple[list[Case], list[Case]]:
    taught, asked = intents.split(options.data, name, options.seed)
    return (intents.wrapped(taught), intents.wrapped(asked)) if options.wrapped else (taught, asked)


def all_taught(name: str, options: Namespace) -> list[object]:
    with fresh_mind(options.binary, options.max_error) as mind:
        if name == SNIPS_CALLS:
            taught, asked = intents.split(options.data, "snips", options.seed)
            taught, asked = taught[: options.taught], asked[: options.asked]
            lesson, test = intents.snips_calls(options.data, taught, asked)
            save_lines(options.write, f"{name}-train", (exchange.row() for exchange in lesson))
            save_lines(options.write, f"{name}-test", (exchange.row() for exchange in test))
            seconds = mind.teach_rows(exchange.row() for exchange in lesson)
            replies = ask_all(mind, test)
        else:
            taught, asked = _split(name, options)
            taught, asked = taught[: options.taught], asked[: options.asked]
            save(options.write, f"{name}-train", taught)
            save(options.write, f"{name}-test", asked)
            seconds = mind.teach(taught)
            replies = mind.ask(asked)
    if options.verbose:
        print_details(name, replies)
    elif options.show_wrong:
        print_wrong(name, replies)
    print_declined(name, replies, options.show_declined)
    return [name, len(taught), f"{seconds:.1f}", *scores(replies)]


def few_taught(name: str, options: Namespace) -> list[object]:
    taught, asked = map(intents.in_scope, _split(name, options))
    asked = asked[: options.asked]
    right, declined = [], 0
    for seed in range(options.seed, options.seed + options.seeds):
        lesson = intents.few_of_each(taught, options.shots, seed)
        save(options.write, f"{name}-few-{seed}", lesson)
        with fresh_mind(options.binary, options.max_error) as mind:
            mind.teach(lesson)
            totals = mind.force(asked)
        right.append(totals["right"] / totals["total"])
        declined += totals["declined"]
    return [name, len(asked), f"{mean(right):.1%}", ", ".join(f"{r:.1%}" for r in right), declined]


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help="holds banking77, clinc150 and snips")
    add("--sets", nargs="+", choices=SETS, default=SETS, help="default: all")
    add("--wrapped", action="store_true", help="put each text inside a fixed instruction")
    add("--seeds", type=not_negative, default=3, help="of the forced test; default: 3")
    add("--shots", type=positive, default=10, help="a label, in the forced test; default: 10")
    add("--forced-only", action="store_true", help="skip the test with all rows taught")
    add("--taught", type=positive, metavar="N", help="teach only N rows in the place of all")
    add("--asked", type=positive, metavar="N", help="ask only N rows")
    add("--max-error", type=fraction, help="default: habitus's own")
    add_listings(parser)
    options = parser.parse_args()
    names = [name for name in options.sets if not (options.wrapped and name == SNIPS_CALLS)]
    print(f"## Labels{', wrapped' if options.wrapped else ''}, seed {options.seed}\n", flush=True)
    if not options.forced_only:
        print_table("Free to decline", HEADER, [all_taught(name, options) for name in names])
    if options.seeds and (few := [name for name in names if name in FEW_SHOT_SETS]):
        print_table(
            f"{options.shots} examples a label, forced to answer",
            ["Set", "Asked", "Right", "By seed", "Declined in all"],
            [few_taught(name, options) for name in few],
        )


if __name__ == "__main__":
    main()
