"""The public sets of labelled sentences, split and put into the shapes that clients send."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from harness.cases import Case, read_cases, seeded, shuffled
from harness.chat import MODEL, Json
from harness.exchanges import Exchange, calling

OUT_OF_SCOPE = "oos"
HELD_OUT_SHARE = 0.15

WRAPPER = (
    "You sort the messages that reach our assistant. Read the message below and decide what its "
    "writer wants.\n\nMessage: {}\n\nReply with the name of the intent and nothing else."
)
SNIPS_PROMPT = "You are a voice assistant. Call the tool that does what the user asks."


def split(data: Path, name: str, seed: int) -> tuple[list[Case], list[Case]]:
    """The rows to teach and to ask, shuffled. No text that is asked is also taught."""
    rng = seeded(seed, name, "split")
    taught = shuffled(read_cases(data / name / "train.jsonl"), rng)
    if name == "banking77":
        held_out = round(len(taught) * HELD_OUT_SHARE)
        asked, taught = taught[:held_out], taught[held_out:]
    else:
        asked = shuffled(read_cases(data / name / "val.jsonl"), rng)
    known = {_plain(case.input) for case in taught}
    return taught, [case for case in asked if _plain(case.input) not in known]


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def in_scope(cases: Iterable[Case]) -> list[Case]:
    return [case for case in cases if case.kind != OUT_OF_SCOPE]


def few_of_each(cases: Sequence[Case], count: int, seed: int) -> list[Case]:
    rng = seeded(seed, "few")
    by_label: dict[str, list[Case]] = defaultdict(list)
    for case in shuffled(cases, rng):
        by_label[case.kind].append(case)
    return shuffled((case for group in by_label.values() for case in group[:count]), rng)


def wrapped(cases: Iterable[Case]) -> list[Case]:
    return [replace(case, input=WRAPPER.format(case.input)) for case in cases]


def snips_calls(data: Path, *parts: Sequence[Case]) -> list[list[Exchange]]:
    """Each part as calls of a tool for each intent, with the slots as its arguments."""
    rows: list[Json] = []
    for name in ("train", "val"):
        with (data / "snips" / f"{name}.jsonl").open(encoding="utf-8") as lines:
            rows += [json.loads(line) for line in lines if line.strip()]
    slots = {(row["input"], row["kind"]): row["slots"] for row in rows}
    tools = [_tool(intent, rows) for intent in sorted({row["kind"] for row in rows})]

    def call(case: Case) -> Exchange:
        turns = [("system", SNIPS_PROMPT), ("user", case.input)]
        messages = [{"role": role, "content": content} for role, content in turns]
        request = {"model": MODEL, "messages": messages, "tools": tools}
        reply = calling(case.kind, slots[case.input, case.kind])
        return Exchange(request, reply, case.input, case.kind)

    return [list(map(call, part)) for part in parts]


def _tool(intent: str, rows: Iterable[Json]) -> Json:
    pairs = [pair for row in rows if row["kind"] == intent for pair in row["slots"].items()]
    text: Json = {"type": "string"}
    properties = dict.fromkeys(sorted({slot for slot, _ in pairs}), text)
    # A slot that a sentence has twice is a list.
    for slot in (slot for slot, value in pairs if isinstance(value, list)):
        properties[slot] = {"anyOf": [text, {"type": "array", "items": text}]}
    parameters = {"type": "object", "properties": properties}
    return {"type": "function", "function": {"name": intent, "parameters": parameters}}
