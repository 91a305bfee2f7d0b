"""Ollama's own API."""

import json

from mocks.model import READ, WRITTEN, Answer, Prompt, answer
from mocks.wire import Json, Reply, Request, pieces, require, whole

MODEL = {"name": "scripted:latest", "model": "scripted:latest", "size": 1, "context_length": 8192}
SHOWN = {"model_info": {"general.architecture": "llama"}, "capabilities": ["completion", "tools", "thinking", "vision"]}
DONE = {"done": True, "done_reason": "stop", "total_duration": 5, "prompt_eval_count": READ, "eval_count": WRITTEN}


def chat(request: Request) -> Reply:
    body = request.json
    said = _answer(body, body["messages"])
    calls = [
        {"function": {"index": at, "name": name, "arguments": given}} for at, (name, given) in enumerate(said.calls)
    ]
    if body.get("stream", True):
        parts = [{"thinking": piece} for piece in pieces(said.thought)] + [{"content": p} for p in pieces(said.text)]
        parts += [*({"tool_calls": [call]} for call in calls), {}]
    else:
        fields = {"content": said.text, "thinking": said.thought, "tool_calls": calls}
        parts = [{name: value for name, value in fields.items() if value}]
    return _reply(body, [{"message": {"role": "assistant", "content": ""} | part} for part in parts])


def generate(request: Request) -> Reply:
    body = request.json
    said = _answer(body, [{"role": "user", "content": body["prompt"]}])
    return _reply(
        body, [{"response": t} for t in ([*pieces(said.text), ""] if body.get("stream", True) else [said.text])]
    )


def _answer(body: Json, messages: list[Json]) -> Answer:
    prompt = Prompt(tools=[tool["function"] for tool in body.get("tools") or []], thinks=bool(body.get("think")))
    prompt.schema = body["format"] if isinstance(body.get("format"), dict) else None
    rooms: list[str] = []
    for message in messages:
        content = message.get("content") or ""
        require(isinstance(content, str), "cannot unmarshal array into content of type string")
        for call in message.get("tool_calls") or []:
            require(isinstance(call["function"]["arguments"], dict), "cannot unmarshal string into arguments")
            rooms.append(call["function"]["arguments"]["room"])
        prompt.images += message.get("images") or []
        prompt.turns.append((rooms.pop(0) if message["role"] == "tool" else message["role"], content))
    return answer(prompt)


def _reply(body: Json, parts: list[Json]) -> Reply:
    lines = [{"model": body["model"], "created_at": "2025-01-01T00:00:00Z", "done": False} | part for part in parts]
    lines[-1] |= DONE
    if not body.get("stream", True):
        return whole(lines[0])
    return _lines(lines)


def _lines(lines: list[Json]) -> Reply:
    return Reply([f"{json.dumps(line)}\n".encode() for line in lines], "application/x-ndjson")


ROUTES = {
    "POST /chat": chat,
    "POST /generate": generate,
    "POST /embed": lambda request: whole({"embeddings": [[len(text), 0.5] for text in request.json["input"]]}),
    "GET /tags": lambda _: whole({"models": [MODEL]}),
    "GET /ps": lambda _: whole({"models": [MODEL]}),
    "GET /version": lambda _: whole({"version": "0.12.0"}),
    "POST /show": lambda _: whole(SHOWN),
    "POST /pull": lambda _: _lines([{"status": "pulling manifest"}, {"status": "success"}]),
    "POST /copy": lambda _: whole({}),
    "DELETE /delete": lambda _: whole({}),
}
