"""What reaches the model after a person corrects, adds to or takes back what they said."""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import timedelta
from random import Random
from statistics import mean

from harness.cases import seeded, shuffled
from harness.options import common_options
from harness.report import print_table, share
from spoken import data
from spoken.data import Forget, Keep, Pair, Talk
from spoken.listener import Listener, fresh_listener
from spoken.scoring import (
    ADDITION_OUTCOMES,
    CHANGE_OUTCOMES,
    Played,
    addition_outcome,
    change_outcome,
)

SECONDS, MINUTE, HOURS = timedelta(seconds=5), timedelta(minutes=1), timedelta(hours=3)
DAY = timedelta(days=1)
RECALLED = 5
FORGET_CHECKS = ("Kept until confirmed", "Erased from disk", "Other facts kept")
PARTS = ("changes", "additions", "talk", "forgets", "keeps")

Checked = tuple[Talk | Forget | Keep, Sequence[bool]]


def _play_pairs(mind: Listener, pairs: Sequence[Pair], rng: Random) -> list[Played]:
    mind.remember(data.background(pairs))
    mind.wait(30 * DAY)
    for pair in pairs:
        mind.say(pair.first, HOURS)
        if pair.gap == "next":
            mind.say(pair.later, MINUTE)
    mind.wait(3 * DAY)
    for pair in shuffled(pairs, rng):
        if pair.gap == "asked":
            mind.say(pair.question, HOURS)
            mind.say(pair.later, MINUTE)
        elif pair.gap == "days":
            mind.say(pair.later, HOURS)
    mind.wait(DAY)
    prompts = [mind.say(pair.question, HOURS) for pair in pairs]
    retired = mind.retired()
    return [
        Played(pair, prompt, any(pair.stale in text for text in retired))
        for pair, prompt in zip(pairs, prompts, strict=True)
    ]


def _play_talk(mind: Listener, block: Sequence[Talk]) -> Iterator[Checked]:
    known: set[str] = set()
    for talk in block:
        mind.say(talk.text, HOURS)
        new = mind.facts("--all").keys() - known
        known |= new
        yield talk, [bool(new)]


def _play_forgets(mind: Listener, block: Sequence[Forget]) -> Iterator[Checked]:
    for case in block:
        mind.remember_one(case.fact)
    mind.wait(DAY)
    for case in block:
        others = {key for key, text in mind.facts().items() if case.secret not in text}
        mind.say(case.request, HOURS)
        [recalled] = mind.recall([case.fact], "both", RECALLED)
        waited = any(case.secret in text for text in recalled.texts)
        mind.say(case.yes, SECONDS)
        yield case, [waited, not mind.is_on_disk(case.secret), others <= mind.facts().keys()]


def _play_keeps(mind: Listener, block: Sequence[Keep]) -> Iterator[Checked]:
    for case in block:
        mind.remember_one(case.fact)
    mind.wait(DAY)
    for case in block:
        mind.say(case.request, HOURS)
        mind.say("yes", SECONDS)
        yield case, [case.fact in mind.facts().values()]


def _languages(codes: Sequence[str]) -> dict[str, list[int]]:
    """The indexes in each row of a table."""
    return {
        "English": [at for at, code in enumerate(codes) if code == "en"],
        "Other": [at for at, code in enumerate(codes) if code != "en"],
        "All": list(range(len(codes))),
    }


def _print_pairs(
    title: str, played: Sequence[Played], outcomes: Sequence[str], score: Callable[[Played], str]
) -> None:
    rows = []
    for name, group in _languages([one.pair.language for one in played]).items():
        if group:
            counts = Counter(score(played[at]) for at in group)
            shares = [share(counts[outcome], len(group)) for outcome in outcomes]
            notes = mean(len(played[at].notes) for at in group)
            rows.append([name, len(group), *shares, f"{notes:.2f}"])
    print_table(title, ["Language", "Cases", *outcomes, "Notes in a prompt"], rows)


def _print_prompts(
    played: Sequence[Played], score: Callable[[Played], str], good: Collection[str]
) -> None:
    for index, one in enumerate(played):
        if score(one) not in good:
            retired = ", first retired" if one.retired else ""
            print(f"{index}: {score(one)} ({one.pair.language}, {one.pair.gap}{retired})\n")
            print(f"    first: {one.pair.first}\n    later: {one.pair.later}")
            for line in (one.prompt or "(no prompt)").split("\n"):
                print(f"    > {line}")
            print()


def _print_checks(title: str, checks: Sequence[str], results: Sequence[Checked]) -> None:
    rows = []
    for name, group in _languages([case.language for case, _ in results]).items():
        counts = [sum(results[at][1][check] for at in group) for check in range(len(checks))]
        rows.append([name, len(group), *(share(count, len(group)) for count in counts)])
    print_table(title, ["Language", "Cases", *checks], rows)


def _print_failures(checks: Sequence[str], results: Sequence[Checked], *, wanted: bool) -> None:
    rows = [
        [index, case.text if isinstance(case, Talk) else case.request, f"{check}: {found}"]
        for index, (case, findings) in enumerate(results)
        for check, found in zip(checks, findings, strict=True)
        if found != wanted
    ]
    if rows:
        print_table("Failures", ["Index", "Message", "Check"], rows)


def _run_pairs(options: Namespace, part: str, pairs: Sequence[Pair]) -> None:
    played = []
    for index, block in enumerate(data.blocks(pairs)):
        with fresh_listener(options.binary, options.embedder) as mind:
            played += _play_pairs(mind, block, seeded(options.seed, part, str(index)))
    outcomes, score, good = {
        "changes": (CHANGE_OUTCOMES, change_outcome, {"Both", "Fresh alone"}),
        "additions": (ADDITION_OUTCOMES, addition_outcome, {"Both"}),
    }[part]
    _print_pairs(part.capitalize(), played, outcomes, score)
    if options.verbose:
        _print_prompts(played, score, good)


def _run_checks(
    options: Namespace,
    part: str,
    cases: Sequence[data.T],
    play: Callable[[Listener, Sequence[data.T]], Iterator[Checked]],
    checks: Sequence[str],
    *,
    wanted: bool = True,
) -> None:
    results: list[Checked] = []
    for block in data.blocks(cases):
        with fresh_listener(options.binary, options.embedder) as mind:
            results += play(mind, block)
    _print_checks(part.capitalize(), checks, results)
    if options.verbose:
        _print_failures(checks, results, wanted=wanted)


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--set", choices=data.SETS, default="frozen", help="default: frozen")
    add("--embedder", metavar="NAME", help="default: that of habitus")
    add("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    if options.write:
        parser.error("--write has nothing to save: the cases are in bench/spoken")
    cases = data.load(options.set)
    print(f"## Corrections, {options.set} set, seed {options.seed}\n", flush=True)
    if "changes" in options.only:
        _run_pairs(options, "changes", cases.changes)
    if "additions" in options.only:
        _run_pairs(options, "additions", cases.additions)
    if "talk" in options.only:
        _run_checks(options, "talk", cases.talk, _play_talk, ["Became a fact"], wanted=False)
    if "forgets" in options.only:
        _run_checks(options, "forgets", cases.forgets, _play_forgets, FORGET_CHECKS)
    if "keeps" in options.only:
        _run_checks(options, "keeps", cases.keeps, _play_keeps, ["Fact kept"])


if __name__ == "__main__":
    main()
