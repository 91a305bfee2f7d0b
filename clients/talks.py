"""A conversation through each official client, behind one interface, so that one script serves them all."""

import base64
import json
import ssl
from dataclasses import dataclass
from typing import Any

import anthropic
import httpx
import httpx2
import ollama
import openai

from mocks.wire import Json
from served import LIGHTS

MODEL = "scripted"
# Unused on loopback, but each client would otherwise load the certificates, which takes longer than its test.
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
# Tells a client's requests from those that habitus makes for itself.
MARK = {"x-team": "tests", "traceparent": "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"}
PICTURE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
ENCODED_PICTURE = base64.b64encode(PICTURE).decode()
PICTURE_URL = f"data:image/png;base64,{ENCODED_PICTURE}"
TRIP = {
    "type": "object",
    "properties": {"city": {"type": "string"}, "days": {"type": "integer"}},
    "required": ["city", "days"],
}
STRICT_TRIP = TRIP | {"additionalProperties": False}


@dataclass(frozen=True)
class Options:
    stream: bool = False
    system: str = ""
    tools: bool = False
    thinks: bool = False
    structured: bool = False


@dataclass(frozen=True)
class Said:
    text: str
    calls: list[tuple[str, Json]]
    thought: str
    tokens: tuple[int, int]
    """Read and written."""
    ended_well: bool
    """Whether the protocol's reason for stopping fits the reply."""


class Talk:
    """A subclass keeps the history as its client's own guide does: by sending back the objects that it got."""

    def __init__(self, url: str, key: str) -> None:
        self.replies: list[httpx.Response | httpx2.Response] = []
        self.client = self._connect(url, key, {"event_hooks": {"response": [self._keep]}, "verify": TLS})
        self.begin()

    def begin(self, **options: Any) -> None:
        self.options, self._history, self._call_ids = Options(**options), [], []

    def say(self, text: str, *, picture: bool = False) -> Said:
        self._history.append({"role": "user"} | (self._with_picture(text) if picture else {"content": text}))
        return self._send()

    def give_results(self, *results: str) -> Said:
        self._history += self._results(list(zip(self._call_ids, results, strict=True)))
        return self._send()

    def header(self, name: str) -> str:
        return self.replies[-1].headers[name]

    def _keep(self, reply: httpx.Response | httpx2.Response) -> None:
        reply.read()
        self.replies.append(reply)

    def _connect(self, url: str, key: str, transport: Json) -> Any:
        raise NotImplementedError

    def _with_picture(self, text: str) -> Json:
        raise NotImplementedError

    def _results(self, results: list[tuple[str, str]]) -> list[Json]:
        raise NotImplementedError

    def _send(self) -> Said:
        raise NotImplementedError


class _OpenAi(Talk):
    base = "/v1"

    def _connect(self, url: str, key: str, transport: Json) -> Any:
        return openai.OpenAI(base_url=url + self.base, api_key=key, **_openai_settings(transport))


class _Azure(Talk):
    def _connect(self, url: str, key: str, transport: Json) -> Any:
        settings = _openai_settings(transport)
        return openai.AzureOpenAI(azure_endpoint=url, api_key=key, api_version="2025-04-01-preview", **settings)


def _openai_settings(transport: Json) -> Json:
    http = openai.DefaultHttpxClient(**transport)
    return {"organization": "org-1", "project": "proj-1", "default_headers": MARK, "http_client": http, "timeout": 60}


class Chat(_OpenAi):
    def _with_picture(self, text: str) -> Json:
        return {"content": [{"type": "text", "text": text}, {"type": "image_url", "image_url": {"url": PICTURE_URL}}]}

    def _results(self, results: list[tuple[str, str]]) -> list[Json]:
        return [{"role": "tool", "tool_call_id": call, "content": result} for call, result in results]

    def _send(self) -> Said:
        options, request = self.options, {"model": MODEL, "messages": [*_system(self.options), *self._history]}
        if options.tools:
            request["tools"] = [{"type": "function", "function": LIGHTS}]
        if options.thinks:
            request["reasoning_effort"] = "medium"
        if options.structured:
            schema = {"name": "trip", "strict": True, "schema": STRICT_TRIP}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}
        if options.stream:
            with self.client.chat.completions.stream(**request, stream_options={"include_usage": True}) as stream:
                reply = stream.get_final_completion()
        else:
            reply = self.client.chat.completions.create(**request)
        message, calls = reply.choices[0].message, reply.choices[0].message.tool_calls or []
        self._history.append(message.model_dump(exclude_none=True, exclude={"parsed"}))
        self._call_ids = [call.id for call in calls]
        return Said(
            message.content or "",
            [(call.function.name, json.loads(call.function.arguments)) for call in calls],
            getattr(message, "reasoning_content", "") or getattr(message, "reasoning", ""),
            (reply.usage.prompt_tokens, reply.usage.completion_tokens),
            reply.choices[0].finish_reason == ("tool_calls" if calls else "stop"),
        )


class Responses(_OpenAi):
    def _with_picture(self, text: str) -> Json:
        return {"content": [{"type": "input_text", "text": text}, {"type": "input_image", "image_url": PICTURE_URL}]}

    def _results(self, results: list[tuple[str, str]]) -> list[Json]:
        return [{"type": "function_call_output", "call_id": call, "output": result} for call, result in results]

    def _send(self) -> Said:
        options, request = self.options, {"model": MODEL, "input": self._history}
        if options.system:
            request["instructions"] = options.system
        if options.tools:
            request["tools"] = [{"type": "function", **LIGHTS}]
        if options.thinks:
            request["reasoning"] = {"effort": "medium", "summary": "auto"}
        if options.structured:
            request["text"] = {"format": {"type": "json_schema", "name": "trip", "strict": True, "schema": STRICT_TRIP}}
        reply = respond(self.client, stream=options.stream, **request)
        self._history += reply.output
        calls = [item for item in reply.output if item.type == "function_call"]
        thoughts = [item.summary or item.content or [] for item in reply.output if item.type == "reasoning"]
        self._call_ids = [call.call_id for call in calls]
        return Said(
            reply.output_text,
            [(call.name, json.loads(call.arguments)) for call in calls],
            "".join(part.text for parts in thoughts for part in parts),
            (reply.usage.input_tokens, reply.usage.output_tokens),
            reply.status == "completed",
        )


def respond(client: openai.OpenAI, *, stream: bool, **request: Any) -> openai.types.responses.Response:
    if not stream:
        return client.responses.create(**request)
    with client.responses.stream(**request) as events:
        text = "".join(event.delta for event in events if event.type == "response.output_text.delta")
        final = events.get_final_response()
    # The final response is the last event's, whatever came before it.
    if text != final.output_text:
        raise AssertionError(f"the stream had {text!r}, and its last event {final.output_text!r}")
    return final


class AzureChat(_Azure, Chat):
    pass


class AzureResponses(_Azure, Responses):
    pass


class AzureV1Chat(Chat):
    """Azure's newer routes, for which it recommends the plain client."""

    base = "/openai/v1"

    def _connect(self, url: str, key: str, transport: Json) -> Any:
        return super()._connect(url, key, transport).with_options(default_headers={"api-key": key})


class Messages(Talk):
    def _connect(self, url: str, key: str, transport: Json) -> Any:
        http = anthropic.DefaultHttpxClient(**transport)
        return anthropic.Anthropic(base_url=url, api_key=key, default_headers=MARK, http_client=http, timeout=60)

    def _with_picture(self, text: str) -> Json:
        source = {"type": "base64", "media_type": "image/png", "data": ENCODED_PICTURE}
        return {"content": [{"type": "image", "source": source}, {"type": "text", "text": text}]}

    def _results(self, results: list[tuple[str, str]]) -> list[Json]:
        blocks = [{"type": "tool_result", "tool_use_id": call, "content": result} for call, result in results]
        return [{"role": "user", "content": blocks}]

    def _send(self) -> Said:
        options, request = self.options, {"model": MODEL, "max_tokens": 4096, "messages": self._history}
        if options.system:
            request["system"] = options.system
        if options.tools:
            described = {name: LIGHTS[name] for name in ("name", "description")}
            request["tools"] = [described | {"input_schema": LIGHTS["parameters"]}]
        if options.thinks:
            request["thinking"] = {"type": "enabled", "budget_tokens": 2048}
        if options.structured:
            request["output_config"] = {"format": {"type": "json_schema", "schema": STRICT_TRIP}}
        reply = message(self.client, stream=options.stream, **request)
        self._history.append({"role": "assistant", "content": reply.content})
        calls, usage = [block for block in reply.content if block.type == "tool_use"], reply.usage
        self._call_ids = [call.id for call in calls]
        return Said(
            "".join(block.text for block in reply.content if block.type == "text"),
            [(call.name, call.input) for call in calls],
            "".join(block.thinking for block in reply.content if block.type == "thinking"),
            # Unlike the others, this protocol counts cached tokens apart.
            (usage.input_tokens + (usage.cache_read_input_tokens or 0), usage.output_tokens),
            reply.stop_reason == ("tool_use" if calls else "end_turn"),
        )


def message(client: anthropic.Anthropic, *, stream: bool, **request: Any) -> anthropic.types.Message:
    if not stream:
        return client.messages.create(**request)
    with client.messages.stream(**request) as events:
        return events.get_final_message()


class Ollama(Talk):
    def _connect(self, url: str, key: str, transport: Json) -> Any:
        return ollama.Client(url, headers=MARK | {"authorization": f"Bearer {key}"}, **transport, timeout=60)

    def _with_picture(self, text: str) -> Json:
        return {"content": text, "images": [PICTURE]}

    def _results(self, results: list[tuple[str, str]]) -> list[Json]:
        return [{"role": "tool", "tool_name": name, "content": result} for name, result in results]

    def _send(self) -> Said:
        options = self.options
        reply = self.client.chat(
            MODEL,
            [*_system(options), *self._history],
            tools=[{"type": "function", "function": LIGHTS}] if options.tools else None,
            think=options.thinks or None,
            format=TRIP if options.structured else None,
            stream=options.stream,
        )
        parts = list(reply) if options.stream else [reply]
        text, thought = ("".join(p.message.get(name) or "" for p in parts) for name in ("content", "thinking"))
        calls = [call for part in parts for call in part.message.tool_calls or []]
        self._history.append({"role": "assistant", "content": text, "thinking": thought, "tool_calls": calls})
        self._call_ids = [call.function.name for call in calls]
        return Said(
            text,
            [(call.function.name, dict(call.function.arguments)) for call in calls],
            thought,
            (parts[-1].prompt_eval_count or 0, parts[-1].eval_count or 0),
            [part.done_reason for part in parts if part.done] == ["stop"],
        )


def _system(options: Options) -> list[Json]:
    return [{"role": "system", "content": options.system}] if options.system else []
