"""A backend that knows what each utterance means, and has a real model's noise."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.server import ThreadingHTTPServer
from threading import Lock, Thread
from typing import NamedTuple

from assist import phrases
from assist.calls import TOOLS, slips, spellings, unprefixed
from assist.home import PHONE, Action, Home
from assist.speech import FOLLOW_UP, Utterance, zipf
from harness.backend import UNSCRIPTED_ANSWER, ChatHandler
from harness.cases import seeded, shuffled
from harness.chat import Json
from harness.exchanges import calling_all, parsed_calls, saying
from problems import prose

SLIP_SHARE = 0.01
OTHER_STATES = {"on": "off", "open": "closed", "locked": "unlocked"}
OTHER_STATES |= {other: one for one, other in OTHER_STATES.items()}


class Call(NamedTuple):
    own: bool
    """Whether habitus made it for itself."""
    kind: str | None
    """That of its utterance, if it has one."""
    is_first: bool


class Model:
    """It goes by the request alone, since habitus may ask again at any time."""

    def __init__(self, home: Home, seed: int) -> None:
        self.calls: list[Call] = []
        self._home, self._rng, self._lock = home, seeded(seed, "model"), Lock()
        self._meanings: dict[tuple[str, ...], Utterance] = {}
        self._spelled: dict[tuple[str, str], Action] = {}

    def expect(self, utterance: Utterance, earlier: Sequence[Utterance]) -> None:
        """`earlier` is the conversation so far."""
        texts = [utterance.text]
        for one, before in zip([utterance, *earlier[::-1]], earlier[::-1], strict=False):
            if one.kind != FOLLOW_UP:
                break
            texts.append(before.text)
        with self._lock:
            self._meanings[(utterance.room, *texts)] = utterance

    def reply(self, request: Json, *, own: bool) -> Json:
        messages = request["messages"]
        with self._lock:
            utterance, is_first = self._meaning(messages), messages[-1]["role"] != "tool"
            self.calls.append(Call(own, utterance.kind if utterance else None, is_first))
            if utterance is None:
                return saying(UNSCRIPTED_ANSWER)
            if not utterance.actions:
                return saying(prose.reply(str(self._rng.random())))
            if is_first:
                return self._act(utterance, request.get("tools") or [])
            return saying(self._conclude(utterance, messages))

    def _meaning(self, messages: Sequence[Json]) -> Utterance | None:
        area = re.search(r"You are in area (.+?) \(floor", str(messages[0].get("content")))
        key = [area[1] if area else PHONE]
        for message in reversed(messages):
            if message["role"] == "user":
                key.append(str(message["content"]))
                if found := self._meanings.get(tuple(key)):
                    return found
        return None

    def _act(self, utterance: Utterance, tools: Sequence[Json]) -> Json:
        home, rng, actions = self._home, self._rng, list(utterance.actions)
        offered = {unprefixed(name): name for name in (t["function"]["name"] for t in tools)}
        if any(TOOLS[action.verb] not in offered for action in actions):
            return saying(phrases.UNABLE)
        if rng.random() < SLIP_SHARE:
            actions[0] = rng.choice(slips(home, actions[0]) or actions[:1])
        calls = []
        for action in actions:
            options, weights = zip(*spellings(home, action), strict=True)
            (arguments,) = rng.choices(options, weights)
            self._spelled[_call_key(TOOLS[action.verb], arguments)] = action
            calls.append((offered[TOOLS[action.verb]], dict(shuffled(arguments.items(), rng))))
        return calling_all(calls)

    def _conclude(self, utterance: Utterance, messages: Sequence[Json]) -> str:
        at = max(at for at, message in enumerate(messages) if message["role"] == "assistant")
        results = [json.loads(message["content"]) for message in messages[at + 1 :]]
        if any(result.get("error") for result in results):
            return zipf(phrases.APOLOGIES, self._rng)
        if utterance.kind == "question":
            found = "".join(result["data"].get("result", "") for result in results)
            return self._report(utterance.actions[0], read_live_context(found))
        # It confirms the calls that were made, also after a slip.
        calls = parsed_calls(messages[at])
        keys = [_call_key(call["name"], call["arguments"]) for call in calls]
        done = [self._spelled[key] for key in keys if key in self._spelled]
        actions = done if len(done) == len(utterance.actions) else utterance.actions
        return zipf(phrases.confirmations(self._home, actions), self._rng)

    def _report(self, question: Action, readings: dict[str, str]) -> str:
        if question.verb == "ask":
            if (value := readings.get(question.target)) is None:
                return zipf(phrases.APOLOGIES, self._rng)
            if self._rng.random() < SLIP_SHARE:
                readings[question.target] = OTHER_STATES.get(value) or f"{float(value) + 1:g}"
        return zipf(phrases.reports(self._home, question, readings), self._rng)


def _call_key(tool: str, arguments: Json) -> tuple[str, str]:
    return unprefixed(tool), json.dumps(arguments, sort_keys=True)


def read_live_context(text: str) -> dict[str, str]:
    """Each device's state, or for a thermostat its target."""
    readings = {}
    for entry in text.split("- names: ")[1:]:
        fields = dict(re.findall(r"^ +(\w+): '?(.*?)'?$", entry, re.MULTILINE))
        value = fields["temperature" if fields["domain"] == "climate" else "state"]
        readings[entry.partition("\n")[0]] = value.removesuffix(".0")
    return readings


@contextmanager
def serving(model: Model) -> Iterator[str]:
    """Gives the backend's URL."""

    class Handler(ChatHandler):
        def complete(self, request: Json, *, own: bool) -> None:
            self._send_message(request, model.reply(request, own=own))

    with in_background(ThreadingHTTPServer(("127.0.0.1", 0), Handler)) as url:
        yield f"{url}/v1"


@contextmanager
def in_background(server: ThreadingHTTPServer) -> Iterator[str]:
    with server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
