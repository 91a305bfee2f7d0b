"""Logs of real models' traffic, and whether two replies mean the same."""

import gzip
import json
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.chat import Json
from harness.exchanges import answer_text
from harness.scoring import same_answer

SUFFIX = ".jsonl.gz"
FENCE = re.compile(r"^```\w*\s*|\s*```$")
BRACKETED_VERDICT = re.compile(r"\[(yes|no)\]", re.IGNORECASE)


@dataclass(frozen=True)
class Logged:
    request: Json
    reply: Json
    """The assistant's message."""
    layout: str | None = None
    """What the request was made from. For scoring only."""
    task: int | str | None = None


def read_log(file: Path) -> list[Logged]:
    return with_tools([_logged(row) for row in log_rows(file)])


def _logged(row: Json) -> Logged:
    reply = row["response"]["choices"][0]["message"]
    return Logged(row["request"], reply, row.get("layout"), row.get("task"))


def log_rows(file: Path) -> Iterator[Json]:
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def with_tools(log: Sequence[Logged]) -> list[Logged]:
    """A log that has calls and no `tools` gets the tools that its calls show."""
    arguments: dict[str, set[str]] = {}
    for row in log:
        for call in row.reply.get("tool_calls") or []:
            names = arguments.setdefault(call["function"]["name"], set())
            names.update(json.loads(call["function"]["arguments"]))
    if not arguments:
        return list(log)
    tools = [_tool(name, sorted(own)) for name, own in sorted(arguments.items())]
    return [replace(row, request={"tools": tools} | row.request) for row in log]


def _tool(name: str, arguments: Sequence[str]) -> Json:
    schema = {"type": "object", "properties": {argument: {} for argument in arguments}}
    return {"type": "function", "function": {"name": name, "parameters": schema}}


def request_key(request: Json) -> Hashable:
    """The same for a client's request and for a spot check of it."""
    messages = request["messages"]
    return tuple(str(message.get("content")).strip() for message in (messages[0], messages[-1]))


def means_the_same(answer: str, logged: Json) -> bool:
    """JSON and calls are compared parsed, a worked answer by its verdict, and a label loosely."""
    ours, theirs = (FENCE.sub("", text.strip()) for text in (answer, answer_text(logged)))
    if ours.startswith("{") or theirs.startswith("{"):
        return same_answer(ours, theirs)
    return gist(ours) == gist(theirs)


def gist(text: str) -> str:
    verdicts = BRACKETED_VERDICT.findall(text)
    return str(verdicts[-1] if verdicts else text).lower().removesuffix(".")
