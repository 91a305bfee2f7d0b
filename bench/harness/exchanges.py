"""Whole request bodies, with tools or a response format, and their true replies."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from harness.cases import Case
from harness.chat import Json
from harness.driver import Habitus, Reply

CALL_ID = "call_0"


@dataclass(frozen=True)
class Exchange:
    request: Json
    reply: Json
    """The assistant's message that a correct model gives."""
    shown: str
    """The part of the request that a table shows."""
    kind: str

    @property
    def case(self) -> Case:
        return Case(self.shown, answer_text(self.reply), self.kind)

    def row(self) -> Json:
        """A line of chat JSONL."""
        return self.request | {"messages": [*self.request["messages"], self.reply]}


def saying(text: str) -> Json:
    return {"role": "assistant", "content": text}


def calling(tool: str, arguments: Json) -> Json:
    function = {"name": tool, "arguments": json.dumps(arguments, ensure_ascii=False)}
    call = {"id": CALL_ID, "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def calling_all(calls: Iterable[tuple[str, Json]]) -> Json:
    """Several calls in one message."""
    made = [calling(*call)["tool_calls"][0] | {"id": f"call_{at}"} for at, call in enumerate(calls)]
    return {"role": "assistant", "content": None, "tool_calls": made}


def parsed_calls(message: Json) -> list[Json]:
    functions = [call["function"] for call in message.get("tool_calls") or []]
    return [{"name": f["name"], "arguments": json.loads(f["arguments"])} for f in functions]


def call_keys(calls: Iterable[Json]) -> list[str]:
    """Equal for equal parsed calls, whatever their order and that of their arguments."""
    return sorted(json.dumps(call, sort_keys=True) for call in calls)


def answer_text(message: Json) -> str:
    """A message as `ask` prints it and feedback takes it."""
    if not (calls := parsed_calls(message)):
        return str(message["content"])
    value = calls if len(calls) > 1 else calls[0]
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def ask_all(mind: Habitus, exchanges: Sequence[Exchange]) -> list[Reply]:
    """With no model there are no replies to imitate, so no request teaches the next."""
    return mind.ask_rows([one.case for one in exchanges], (one.request for one in exchanges))
