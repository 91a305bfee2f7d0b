"""The tables of sensor_weeks.py."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from harness.report import print_table, share
from sensors.asking import Asked
from sensors.playing import Played
from sensors.scoring import Notified, matches, time_of, verdict

KINDS = ("limit", "goal", "lasting", "battery", "silent", "alarm")
WHEN = "%a %d %H:%M"


@dataclass(frozen=True)
class Result:
    name: str
    observations: int
    seconds: float
    played: Played
    notified: Notified
    asked: Sequence[Asked]


def _faults_row(results: Sequence[Result]) -> list[object]:
    faults = [pair for result in results for pair in result.notified.faults]
    planted = Counter[str](fault.kind for fault, _ in faults)
    told = Counter[str](fault.kind for fault, notification in faults if notification)
    by_kind = [f"{told[kind]} of {planted[kind]}" for kind in KINDS]
    return [*by_kind, len(faults), share(told.total(), len(faults))]


def _noise_row(results: Sequence[Result]) -> list[object]:
    needless = sum(len(result.notified.needless) for result in results)
    return [
        sum(result.observations for result in results),
        sum(len(result.played.notifications) for result in results),
        needless,
        f"{2 * needless / sum(result.played.days for result in results):.2f}",
        max(result.played.most_questions for result in results),
        sum(result.played.hypotheses for result in results),
        f"{sum(result.seconds for result in results):.0f}",
    ]


def _answers(asked: Sequence[Asked]) -> dict[str, list[str]]:
    answers = {"habitus": [one.row["answer"] for one in asked]}
    if all(one.baseline is not None for one in asked):
        answers["the model, same facts"] = [one.baseline or "" for one in asked]
    return answers


def _print_whys(groups: dict[str, Sequence[Result]], *, caused: bool) -> None:
    rows = []
    for name, results in groups.items():
        asked = [one for own in results for one in own.asked if bool(one.why.cause) == caused]
        if not asked:
            continue
        counts = [len(asked), sum(one.row["expanded"] for one in asked)]
        if caused:
            counts.append(sum(matches(one.why.cause, one.row["notes"]) for one in asked))
        for who, answers in _answers(asked).items():
            got = Counter(map(verdict, (one.why for one in asked), answers))
            cells = [share(got["right"], len(asked)), share(got["wrong"], len(asked))]
            rows.append([name, who, *counts, *cells, *([got["neither"]] if caused else [])])
    start = ["Home", "Answered by", "Asked", "Expansion ran"]
    if rows and caused:
        header = [*start, "Cause in the notes", "Right", "Wrong", "Neither"]
        print_table("Why, with a cause on record", header, rows)
    elif rows:
        print_table("Why, with no cause on record", [*start, "Right", "Wrong"], rows)


def _print_details(result: Result) -> None:
    faults = (
        [
            fault.kind,
            fault.name,
            f"{fault.start:{WHEN}} to {fault.end:{WHEN}}",
            f"{time_of(own):{WHEN}}: {own['text']}" if own else "missed",
        ]
        for fault, own in result.notified.faults
    )
    print_table(f"{result.name}: faults", ["Kind", "Fault", "Window", "Notification"], faults)
    if needless := result.notified.needless:
        rows = ([f"{time_of(own):{WHEN}}", own["kind"], own["text"]] for own in needless)
        print_table(f"{result.name}: needless", ["At", "Kind", "Text"], rows)
    if result.asked:
        print(f"### {result.name}: answers\n")
    # A table would cut the answers short.
    for one in result.asked:
        cause = " or ".join(one.why.cause) or "none"
        ran = "" if one.row["expanded"] else "; no expansion"
        print(f"- {one.why.at:{WHEN}}: {one.why.question} (cause: `{cause}`{ran})")
        for who, (answer,) in _answers([one]).items():
            print(f"  - {who}, {verdict(one.why, answer)}: {' '.join(answer.split())}")
    print()


def print_report(results: Sequence[Result], *, verbose: bool) -> None:
    groups: dict[str, Sequence[Result]] = {result.name: [result] for result in results}
    groups["All"] = results
    header = ["Home", *map(str.capitalize, KINDS), "Planted", "Notified"]
    print_table("Faults", header, ([name, *_faults_row(own)] for name, own in groups.items()))
    header = ["Home", "Observations", "Notifications", "Needless", "Needless per two days"]
    header += ["Most open questions", "Hypotheses", "Seconds"]
    print_table("Noise", header, ([name, *_noise_row(own)] for name, own in groups.items()))
    _print_whys(groups, caused=True)
    _print_whys(groups, caused=False)
    if verbose:
        for result in results:
            _print_details(result)
