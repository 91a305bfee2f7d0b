"""Prints results as Markdown."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from harness.driver import Reply
from harness.scoring import is_wrong, tally

CELL_CHARS = 240


def share(part: int, whole: int) -> str:
    return f"{part} ({part / whole:.1%})" if whole else "0"


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank, so that it is a time which was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(_cell, row)) + " |")
    print(flush=True)


def _cell(value: object) -> str:
    text = str(value).replace("\n", "\\n").replace("|", "\\|")
    if len(text) > CELL_CHARS:
        # The end of a model's answer is the part that is scored.
        return f"{text[: CELL_CHARS // 2]} … {text[-CELL_CHARS // 2 :]}"
    return text


def print_tallies(title: str, heading: str, groups: Mapping[str, Sequence[Reply]]) -> None:
    header = [heading, "Asked", "Declined", "Answered", "Right", "Wrong (of answered)"]
    print_table(title, header, ([name, *_counts(group)] for name, group in groups.items()))


def _counts(replies: Sequence[Reply]) -> list[object]:
    counts = tally(replies)
    return [
        counts.asked,
        counts.declined,
        share(counts.answered, counts.asked),
        share(counts.right, counts.asked),
        share(counts.wrong, counts.answered),
    ]


def print_details(title: str, replies: Sequence[Reply]) -> None:
    """What `--verbose` adds."""
    by_kind: dict[str, list[Reply]] = defaultdict(list)
    for reply in sorted(replies, key=lambda reply: reply.case.kind):
        by_kind[reply.case.kind].append(reply)
    print_tallies(f"{title}: by kind", "Kind", by_kind)
    mistakes = [
        [kind, reply.case.input, reply.case.output or "(none)", reply.answer, reply.path]
        for kind, group in by_kind.items()
        for reply in filter(is_wrong, group)
    ]
    if mistakes:
        header = ["Kind", "Request", "Expected", "Answer", "Path"]
        print_table(f"{title}: wrong answers", header, mistakes)


def print_wrong(title: str, replies: Iterable[Reply]) -> None:
    rows = Counter(
        (reply.case.input, reply.case.output or "(none)", reply.answer)
        for reply in filter(is_wrong, replies)
    )
    if rows:
        header = ["Times", "Request", "Expected", "Answer"]
        print_table(f"{title}: wrong", header, ([n, *row] for row, n in rows.most_common()))


def print_declined(title: str, replies: Iterable[Reply], limit: int) -> None:
    """The first `limit`, which are a fair sample of shuffled requests."""
    rows = [[r.case.input, r.case.output, r.reason] for r in replies if r.answer is None][:limit]
    if rows:
        print_table(f"{title}: declined", ["Request", "Expected", "Reason"], rows)
