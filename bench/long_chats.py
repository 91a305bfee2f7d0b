"""Recall over months of chat: how much of a question's evidence is in the top five turns."""

import time
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from pathlib import Path
from statistics import mean, median

from chats.baselines import Bm25, Vectors
from chats.data import KINDS, SETS, LongChat, Question, Turn, load
from chats.mind import Listener, fresh_listener, turn_of
from harness.options import BINARY
from harness.report import print_table

TOP = 5
SEARCHES = ("habitus", "BM25", "Plain vectors")


@dataclass(frozen=True)
class Result:
    chat: LongChat
    question: Question
    found: Sequence[Turn]
    """The best first. Linked facts can make it longer than `TOP`."""
    millis: float

    @property
    def missed(self) -> frozenset[int]:
        return self.question.evidence - {turn.number for turn in self.found[:TOP]}

    @property
    def share(self) -> float:
        return 1 - len(self.missed) / len(self.question.evidence)


def by_habitus(chat: LongChat, mind: Listener) -> Iterator[Result]:
    mind.remember_turns(chat.turns)
    rows = mind.recall_rows([question.text for question in chat.questions], TOP)
    for question, row in zip(chat.questions, rows, strict=True):
        found = [turn_of(entry, chat.turns) for entry in row["facts"][:TOP]]
        yield Result(chat, question, found, row["micros"] / 1000)


def by_baseline(chat: LongChat, index: Bm25 | Vectors) -> Iterator[Result]:
    for question in chat.questions:
        started = time.perf_counter()
        scores = index.scores(question.text)
        best = nlargest(TOP, range(len(scores)), key=scores.__getitem__)
        millis = 1000 * (time.perf_counter() - started)
        yield Result(chat, question, [chat.turns[place] for place in best], millis)


def measure(binary: Path, chats: Sequence[LongChat]) -> dict[str, list[Result]]:
    results: dict[str, list[Result]] = {search: [] for search in SEARCHES}
    for chat in chats:
        lines = [turn.line for turn in chat.turns]
        with fresh_listener(binary) as mind:
            results["habitus"] += by_habitus(chat, mind)
        results["BM25"] += by_baseline(chat, Bm25(lines))
        with fresh_listener(binary) as mind, mind.server_without_model() as server:
            results["Plain vectors"] += by_baseline(chat, Vectors(server.url, lines))
    return results


def scores(results: Sequence[Result]) -> list[str]:
    """The mean share overall and for each kind, then the median time."""
    groups = [results, *([r for r in results if r.question.kind == kind] for kind in KINDS)]
    shares = [f"{mean(r.share for r in group):.1%}" if group else "-" for group in groups]
    return [*shares, f"{median(result.millis for result in results):.2f}"]


def _print_missed(results: Sequence[Result]) -> None:
    rows = (
        [
            result.chat.name,
            result.question.kind,
            result.question.text,
            f"{number} {result.chat.turns[number - 1].line}",
            ", ".join(str(turn.number) for turn in result.found) or "(none)",
        ]
        for result in results
        for number in sorted(result.missed)
    )
    print_table("habitus: missed", ["Chat", "Kind", "Question", "Evidence", "Recalled"], rows)


def report(binary: Path, chats: Sequence[LongChat], *, verbose: bool) -> None:
    results = measure(binary, chats)
    if verbose:
        _print_missed(results["habitus"])
    kinds = [question.kind for chat in chats for question in chat.questions]
    turns = sum(len(chat.turns) for chat in chats)
    by_kind = (f"{kind.capitalize()} ({kinds.count(kind)})" for kind in KINDS)
    print_table(
        f"Evidence in the top {TOP}: {len(chats)} chats, {turns} turns",
        ["Search", f"All ({len(kinds)})", *by_kind, "Median ms"],
        ([search, *scores(results[search])] for search in SEARCHES),
    )
    print("The baselines are timed in Python, and plain vectors include a request over HTTP.")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--binary", type=Path, default=BINARY, help="default: HABITUS_BINARY or the release build")
    add("--set", choices=SETS, default="frozen", help="the chats to ask about; default: frozen")
    add("--verbose", action="store_true", help="list the evidence that habitus missed")
    options = parser.parse_args()
    chats = load(options.set)
    print(f"## Long chats, {options.set} set\n", flush=True)
    report(options.binary, chats, verbose=options.verbose)


if __name__ == "__main__":
    main()
