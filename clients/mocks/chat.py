"""OpenAI's chat completions, embeddings and models."""

import base64
import json
import struct
from collections.abc import Iterator

from mocks.model import READ, WRITTEN, Answer, Prompt, answer
from mocks.wire import Json, Reply, Request, pieces, require, text_of, whole

MODEL = {"id": "scripted", "object": "model", "created": 1, "owned_by": "tests"}
USAGE = {
    "prompt_tokens": READ,
    "completion_tokens": WRITTEN,
    "total_tokens": READ + WRITTEN,
    "prompt_tokens_details": {"cached_tokens": 4},
}


def complete(request: Request) -> Reply:
    body = request.json
    require(body.get("model"), "you must provide a model parameter")
    said = answer(_prompt(body))
    calls = [
        {"id": request.id(f"call_{at}"), "type": "function", "function": {"name": name, "arguments": json.dumps(given)}}
        for at, (name, given) in enumerate(said.calls)
    ]
    head = {"id": request.id("chatcmpl-"), "created": 1, "model": body["model"], "system_fingerprint": "fp_1"}
    finish = "tool_calls" if calls else "stop"
    if not body.get("stream"):
        extras = {"tool_calls": calls, "reasoning_content": said.thought}
        message = {"role": "assistant", "content": said.text or None} | {k: v for k, v in extras.items() if v}
        choices = [{"index": 0, "message": message, "finish_reason": finish}]
        return whole(head | {"object": "chat.completion", "choices": choices, "usage": USAGE})
    steps = [*((delta, None) for delta in _deltas(said, calls)), ({}, finish)]
    chunks = [{"choices": [{"index": 0, "delta": delta, "finish_reason": end}]} for delta, end in steps]
    if body.get("stream_options", {}).get("include_usage"):
        chunks.append({"choices": [], "usage": USAGE})
    events = [*(json.dumps(head | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks), "[DONE]"]
    return Reply([f"data: {event}\n\n".encode() for event in events], "text/event-stream")


def _prompt(body: Json) -> Prompt:
    prompt, open_calls = Prompt(tools=[tool["function"] for tool in body.get("tools", [])]), {}
    prompt.schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
    switched_on = body.get("chat_template_kwargs", {}).get("enable_thinking", False)
    prompt.thinks = switched_on or body.get("reasoning_effort", "none") != "none"
    for message in body["messages"]:
        role, content = message["role"].replace("developer", "system"), message.get("content")
        if role == "tool":
            require(message.get("tool_call_id") in open_calls, "a tool message must answer a preceding tool call")
            role = open_calls.pop(message["tool_call_id"])
        else:
            require(not open_calls, f"these tool calls have no response: {list(open_calls)}")
        for part in content if isinstance(content, list) else []:
            require(part["type"] in ("text", "image_url"), f"invalid content type: {part['type']}")
            if part["type"] == "image_url":
                prompt.images.append(part["image_url"]["url"].removeprefix("data:image/png;base64,"))
        for call in message.get("tool_calls") or []:
            open_calls[call["id"]] = json.loads(call["function"]["arguments"])["room"]
        prompt.turns.append((role, text_of(content)))
    return prompt


def _deltas(said: Answer, calls: list[Json]) -> Iterator[Json]:
    yield {"role": "assistant", "content": ""}
    yield from ({"reasoning_content": piece} for piece in pieces(said.thought))
    yield from ({"content": piece} for piece in pieces(said.text))
    for at, call in enumerate(calls):
        yield {"tool_calls": [call | {"index": at, "function": call["function"] | {"arguments": ""}}]}
        for piece in pieces(call["function"]["arguments"]):
            yield {"tool_calls": [{"index": at, "function": {"arguments": piece}}]}


def embed(request: Request) -> Reply:
    body, data = request.json, []
    for at, text in enumerate(body["input"]):
        vector = [len(text), 0.5]
        packed = base64.b64encode(struct.pack("<2f", *vector)).decode()
        written = packed if body.get("encoding_format") == "base64" else vector
        data.append({"object": "embedding", "index": at, "embedding": written})
    usage = {"prompt_tokens": READ, "total_tokens": READ}
    return whole({"object": "list", "model": body["model"], "data": data, "usage": usage})


ROUTES = {
    "POST /chat/completions": complete,
    "POST /embeddings": embed,
    "GET /models": lambda _: whole({"object": "list", "data": [MODEL]}),
    "GET /models/scripted": lambda _: whole(MODEL),
}
