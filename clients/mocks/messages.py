"""Anthropic's Messages API. It is as strict as the real one is known to be, since a translation must be too."""

import hashlib
import json
import re
from collections.abc import Iterator
from itertools import groupby

from anthropic.types.message_create_params import MessageCreateParamsBase

from mocks.model import READ, WRITTEN, Prompt, answer
from mocks.wire import Json, Reply, Request, named_events, pieces, require, text_of, whole

FIELDS = {*MessageCreateParamsBase.__annotations__, "stream", "temperature", "top_p", "top_k"}
BLOCKS = {"user": ("text", "image", "tool_result"), "assistant": ("text", "tool_use", "thinking", "redacted_thinking")}
NAME = re.compile(r"[a-zA-Z0-9_-]{1,128}")
MODEL = {"type": "model", "id": "scripted", "display_name": "Scripted", "created_at": "2025-01-01T00:00:00Z"}
USAGE = {"input_tokens": READ, "output_tokens": WRITTEN, "cache_creation_input_tokens": 0, "cache_read_input_tokens": 0}
CACHED = 2048


def signature(thought: str) -> str:
    return hashlib.sha256(thought.encode()).hexdigest()


def create(request: Request) -> Reply:
    body = request.json
    require(isinstance(body.get("max_tokens"), int), "max_tokens: Field required")
    said, content = answer(_prompt(request)), []
    if said.thought:
        content.append({"type": "thinking", "thinking": said.thought, "signature": signature(said.thought)})
    if said.text:
        content.append({"type": "text", "text": said.text})
    for at, (name, arguments) in enumerate(said.calls):
        content.append({"type": "tool_use", "id": request.id(f"toolu_{at}"), "name": name, "input": arguments})
    message = {
        "id": request.id("msg_"),
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": content,
        "stop_reason": "tool_use" if said.calls else "end_turn",
        "stop_sequence": None,
        "usage": USAGE | {"cache_read_input_tokens": CACHED if b'"cache_control"' in request.body else 0},
    }
    return named_events(_events(message)) if body.get("stream") else whole(message)


def count_tokens(request: Request) -> Reply:
    return whole({"input_tokens": sum(len(text.split()) for _, text in _prompt(request).turns)})


def _prompt(request: Request) -> Prompt:
    body = request.json
    require("anthropic-version" in request.headers, "anthropic-version: header is required")
    require(body.get("model") and body.get("messages"), "model and messages: Field required")
    require(body.keys() <= FIELDS, f"{sorted(body.keys() - FIELDS)}: Extra inputs are not permitted")
    require(None not in body.values(), "Input should not be null")
    require(0 <= body.get("temperature", 1) <= 1, "temperature: range: 0..1")
    require(isinstance(body.get("tool_choice", {}), dict), "tool_choice: Input should be a valid dictionary")
    prompt = Prompt([("system", text_of(body.get("system")))], [_tool(tool) for tool in body.get("tools", [])])
    prompt.schema = body.get("output_config", {}).get("format", {}).get("schema")
    is_closed = prompt.schema is None or prompt.schema.get("additionalProperties") is False
    require(is_closed, "output_config.format.schema: 'additionalProperties' must be explicitly set to false")
    # Messages of one role in a row are one turn.
    grouped = groupby(body["messages"], lambda message: message["role"])
    turns = [(role, [block for message in own for block in _blocks(message)]) for role, own in grouped]
    _read_turns(turns, prompt)
    prompt.thinks = body.get("thinking", {}).get("type") in ("enabled", "adaptive")
    if prompt.thinks:
        _check_thinking(body, turns)
    return prompt


def _tool(tool: Json) -> Json:
    require(NAME.fullmatch(tool.get("name", "")), "tools.name: String should match pattern")
    require(tool.get("input_schema", {}).get("type") == "object", "tools.input_schema.type: Input should be 'object'")
    return {"name": tool["name"], "parameters": tool["input_schema"]}


def _blocks(message: Json) -> list[Json]:
    role, content = message["role"], message["content"]
    require(message.keys() == {"role", "content"}, f"messages: Extra inputs are not permitted: {list(message)}")
    require(role in BLOCKS, f'messages: Unexpected role "{role}"')
    require(content, "messages: all messages must have non-empty content")
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    for block in blocks:
        require(block["type"] in BLOCKS[role], f"messages: `{block['type']}` is no block of the {role}")
        require(block.get("text", "-").strip(), "messages: text content blocks must contain non-whitespace text")
        if block["type"] == "thinking":
            require(block.get("signature") == signature(block["thinking"]), "Invalid `signature` in `thinking` block")
    return blocks


def _read_turns(turns: list[tuple[str, list[Json]]], prompt: Prompt) -> None:
    open_calls: dict[str, str] = {}
    for role, blocks in turns:
        for block in blocks:
            if block["type"] == "tool_result":
                require(block["tool_use_id"] in open_calls, "unexpected `tool_use_id` found in `tool_result` blocks")
                prompt.turns.append((open_calls.pop(block["tool_use_id"]), text_of(block.get("content"))))
                continue
            require(role == "assistant" or not open_calls, "`tool_result` blocks must come first, one for each call")
            if block["type"] == "tool_use":
                require(NAME.fullmatch(block["id"]), "tool_use.id: String should match pattern")
                require(block["id"] not in open_calls, "`tool_use` ids must be unique")
                require(isinstance(block["input"], dict), "tool_use.input: Input should be a valid dictionary")
                open_calls[block["id"]] = block["input"]["room"]
            elif block["type"] == "image":
                require(block["source"].get("media_type") == "image/png", "Image does not match its media type")
                prompt.images.append(block["source"]["data"])
            elif block["type"] == "text":
                prompt.turns.append((role, block["text"]))
        require(role == "assistant" or not open_calls, "`tool_use` ids were found without `tool_result` blocks")


def _check_thinking(body: Json, turns: list[tuple[str, list[Json]]]) -> None:
    require(body.get("temperature", 1) == 1 and "top_k" not in body, "sampling may not be set with thinking")
    require(body.get("tool_choice", {}).get("type") not in ("any", "tool"), "thinking may not force a tool")
    if body["thinking"]["type"] == "enabled":
        budget = body["thinking"].get("budget_tokens", 0)
        require(1024 <= budget < body.get("max_tokens", budget + 1), "budget_tokens: from 1024 to under max_tokens")
        if turns[-1][1][0]["type"] == "tool_result":
            require("thinking" in turns[-2][1][0]["type"], "a final `assistant` message must start with thinking")


def _events(message: Json) -> Iterator[Json]:
    usage = message["usage"] | {"output_tokens": 1}
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None, "usage": usage}}
    yield {"type": "ping"}
    for at, block in enumerate(message["content"]):
        empty = {name: type(block[name])() for name in ("text", "thinking", "signature", "input") if name in block}
        yield {"type": "content_block_start", "index": at, "content_block": block | empty}
        yield from ({"type": "content_block_delta", "index": at, "delta": delta} for delta in _deltas(block))
        yield {"type": "content_block_stop", "index": at}
    end = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": end, "usage": {"output_tokens": WRITTEN}}
    yield {"type": "message_stop"}


def _deltas(block: Json) -> Iterator[Json]:
    kind = block["type"]
    if kind == "tool_use":
        for piece in ["", *pieces(json.dumps(block["input"]))]:
            yield {"type": "input_json_delta", "partial_json": piece}
    else:
        yield from ({"type": f"{kind}_delta", kind: piece} for piece in pieces(block[kind]))
    if kind == "thinking":
        yield {"type": "signature_delta", "signature": block["signature"]}


ROUTES = {
    "POST /messages": create,
    "POST /messages/count_tokens": count_tokens,
    "GET /models": lambda _: whole({"data": [MODEL], "has_more": False, "first_id": "scripted", "last_id": "scripted"}),
    "GET /models/scripted": lambda _: whole(MODEL),
}
