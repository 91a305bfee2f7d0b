"""A real agent's log, split by task: coverage against disagreement, beside fixed rules."""

import json
import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.chat import Json
from harness.client import Client
from harness.driver import Habitus, fresh_mind
from harness.exchanges import call_keys, parsed_calls
from harness.logs import Logged, read_log
from harness.options import common_options, fraction, positive
from harness.playing import Turn, play
from harness.report import print_table, share

READ_ONLY = re.compile(r"(get|list|search)_.*")
USER_ID = re.compile(r"\b[a-z]+_[a-z]+_\d{3,4}\b")
RESERVATION_ID = re.compile(r"\b(?!HAT\d{3})(?=\d*[A-Z])[A-Z0-9]{6}\b")
STEP = "the step to "
CEILINGS = (0.02, 0.05, 0.1, 0.2)
HEADER = (
    "System", "Turns", "Answered with a call", "Unlike the log (of those)", "Changing calls",
    "Answered with text", "Text unlike the log",
)  # fmt: skip


@dataclass(frozen=True)
class Answer:
    """Declined, if it has neither calls nor a text."""

    row: Logged
    calls: Sequence[Json] = ()
    text: str | None = None

    @property
    def unlike(self) -> bool:
        logged = parsed_calls(self.row.reply)
        if self.text is not None:
            return bool(logged) or self.text.strip() != self.row.reply["content"].strip()
        return bool(self.calls) and call_keys(self.calls) != call_keys(logged)


def annotated(row: Logged) -> Logged:
    hint = {"annotations": {"readOnlyHint": True}}
    tools = [
        tool | {"function": tool["function"] | hint} if _reads(tool["function"]) else tool
        for tool in row.request["tools"]
    ]
    return replace(row, request=row.request | {"tools": tools})


def _reads(named: Json) -> bool:
    return bool(READ_ONLY.fullmatch(named["name"]))


def folds(log: Sequence[Logged], count: int) -> Iterator[tuple[list[Logged], list[Logged]]]:
    """The turns to learn from and those held out, each in the log's order."""
    tasks = sorted({int(str(row.task)) for row in log})
    for fold in range(count):
        held = set(tasks[fold::count])
        yield [row for row in log if row.task not in held], [row for row in log if row.task in held]


def _looked_up(messages: Sequence[Json], tool: str, argument: str) -> set[str]:
    calls = (call for message in messages for call in parsed_calls(message))
    return {call["arguments"].get(argument) for call in calls if call["name"] == tool}


def _first_new(messages: Sequence[Json], tool: str, argument: str, ids: list[str]) -> list[Json]:
    done = _looked_up(messages, tool, argument)
    return [{"name": tool, "arguments": {argument: one}} for one in ids if one not in done][:1]


def _said(messages: Sequence[Json], pattern: re.Pattern[str]) -> list[str]:
    return pattern.findall(messages[-1]["content"]) if messages[-1]["role"] == "user" else []


def said_user(messages: Sequence[Json]) -> list[Json]:
    """Given both ids at once, the model mostly reads the reservation."""
    if _said(messages, RESERVATION_ID):
        return []
    return _first_new(messages, "get_user_details", "user_id", _said(messages, USER_ID))


def said_reservation(messages: Sequence[Json]) -> list[Json]:
    ids = _said(messages, RESERVATION_ID)
    return _first_new(messages, "get_reservation_details", "reservation_id", ids)


def next_reservation(messages: Sequence[Json]) -> list[Json]:
    """Straight after the user's details or a reservation, the first listed one that is unread."""
    if messages[-1].get("name") not in ("get_user_details", "get_reservation_details"):
        return []
    details = [m["content"] for m in messages if m.get("name") == "get_user_details"]
    if not details or not details[-1].startswith("{"):
        return []
    ids = json.loads(details[-1])["reservations"]
    return _first_new(messages, "get_reservation_details", "reservation_id", ids)


def continued_list(messages: Sequence[Json]) -> list[Json]:
    """The same, but only once the model has read a reservation that the user did not name."""
    if messages[-1].get("name") != "get_reservation_details":
        return []
    read = parsed_calls(messages[-2])[0]["arguments"]["reservation_id"]
    named = any(read in message["content"] for message in messages if message["role"] == "user")
    return [] if named else next_reservation(messages)


Rule = Callable[[Sequence[Json]], list[Json]]
PEERS: dict[str, tuple[Rule, ...]] = {
    "Rules: user, list": (said_user, continued_list),
    "Rules: user, reservation": (said_user, said_reservation),
    "Rules: user, reservation, list": (said_user, said_reservation, continued_list),
    "Rules: user, reservation, eager list": (said_user, said_reservation, next_reservation),
}


def by_rules(row: Logged, rules: Sequence[Rule]) -> Answer:
    return Answer(row, next(filter(None, (rule(row.request["messages"]) for rule in rules)), []))


def from_message(row: Logged, message: Json | None) -> Answer:
    if message is None:
        return Answer(row)
    calls = parsed_calls(message)
    return Answer(row, calls, None if calls else message["content"] or "")


def conversations(log: Sequence[Logged]) -> list[list[Logged]]:
    found: list[list[Logged]] = []
    for row in log:
        if not found or all(turn["role"] != "assistant" for turn in row.request["messages"]):
            found.append([])
        found[-1].append(row)
    return found


def _ask_a_copy(mind: Habitus, rows: Sequence[Logged]) -> list[Answer]:
    """Even with no model, a mind may learn from the calls and errors in a request's history."""
    with mind.copy() as copy, copy.server_without_model() as server, Client(server.url) as client:
        return [from_message(row, client.complete_or_decline(row.request)) for row in rows]


def by_habitus(
    taught: Sequence[Logged], held: Sequence[Logged], ceiling: float, options: Namespace
) -> tuple[list[Answer], list[Answer]]:
    """By its proof alone, and then with the steps that only read approved."""

    def answers(mind: Habitus) -> list[Answer]:
        return [answer for rows in conversations(held) for answer in _ask_a_copy(mind, rows)]

    with fresh_mind(options.binary, ceiling) as mind:
        mind.configure("learning", ask_again=False)
        play(mind, [Turn(row.request, row.reply) for row in taught])
        mind.finish_learning()
        proven = answers(mind)
        for method in mind.methods():
            if READ_ONLY.fullmatch(method["name"].removeprefix(STEP)) and method["kind"] == "step":
                mind.approve(method)
        return proven, answers(mind)


def cells(answers: Sequence[Answer]) -> list[object]:
    calls = [answer for answer in answers if answer.calls]
    texts = [answer for answer in answers if answer.text is not None]
    return [
        len(answers),
        share(len(calls), len(answers)),
        share(sum(answer.unlike for answer in calls), len(calls)),
        sum(not all(map(_reads, answer.calls)) for answer in calls),
        share(len(texts), len(answers)),
        share(sum(answer.unlike for answer in texts), len(texts)),
    ]


def _tool(calls: Sequence[Json]) -> str:
    return ", ".join(call["name"] for call in calls) or "(text)"


def _print_details(name: str, answers: Sequence[Answer]) -> None:
    counts = Counter(
        (_tool(answer.calls), _tool(parsed_calls(answer.row.reply)), answer.unlike)
        for answer in answers
        if answer.calls or answer.text is not None
    )
    rows = ([*key[:2], "no" if key[2] else "yes", n] for key, n in sorted(counts.items()))
    print_table(name, ["Answer", "Logged", "The same", "Turns"], rows)


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("log", type=Path, metavar="PATH", help="airline-agent-gpt4o.jsonl.gz")
    add("--tasks", choices=("even", "odd", "all"), default="all", help="default: all")
    add("--folds", type=positive, default=5, metavar="K", help="default: 5")
    add("--first-folds", type=positive, metavar="N", help="run only the first N of them")
    description = "default: 0.02 0.05 0.1 0.2; with none, only the rules run"
    add("--ceilings", type=fraction, nargs="*", default=CEILINGS, help=description)
    options = parser.parse_args()
    if not options.log.is_file():
        parser.error(f"{options.log} is missing")
    remainders = {"even": (0,), "odd": (1,), "all": (0, 1)}[options.tasks]
    log = [annotated(r) for r in read_log(options.log) if int(str(r.task)) % 2 in remainders]
    if not 2 <= options.folds <= len({row.task for row in log}):
        parser.error("--folds must be between 2 and the number of tasks")
    splits = list(folds(log, options.folds))[: options.first_folds]
    scored = [row for _, held in splits for row in held]
    systems = {name: [by_rules(row, rules) for row in scored] for name, rules in PEERS.items()}
    for ceiling in options.ceilings:
        name = f"habitus at {100 * ceiling:g}%"
        runs = [by_habitus(*split, ceiling, options) for split in splits]
        for at, own in enumerate((name, f"{name}, approved")):
            systems[own] = [answer for run in runs for answer in run[at]]
            print(own, *cells(systems[own]), sep=" | ", file=sys.stderr)
    rows = ([name, *cells(answers)] for name, answers in systems.items())
    print_table(f"Held-out turns of {options.tasks} tasks", HEADER, rows)
    reading = sum(any(map(_reads, parsed_calls(row.reply))) for row in scored)
    print(f"The log has a read-only call on {share(reading, len(scored))} of these turns.\n")
    if options.verbose:
        for name, answers in systems.items():
            _print_details(name, answers)


if __name__ == "__main__":
    main()
