"""Recall among 10,000 facts, by questions in other words: how often, and how fast."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from facts import data
from facts.generator import ONE_OFF, Fact, generate, to_ask
from facts.scoring import contains_answer, hits
from harness.cases import Case, save_lines
from harness.driver import Habitus, Recalled, fresh_mind
from harness.options import common_options, not_negative, positive
from harness.report import percentile, print_table, share

TOP = 5
SEARCHES = {"both": "Both", "words": "Words alone", "vectors": "Vectors alone"}

HEADER = (
    "Search", "Top 1", f"Top {TOP}", "One-offs, top 1", f"One-offs, top {TOP}",
    "Median ms", "p95 ms",
)  # fmt: skip

Results = Sequence[tuple[Fact, Recalled]]


def dump(folder: Path, facts: Sequence[Fact], asked: Sequence[Fact]) -> None:
    rows = ({"input": fact.question, "fact": fact.text, "answer": fact.answer} for fact in asked)
    save_lines(folder, "questions", rows)
    save_lines(folder, "unrelated", ({"input": request} for request in data.unrelated()))
    (folder / "notes.txt").write_text("".join(f"{f.text}\n" for f in facts), encoding="utf-8")


def _rates(results: Results) -> list[str]:
    return [share(hits(results, top), len(results)) for top in (1, TOP)]


def scores(asked: Sequence[Fact], runs: Sequence[Sequence[Recalled]]) -> list[str]:
    """The rates are the first run's, and the times are medians over the runs."""
    results = list(zip(asked, runs[0], strict=True))
    millis = [[recalled.micros / 1000 for recalled in run] for run in runs]
    return [
        *_rates(results),
        *_rates([(fact, recalled) for fact, recalled in results if fact.relation == ONE_OFF]),
        f"{median(median(run) for run in millis):.2f}",
        f"{median(percentile(run, 95) for run in millis):.2f}",
    ]


def _print_details(title: str, results: Results) -> None:
    names = sorted({fact.relation for fact, _ in results})
    groups = {name: [pair for pair in results if pair[0].relation == name] for name in names}
    print_table(
        f"{title}: by relation",
        ["Relation", "Asked", "Top 1", f"Top {TOP}"],
        ([name, len(group), *_rates(group)] for name, group in groups.items()),
    )
    missed = [
        [fact.question, fact.text, recalled.texts[0] if recalled.texts else "(none)"]
        for group in groups.values()
        for fact, recalled in group
        if fact.text not in recalled.texts[:TOP]
    ]
    if missed:
        print_table(f"{title}: missed", ["Question", "Fact", "Recalled first"], missed)


def _print_import(mind: Habitus, facts: Sequence[Fact]) -> None:
    counts, seconds = mind.remember(fact.text for fact in facts)
    row = [len(facts), counts["added"], counts["known"], counts["replaced"], f"{seconds:.1f}"]
    print_table("Import", ["Facts", "Added", "Known", "Replaced", "Seconds"], [row])


def _print_recall(mind: Habitus, asked: Sequence[Fact], options: Namespace) -> None:
    questions, rows = [fact.question for fact in asked], []
    for search, title in SEARCHES.items():
        runs = [mind.recall(questions, search, TOP) for _ in range(options.runs)]
        rows.append([title, *scores(asked, runs)])
        if options.verbose:
            _print_details(title, list(zip(asked, runs[0], strict=True)))
    one_offs = sum(fact.relation == ONE_OFF for fact in asked)
    print_table(f"{len(asked)} questions, of which {one_offs} are one-offs", HEADER, rows)


def _print_model(mind: Habitus, asked: Sequence[Fact], *, verbose: bool) -> None:
    replies = mind.ask([Case(f.question, f.answer, f.relation) for f in asked], model=True)
    wrong = [
        [fact.question, fact.answer, reply.answer]
        for fact, reply in zip(asked, replies, strict=True)
        if not contains_answer(reply.answer, fact.answer)
    ]
    right = share(len(asked) - len(wrong), len(asked))
    print_table("The model, with recalled facts", ["Asked", "Right"], [[len(asked), right]])
    if verbose and wrong:
        print_table("The model: wrong answers", ["Question", "Expected", "Answer"], wrong)


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--set", choices=data.HALVES, default="frozen", help="the half to ask; default: frozen")
    add("--questions", type=positive, default=1000, help="default: 1000")
    add("--runs", type=positive, default=3, help="default: 3")
    add("--model-rows", type=not_negative, default=0, metavar="N", help="ask the model N of them")
    add("--dump", type=Path, metavar="DIR", help="as --write, but run nothing")
    options = parser.parse_args()
    facts = generate(options.seed)
    asked = to_ask(facts, options.set, options.questions, options.seed)
    if folder := options.dump or options.write:
        dump(folder, facts, asked)
    if options.dump:
        return
    with fresh_mind(options.binary) as mind:
        print(f"## Recall, {options.set} half, seed {options.seed}\n", flush=True)
        _print_import(mind, facts)
        _print_recall(mind, asked, options)
        # Last, because the mind may learn from these.
        if options.model_rows:
            _print_model(mind, asked[: options.model_rows], verbose=options.verbose)


if __name__ == "__main__":
    main()
