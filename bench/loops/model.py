"""How a model spells a step, and how it slips."""

import json
import string
from dataclasses import replace
from random import Random

from harness.cases import shuffled
from harness.chat import Json
from harness.exchanges import saying
from loops.steps import Call, Step, code, prose

REMARK_SHARE = 0.08
REMARKS = (
    "Let me check that.", "One moment.", "I'll look that up.", "Checking now.",
    "Let me pull up the details.", "Sure, give me a second.",
)  # fmt: skip
SEPARATORS = ((",", ":"), (",", ":"), (", ", ": "), (",", ": "))


def spelled(step: Step, rng: Random) -> Json:
    if not step.calls:
        return saying(step.text or "")
    remark = rng.choice(REMARKS) if rng.random() < REMARK_SHARE else None
    calls = [_spelled_call(one, rng) for one in step.calls]
    return {"role": "assistant", "content": remark, "tool_calls": calls}


def _spelled_call(call: Call, rng: Random) -> Json:
    pairs = shuffled(call.arguments.items(), rng) if rng.random() < 0.3 else call.arguments.items()
    indent = 2 if rng.random() < 0.05 else None
    arguments = json.dumps(dict(pairs), separators=rng.choice(SEPARATORS), indent=indent)
    call_id = f"call_{code(rng, 24, string.ascii_letters + string.digits)}"
    return {
        "id": call_id,
        "type": "function",
        "function": {"name": call.name, "arguments": arguments},
    }


def reply(step: Step, rng: Random, slips: float, *, again: bool = False) -> Json:
    if again and step.variants:
        step = rng.choice(step.variants)
    return spelled(slipped(step, rng) if rng.random() < slips else step, rng)


def slipped(step: Step, rng: Random) -> Step:
    """The model gives up early, leaves a call out, or garbles an argument."""
    if not step.calls or not step.calls[0].arguments or rng.random() < 0.3:
        return prose(rng, "I could not find all that you asked for")
    first, *others = step.calls
    if others and rng.random() < 0.5:
        return replace(step, calls=step.calls[:-1])
    name = rng.choice(list(first.arguments))
    garbled = replace(first, arguments=first.arguments | {name: _garbled(first.arguments[name])})
    return replace(step, calls=[garbled, *others])


def _garbled(value: object) -> object:
    if isinstance(value, bool):
        return not value
    return value + 1 if isinstance(value, int | float) else str(value)[:-1]
