"""The scripted model. Its replies show what reached it, so a loss in translation changes them."""

import base64
import json
import re
from dataclasses import dataclass, field

from backend import PROSE, RECORD
from mocks.wire import Json

THOUGHT = "Let me think about that first."
READ, WRITTEN = 11, 7
CRATE_PRICE = 17


@dataclass
class Prompt:
    turns: list[tuple[str, str]] = field(default_factory=list)
    """A role and a text. The role of a tool's result is the room that its call named."""
    tools: list[Json] = field(default_factory=list)
    """Each has `name` and `parameters`."""
    images: list[str] = field(default_factory=list)
    schema: Json | None = None
    thinks: bool = False


@dataclass(frozen=True)
class Answer:
    text: str = ""
    calls: tuple[tuple[str, Json], ...] = ()
    thought: str = ""


def answer(prompt: Prompt) -> Answer:
    thought, (role, asked) = THOUGHT if prompt.thinks else "", prompt.turns[-1]
    if role != "user" or not prompt.tools:
        return Answer(_text(prompt), thought=thought)
    tool = prompt.tools[0]
    # A proxy may ask for structured output as a forced call.
    if _is_record(tool["parameters"]):
        return Answer(calls=((tool["name"], RECORD),), thought=thought)
    rooms = re.findall("kitchen|hall", asked) if "room" in tool["parameters"].get("properties", {}) else []
    return Answer("" if rooms else _text(prompt), tuple((tool["name"], {"room": room}) for room in rooms), thought)


def _text(prompt: Prompt) -> str:
    role, asked = prompt.turns[-1]
    if role != "user":
        results = [turn for turn in prompt.turns if turn[0] not in ("system", "user", "assistant")]
        return "; ".join(f"{room} is {result}" for room, result in results)
    if asked.startswith("Repeat"):
        return " | ".join(f"{role}: {text}" for role, text in prompt.turns[:-1] if text)
    if prompt.images:
        return f"I see {len(base64.b64decode(prompt.images[-1], validate=True))} bytes."
    if prompt.schema and _is_record(prompt.schema):
        return json.dumps(RECORD)
    if crates := re.search(r"(\d+) crates", asked):
        return f"${int(crates[1]) * CRATE_PRICE}"
    return PROSE


def _is_record(schema: Json) -> bool:
    return schema.get("properties", {}).keys() == RECORD.keys()
