"""The tables for a stream of chat requests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from harness.chat import Json, Outcome, whole_text
from harness.report import print_table, share

WINDOW = 1000
SERVER_MAX_ERROR = 0.02
COUNT_HEADER = ("Asked", "Without the backend", "Wrong (of those)")


@dataclass(frozen=True)
class Window:
    outcomes: Sequence[Outcome]
    own_calls: int = 0


def counts(outcomes: Sequence[Outcome]) -> list[object]:
    answered = sum(outcome.without_backend for outcome in outcomes)
    wrong = sum(outcome.wrong for outcome in outcomes)
    return [len(outcomes), share(answered, len(outcomes)), share(wrong, answered)]


def print_windows(title: str, windows: Sequence[Window]) -> None:
    rows, done = [], 0
    for window in windows:
        span = f"{done + 1} to {done + len(window.outcomes)}"
        rows.append([span, *counts(window.outcomes), window.own_calls])
        done += len(window.outcomes)
    outcomes = [outcome for window in windows for outcome in window.outcomes]
    rows.append(["All", *counts(outcomes), sum(window.own_calls for window in windows)])
    print_table(title, ["Requests", *COUNT_HEADER, "Own calls"], rows)


def print_kinds(title: str, labels: Mapping[str, str], outcomes: Sequence[Outcome]) -> None:
    rows = (
        [label, *counts([outcome for outcome in outcomes if outcome.chat.kind == kind])]
        for kind, label in labels.items()
    )
    print_table(title, ["Kind", *COUNT_HEADER], rows)


def print_wrong_answers(title: str, outcomes: Sequence[Outcome]) -> None:
    rows = [
        [outcome.chat.kind, whole_text(outcome.chat.messages), outcome.chat.output, outcome.answer]
        for outcome in outcomes
        if outcome.wrong
    ]
    if rows:
        print_table(f"{title}: wrong answers", ["Kind", "Request", "Expected", "Answer"], rows)


def print_savings(counted: Json, reported: Json, predicted: Mapping[float, Json]) -> None:
    sources = {"The run, counted by the backend": counted, "`status` after the run": reported}
    sources |= {f"`assess` at {error:.0%}": row["savings"] for error, row in predicted.items()}
    rows = (
        [name, row["without_model"], row["own_calls"], share(row["calls_saved"], row["requests"])]
        for name, row in sources.items()
    )
    print_table("Net saving", ["Source", "Without the backend", "Own calls", "Calls saved"], rows)
    expected, real = _percent_saved(predicted[SERVER_MAX_ERROR]["savings"]), _percent_saved(counted)
    print(
        f"`assess` at {SERVER_MAX_ERROR:.0%} predicted {expected:.1f}% and the run saved "
        f"{real:.1f}%: {abs(expected - real):.1f} points apart.\n"
    )


def _percent_saved(savings: Json) -> float:
    return float(100 * savings["calls_saved"] / savings["requests"])
