"""OpenAI's Responses API, with stored responses."""

import json
from collections.abc import Callable, Iterator

from mocks.model import READ, WRITTEN, Prompt, answer
from mocks.wire import Json, Reply, Request, named_events, pieces, require, text_of, whole

USAGE = {
    "input_tokens": READ,
    "input_tokens_details": {"cached_tokens": 4},
    "output_tokens": WRITTEN,
    "output_tokens_details": {"reasoning_tokens": 0},
    "total_tokens": READ + WRITTEN,
}
ECHOED = ("model", "instructions", "metadata", "previous_response_id")


class Responses:
    def __init__(self) -> None:
        self._stored: dict[str, tuple[Json, list[Json]]] = {}

    def routes(self) -> dict[str, Callable[..., Reply]]:
        return {
            "POST /responses": self._create,
            "GET /responses/([^/]+)": lambda _, name: whole(self._find(name)[0]),
            "GET /responses/([^/]+)/input_items": self._input_items,
            "DELETE /responses/([^/]+)": self._delete,
        }

    def _find(self, name: str, status: int = 404) -> tuple[Json, list[Json]]:
        require(name in self._stored, f"Response with id '{name}' not found.", status)
        return self._stored[name]

    def _input_items(self, _: Request, name: str) -> Reply:
        items = [{"id": f"item_{at}"} | item for at, item in enumerate(self._find(name)[1])]
        return whole({"object": "list", "data": items[::-1], "has_more": False})

    def _delete(self, _: Request, name: str) -> Reply:
        self._find(name)
        del self._stored[name]
        return whole({"id": name, "object": "response", "deleted": True})

    def _create(self, request: Request) -> Reply:
        body, items = request.json, []
        if previous := body.get("previous_response_id"):
            earlier, given = self._find(previous, 400)
            items = [*given, *earlier["output"]]
        items += map(
            _item, [{"role": "user", "content": body["input"]}] if isinstance(body["input"], str) else body["input"]
        )
        response = {name: body.get(name) for name in ECHOED} | {
            "id": request.id("resp_"),
            "object": "response",
            "created_at": 1,
            "status": "completed",
            "output": list(_output(request, _prompt(body, items))),
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": body.get("tools", []),
            "usage": USAGE,
        }
        if body.get("store", True):
            self._stored[response["id"]] = response, items
        if not body.get("stream"):
            return whole(response)
        return named_events(event | {"sequence_number": at} for at, event in enumerate(_events(response)))


def _item(item: Json) -> Json:
    if isinstance(item.get("content"), str):
        kind = "output_text" if item["role"] == "assistant" else "input_text"
        item = item | {"content": [{"type": kind, "text": item["content"]}]}
    return {"type": "message"} | item


def _prompt(body: Json, items: list[Json]) -> Prompt:
    prompt = Prompt([("system", body.get("instructions") or "")])
    prompt.tools = [tool for tool in body.get("tools", []) if tool["type"] == "function"]
    prompt.schema, prompt.thinks = body.get("text", {}).get("format", {}).get("schema"), "reasoning" in body
    open_calls = {}
    for item in items:
        if item["type"] == "function_call":
            open_calls[item["call_id"]] = json.loads(item["arguments"])["room"]
        elif item["type"] == "function_call_output":
            require(item["call_id"] in open_calls, f"No tool call found for output with call_id {item['call_id']}.")
            prompt.turns.append((open_calls.pop(item["call_id"]), text_of(item["output"])))
        elif item["type"] == "message":
            kinds = ("output_text", "refusal") if item["role"] == "assistant" else ("input_text", "input_image")
            require(all(part["type"] in kinds for part in item["content"]), f"Supported values are: {kinds}.")
            urls = [part["image_url"] for part in item["content"] if part["type"] == "input_image"]
            prompt.images += [url.removeprefix("data:image/png;base64,") for url in urls]
            prompt.turns.append((item["role"].replace("developer", "system"), text_of(item["content"])))
    require(not open_calls, f"No tool output found for function call {list(open_calls)}.")
    return prompt


def _output(request: Request, prompt: Prompt) -> Iterator[Json]:
    said, done = answer(prompt), {"status": "completed"}
    if said.thought:
        summary = [{"type": "summary_text", "text": said.thought}]
        yield {"type": "reasoning", "id": request.id("rs_"), "summary": summary, "encrypted_content": "c2VhbGVk"}
    if {"type": "web_search"} in request.json.get("tools", []):
        yield done | {"type": "web_search_call", "id": request.id("ws_"), "action": {"type": "search", "query": "x"}}
    if said.text:
        content = [{"type": "output_text", "text": said.text, "annotations": []}]
        yield done | {"type": "message", "id": request.id("msg_"), "role": "assistant", "content": content}
    for at, (name, arguments) in enumerate(said.calls):
        ids = {"id": request.id(f"fc_{at}"), "call_id": request.id(f"call_{at}")}
        yield done | ids | {"type": "function_call", "name": name, "arguments": json.dumps(arguments)}


def _events(response: Json) -> Iterator[Json]:
    yield {"type": "response.created", "response": response | {"status": "in_progress", "output": [], "usage": None}}
    for at, item in enumerate(response["output"]):
        place = {"output_index": at, "item_id": item["id"]}
        empty = {name: type(item[name])() for name in ("content", "arguments") if name in item}
        yield {"type": "response.output_item.added", "output_index": at, "item": item | empty}
        for part in item.get("content", []):
            inside = place | {"content_index": 0}
            yield inside | {"type": "response.content_part.added", "part": part | {"text": ""}}
            for piece in pieces(part["text"]):
                yield inside | {"type": "response.output_text.delta", "delta": piece, "logprobs": []}
            yield inside | {"type": "response.content_part.done", "part": part}
        for piece in pieces(item.get("arguments", "")):
            yield place | {"type": "response.function_call_arguments.delta", "delta": piece}
        yield {"type": "response.output_item.done", "output_index": at, "item": item}
    yield {"type": "response.completed", "response": response}
