"""Morphee's experiment: teach maths problems, then ask unseen ones."""

from argparse import Namespace
from collections.abc import Mapping, Sequence

from harness.cases import Case, save
from harness.driver import Reply, fresh_mind, teach_then_ask
from harness.options import common_options, positive
from harness.report import print_details, print_table, share
from harness.scoring import tally
from problems import maths
from problems.lookalikes import lookalikes

CURVE = (50, 100, 150, 200)
TAUGHT_BESIDE_MODEL = 100


def learning_curve(options: Namespace) -> None:
    seeds = range(options.seed, options.seed + options.seeds)
    runs: dict[int, list[list[Reply]]] = {count: [] for count in options.taught}
    for seed in seeds:
        unseen = maths.unseen(seed)
        save(options.write, f"maths-seed{seed}-test", unseen)
        for count, replies in runs.items():
            taught = maths.taught(seed, count)
            save(options.write, f"maths-seed{seed}-teach{count}", taught)
            replies.append(teach_then_ask(options.binary, taught, unseen))
    print_table(
        f"{maths.UNSEEN} unseen problems a seed, seeds {seeds[0]} to {seeds[-1]}",
        ["Taught", "Asked", "Answered without the model", "Worst seed", "Best seed", "Wrong"],
        ([count, *_curve_point(replies)] for count, replies in runs.items()),
    )
    if options.verbose:
        for count, replies in runs.items():
            print_details(f"{count} taught", [reply for run in replies for reply in run])


def _curve_point(runs: Sequence[Sequence[Reply]]) -> list[object]:
    total = tally(reply for run in runs for reply in run)
    rates = [tally(run).answered / len(run) for run in runs]
    answered = share(total.answered, total.asked)
    return [total.asked, answered, f"{min(rates):.1%}", f"{max(rates):.1%}", total.wrong]


def beside_the_model(options: Namespace) -> None:
    taught = maths.taught(options.seed, TAUGHT_BESIDE_MODEL)
    problems = maths.unseen(options.seed)[: options.model_rows]
    save(options.write, "model-teach", taught)
    save(options.write, "model-test", problems)
    with fresh_mind(options.binary) as mind:
        mind.teach(taught)
        # habitus goes last, since it may learn from what it is asked.
        conditions = {
            "The model alone": mind.evaluate(problems, "--bare"),
            "The model with three examples": mind.evaluate(problems, "--no-methods"),
            "habitus": mind.ask(problems, model=True),
        }
    _print_conditions(f"Unseen problems, {len(taught)} taught", conditions, options.verbose)


def untaught(set_name: str, seed: int, count: int) -> tuple[list[Case], list[Case]]:
    """`count` problems in new wordings, and all the look-alikes."""
    if set_name == "fresh":
        # Imported only here, so that not even a traceback shows one while tuning.
        from problems.maths_fresh import TWISTS, WORDINGS

        return maths.reworded(seed, count, WORDINGS), lookalikes(seed, TWISTS)
    return maths.reworded(seed, count), lookalikes(seed)


def new_wordings(options: Namespace) -> None:
    taught = maths.taught(options.seed, TAUGHT_BESIDE_MODEL)
    reworded, twisted = untaught(options.wordings, options.seed, options.new_wordings)
    # Prose can be scored only against a true answer.
    answerable = [case for case in twisted if case.output is not None]
    alike = answerable[: options.lookalikes or options.new_wordings]
    save(options.write, "new-wordings-teach", taught)
    save(options.write, "new-wordings-test", reworded)
    save(options.write, "new-wordings-lookalikes", alike)
    with fresh_mind(options.binary) as mind:
        mind.teach(taught)
        conditions = {
            "New wordings: habitus": mind.ask(reworded, model=True),
            "Look-alikes: habitus": mind.ask(alike, model=True),
            "Look-alikes: the model alone": mind.evaluate(alike, "--bare"),
        }
    title = f"{'Fresh wordings' if options.wordings == 'fresh' else 'Wordings'} never taught"
    _print_conditions(f"{title}, {len(taught)} taught", conditions, options.verbose)


def _print_conditions(title: str, conditions: Mapping[str, Sequence[Reply]], verbose: bool) -> None:
    rows = []
    for name, replies in conditions.items():
        direct = tally(reply for reply in replies if reply.without_model)
        right = share(tally(replies).right, len(replies))
        calls = sum(reply.model_calls for reply in replies)
        rows.append([name, len(replies), right, direct.answered, direct.wrong, calls])
    header = ["Condition", "Asked", "Right", "Without the model", "Of those, wrong", "Model calls"]
    print_table(title, header, rows)
    if verbose:
        for name, replies in conditions.items():
            print_details(name, replies)


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--seeds", type=int, default=3, help="seeds in the curve (default: 3); 0 skips it")
    add("--taught", type=int, nargs="+", choices=CURVE, default=CURVE, help="points of the curve")
    add("--model-rows", type=positive, metavar="N", help="compare with the model on N problems")
    add("--new-wordings", type=positive, metavar="N", help="ask N new wordings and N look-alikes")
    add("--lookalikes", type=positive, metavar="N", help="another number of look-alikes")
    description = "the set that --new-wordings asks; default: tuning"
    add("--wordings", choices=("tuning", "fresh"), default="tuning", help=description)
    options = parser.parse_args()
    if options.wordings == "fresh" and not options.new_wordings:
        parser.error("--wordings needs --new-wordings")
    if options.seeds > 0:
        learning_curve(options)
    if options.model_rows:
        beside_the_model(options)
    if options.new_wordings:
        new_wordings(options)


if __name__ == "__main__":
    main()
