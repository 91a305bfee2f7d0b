"""Asks why: of habitus, and of the same model with the same facts."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from harness.backend import ChatHandler
from harness.chat import Json, Message
from harness.driver import fresh_mind
from harness.embedded import complete
from harness.journal import Journal, key_of
from sensors.playing import HomeMind
from sensors.world import Why

BASELINE_TOKENS = 120
NEUTRAL = "That may be so."


@dataclass
class Asked:
    why: Why
    row: Json
    """What `ask_why` gave."""
    baseline: str | None = None


def ask_why(mind: HomeMind, question: str, backend: str | None) -> Json:
    started = time.perf_counter()
    reply = mind.ask_one(question, backend)
    seconds = time.perf_counter() - started
    steps = mind.trace(str(reply["id"]))["steps"]
    step: Json = next((own for own in reversed(steps) if own["step"] == "cognitive_expansion"), {})
    return {
        "question": question,
        "answer": reply["answer"] or "",
        "seconds": seconds,
        "expanded": bool(step.get("should_run")),
        "notes": step.get("notes") or "",
        "step": step,
    }


def add_baselines(asked: Sequence[Asked], journal: Journal, binary: Path) -> None:
    """The server starts only if an answer is not saved."""
    with ExitStack() as stack:
        url = None
        for one in asked:
            if not one.row["expanded"]:
                one.baseline = one.row["answer"]
                continue
            prompt = f"{one.row['notes'].strip()}\n\n{one.why.question}".lstrip()
            key = key_of(prompt, BASELINE_TOKENS)
            if (row := journal.get(key)) is None:
                if url is None:
                    mind = stack.enter_context(fresh_mind(binary))
                    url = stack.enter_context(mind.server(None)).url
                answer = complete(url, [Message("user", prompt)], BASELINE_TOKENS)
                row = journal.add(key, {"prompt": prompt} | answer)
            one.baseline = row["answer"]


def neutral(schema: Json, root: Json | None = None) -> object:
    """A value that fits a JSON schema, and blames nothing."""
    root = root or schema
    if "$ref" in schema:
        target = root
        for name in schema["$ref"].split("/")[1:]:
            target = target[name]
        return neutral(target, root)
    if "const" in schema:
        return schema["const"]
    if "enum" in schema:
        return schema["enum"][0]
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return neutral(choices[0], root)
    kind = schema.get("type", "object")
    middle = (schema.get("minimum", 0) + schema.get("maximum", schema.get("minimum", 0) + 1)) / 2
    match kind[0] if isinstance(kind, list) else kind:
        case "object":
            return {name: neutral(own, root) for name, own in schema.get("properties", {}).items()}
        case "array":
            count = min(max(1, schema.get("minItems", 0)), schema.get("maxItems", 1000))
            return [neutral(schema.get("items", {}), root)] * count
        case "string":
            return NEUTRAL.ljust(schema.get("minLength", 0), ".")[: schema.get("maxLength")]
        case "number":
            return middle
        case "integer":
            return int(middle)
        case "boolean":
            return False
    return None


class _Handler(ChatHandler):
    def complete(self, request: Json, *, own: bool) -> None:
        wanted = request.get("response_format") or {"type": "text"}
        schema = wanted.get("json_schema", {}).get("schema", {})
        answer = NEUTRAL if wanted["type"] == "text" else json.dumps(neutral(schema))
        self._send_message(request, {"role": "assistant", "content": answer})


@contextmanager
def neutral_backend() -> Iterator[str]:
    """Gives its URL. With it, an answer holds only what habitus's code has found."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
