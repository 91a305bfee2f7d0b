"""An agent's side of one conversation: it sends the history, and runs the calls."""

from collections.abc import Iterator
from random import Random

from harness.chat import MODEL, Json
from harness.exchanges import call_keys, parsed_calls
from loops.steps import Agent, Step, System


def is_right(message: Json, step: Step) -> bool:
    """A remark beside a call does not count, and nor does the order of parallel calls."""
    if call_keys(parsed_calls(message)) != call_keys(call.parsed for call in step.calls):
        return False
    return bool(step.calls) or message.get("content") == step.text


class Dialogue:
    def __init__(self, agent: Agent, rng: Random) -> None:
        self._events, self._tools = agent.converse(rng), agent.definitions()
        self._messages: list[Json] = []

    def __iter__(self) -> Iterator[tuple[Json, Step]]:
        """Each request with its right step. `take` that step before going on."""
        for event in self._events:
            if isinstance(event, Step):
                yield {"model": MODEL, "messages": [*self._messages], "tools": self._tools}, event
            else:
                role = "system" if isinstance(event, System) else "user"
                self._messages.append({"role": role, "content": event.text})

    def take(self, step: Step, message: Json) -> None:
        """The message must be a right one."""
        self._messages.append(message)
        for sent, parsed in zip(
            message.get("tool_calls") or [], parsed_calls(message), strict=True
        ):
            result = next(call.result_text for call in step.calls if call.parsed == parsed)
            self._messages.append({"role": "tool", "tool_call_id": sent["id"], "content": result})
