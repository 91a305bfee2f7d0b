"""The tables for expansion and its baselines."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from harness.chat import Json
from harness.report import print_table, share
from puzzles.conditions import BASELINES, EXPANSION
from puzzles.data import NOTHING, PLANTED, Scenario
from puzzles.scoring import found, names_all


@dataclass(frozen=True)
class Result:
    scenario: Scenario
    answers: dict[str, Json]
    """By condition."""

    @property
    def step(self) -> Json:
        return dict(self.answers[EXPANSION]["step"])


def verdict(scenario: Scenario, row: Json) -> str:
    if scenario.planted == NOTHING:
        return "stored a contradiction" if row["step"]["persisted"]["contradictions"] else "clean"
    return "found" if found(scenario, row["answer"]) else "missed"


def _conditions(results: Sequence[Result]) -> list[str]:
    return [name for name in (EXPANSION, *BASELINES) if any(name in r.answers for r in results)]


def found_row(results: Sequence[Result], *, limit_decoys: bool = True) -> list[object]:
    hits = [
        sum(
            found(r.scenario, r.answers[name]["answer"], limit_decoys=limit_decoys) for r in results
        )
        for name in _conditions(results)
    ]
    recalled = sum(names_all(r.scenario, r.step["notes"] or "") for r in results)
    margin = f"{100 * (hits[0] - max(hits[1:])) / len(results):+.1f}" if hits[1:] else "-"
    return [len(results), recalled, *(share(count, len(results)) for count in hits), margin]


def _print_found(planted: Sequence[Result]) -> None:
    groups = {kind: [r for r in planted if r.scenario.planted == kind] for kind in PLANTED}
    rows = [[kind, *found_row(group)] for kind, group in groups.items() if group]
    rows.append(["All", *found_row(planted)])
    rows.append(["All, with no limit on decoys", *found_row(planted, limit_decoys=False)])
    names = map(str.capitalize, _conditions(planted))
    header = ["Planted", "Scenarios", "In the notes", *names, "Points over the better baseline"]
    print_table("Found", header, rows)


def contradiction_row(results: Sequence[Result]) -> list[int]:
    stored = [r.step["persisted"]["contradictions"] > 0 for r in results]
    before = [bool(r.answers[EXPANSION]["contested_before"]) for r in results]
    both = sum(one and other for one, other in zip(stored, before, strict=True))
    return [len(results), sum(stored), sum(before), both]


def _print_validity(results: Sequence[Result]) -> None:
    steps = [result.step for result in results]
    row = [
        len(steps),
        sum(not step["should_run"] for step in steps),
        sum(bool(step["validation_errors"]) for step in steps),
        sum(step["should_run"] and step["result"] is None for step in steps),
    ]
    print_table("Results", ["Asked", "Skipped", "Invalid", "Fell back"], [row])


def _print_costs(results: Sequence[Result]) -> None:
    rows = []
    for name in _conditions(results):
        answers = [result.answers[name] for result in results if name in result.answers]
        seconds = [answer["seconds"] for answer in answers]
        tokens = median(answer["tokens"] for answer in answers)
        cut = sum(answer["cut"] for answer in answers) if name in BASELINES else "-"
        rows.append([name, f"{median(seconds):.1f}", f"{max(seconds):.1f}", f"{tokens:.0f}", cut])
    print_table("Cost", ["Condition", "Median s", "Max s", "Median tokens", "Cut off"], rows)


def _print_answers(result: Result) -> None:
    scenario, step = result.scenario, result.step
    print(f"### {scenario.name} ({scenario.planted}): {scenario.ask}\n")
    for field in ("strategies_used", "skipped_reason", "validation_errors", "persisted"):
        if step[field]:
            print(f"- {field}: {step[field]}")
    for name, row in result.answers.items():
        print(f"- {name}, {verdict(scenario, row)}: {' '.join(row['answer'].split())}")
    print()


def print_report(results: Sequence[Result], *, verbose: bool) -> None:
    if verbose:
        for result in results:
            _print_answers(result)
    if planted := [result for result in results if result.scenario.planted != NOTHING]:
        _print_found(planted)
    if clean := [result for result in results if result.scenario.planted == NOTHING]:
        header = ["Scenarios", "Stored a contradiction", "Contested before asking", "Both"]
        print_table("With nothing planted", header, [contradiction_row(clean)])
    _print_validity(results)
    _print_costs(results)
