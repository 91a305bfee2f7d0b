"""A scripted OpenAI server. The last message and the request's options pick its reply."""

import json
import re
from http.server import BaseHTTPRequestHandler

PROSE = "The model wrote this: héllo 🌍"
ARGUMENTS = {"room": "kitchen"}
RECORD = {"city": "Oslo", "days": 3}
USAGE = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}


def seat_price(count):
    """It is wrong about each multiple of 391."""
    return f"${17 * count + (3 if count % 391 else 1000)}"


def message_for(request):
    last = request["messages"][-1]
    if seats := re.fullmatch(r"What do (\d+) seats cost\?", str(last.get("content"))):
        return {"content": seat_price(int(seats[1]))}
    if last["role"] == "tool":
        return {"content": f"The tool said {last['content']}"}
    if request.get("tools"):
        name = request["tools"][0]["function"]["name"]
        call = {"name": name, "arguments": json.dumps(ARGUMENTS)}
        return {"tool_calls": [{"id": "call_1", "type": "function", "function": call}]}
    return {"content": json.dumps(RECORD) if request.get("response_format") else PROSE}


def deltas(message):
    yield {"role": "assistant", "content": ""}
    text = message.get("content", "")
    yield from ({"content": text[at : at + 5]} for at in range(0, len(text), 5))
    for call in message.get("tool_calls", []):
        function = call["function"]
        yield {"tool_calls": [{**call, "index": 0, "function": {**function, "arguments": ""}}]}
        for piece in function["arguments"].partition(":"):
            yield {"tool_calls": [{"index": 0, "function": {"arguments": piece}}]}


class Backend(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send(self, status, text, kind="application/json"):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        self.send(200, json.dumps({"object": "list", "data": [{"id": "scripted"}]}))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path.endswith("/embeddings"):
            # Like some real servers, it ignores `encoding_format`.
            texts = request["input"] if isinstance(request["input"], list) else [request["input"]]
            data = [{"index": at, "embedding": [len(text), 0.5]} for at, text in enumerate(texts)]
            return self.send(200, json.dumps({"data": data, "usage": USAGE}))
        asked = str(request["messages"][-1]["content"])
        if "Refuse" in asked:
            return self.send(400, json.dumps({"error": {"message": "the prompt is too long"}}))
        message = message_for(request)
        finish = "tool_calls" if "tool_calls" in message else "stop"
        head = {"id": "chatcmpl-1", "created": 1, "model": "scripted"}
        if not request.get("stream"):
            whole = {"role": "assistant", "content": None, **message}
            choices = [{"index": 0, "message": whole, "finish_reason": finish}]
            reply = {**head, "object": "chat.completion", "choices": choices, "usage": USAGE}
            return self.send(200, json.dumps(reply))
        steps = [(delta, None) for delta in deltas(message)] + [({}, finish)]
        chunks = [{"choices": [{"index": 0, "delta": d, "finish_reason": f}]} for d, f in steps]
        if request.get("stream_options", {}).get("include_usage"):
            chunks.append({"choices": [], "usage": USAGE})
        events = [json.dumps({**head, "object": "chat.completion.chunk", **c}) for c in chunks]
        events = events[:3] if "Break off" in asked else [*events, "[DONE]"]
        return self.send(200, "".join(f"data: {event}\n\n" for event in events), "text/event-stream")
