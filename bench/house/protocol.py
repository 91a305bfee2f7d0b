"""Commands as Home Assistant sends them to a model: prompt, tools and tool results."""

import json
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from datetime import datetime, timedelta
from random import Random

from harness.chat import MODEL, Json
from harness.exchanges import CALL_ID, Exchange, calling, saying
from house.commands import LOCAL, QUERIES, Command
from house.language import Device, Language
from house.wordings import TIMES, Wording

CONFIRMATION, REPORT, FAILURE = "confirmation", "data report", "failure"
FAILURE_SHARE = 0.03

PROMPT = """\
You are a voice assistant for Home Assistant.
Answer questions about the world truthfully.
Answer in plain text. Keep it simple and to the point.
Static Context: An overview of the areas and the devices in this smart home:
{devices}
When controlling Home Assistant always call the intent tools. Use HassTurnOn to lock and \
HassTurnOff to unlock a lock. When controlling a device, prefer passing just name and domain. \
When controlling an area, prefer passing just area name and domain.
You are in area {room} (floor {floor}) and all generic commands like 'turn on the lights' should \
target this area.
Current time is {now:%H:%M:%S}. Today's date is {now:%Y-%m-%d}."""

PERCENTAGES = ("brightness", "percentage", "position", "volume_level")


def tools(wordings: Iterable[Wording]) -> list[Json]:
    """One for each intent of the data, with the arguments that it has there."""
    values: dict[str, dict[str, set[object]]] = defaultdict(lambda: defaultdict(set))
    for wording in wordings:
        arguments = values[wording.tool]
        for argument, value in wording.arguments.items():
            arguments[argument].add(value)
        if LOCAL.match(wording.tool):
            arguments.setdefault("area", set())
    return [_tool(name, values[name]) for name in sorted(values)]


def _tool(name: str, values: dict[str, set[object]]) -> Json:
    properties = {argument: _schema(argument, values[argument]) for argument in sorted(values)}
    description = " ".join(re.findall("[A-Z][a-z]+", name)[1:]).capitalize()
    parameters = {"type": "object", "properties": properties, "required": []}
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def _schema(argument: str, values: set[object]) -> Json:
    if argument in PERCENTAGES:
        return {"type": "integer", "minimum": 0, "maximum": 100}
    if argument in TIMES:
        return {"type": "integer", "minimum": 0}
    if argument == "temperature":
        return {"type": "number"}
    if argument == "volume_step":
        step = {"type": "integer", "minimum": -100, "maximum": 100}
        return {"anyOf": [{"type": "string", "enum": ["up", "down"]}, step]}
    one_of = {"type": "string", "enum": sorted(map(str, values))}
    if argument in ("domain", "device_class"):
        return {"anyOf": [one_of, {"type": "array", "items": one_of}]}
    return one_of if argument == "media_class" else {"type": "string"}


def _listed(device: Device) -> str:
    area = f"\n  areas: {device.room}" if device.room else ""
    return f"- names: {device.name}\n  domain: {device.domain}{area}"


class Assistant:
    """Home Assistant's side of the conversation. Its clock moves on with every command."""

    def __init__(
        self, language: Language, offered: list[Json], start: datetime, rng: Random
    ) -> None:
        self._language, self._tools, self._now, self._rng = language, offered, start, rng

    def request(self, command: Command, devices: Sequence[Device]) -> Exchange:
        self._now += timedelta(seconds=self._rng.randrange(300, 3600))
        prompt = PROMPT.format(
            devices="\n".join(map(_listed, sorted(devices))),
            room=command.room,
            floor=self._language.floor_of(command.room),
            now=self._now,
        )
        turns = [("system", prompt), ("user", command.sentence)]
        messages = [{"role": role, "content": content} for role, content in turns]
        request = {"model": MODEL, "messages": messages, "tools": self._tools}
        reply = calling(command.tool, command.arguments)
        return Exchange(request, reply, f"[{command.room}] {command.sentence}", command.tool)

    def follow_up(self, asked: Exchange, tool: str, arguments: Json) -> Exchange:
        """The request that brings the model the result of the call."""
        kind, result, reply = self._result(tool, arguments)
        content = json.dumps(result, ensure_ascii=False)
        turn = {"role": "tool", "tool_call_id": CALL_ID, "content": content}
        messages = [*asked.request["messages"], calling(tool, arguments), turn]
        request = asked.request | {"messages": messages}
        return Exchange(request, saying(reply), f"{asked.shown} → {content}", kind)

    def _result(self, tool: str, arguments: Json) -> tuple[str, Json, str]:
        language = self._language
        if tool in QUERIES:
            data = self._reading(tool)
            speech = {"plain": {"speech": data, "extra_data": None}}
            # Home Assistant's date, time and timer intents call their answer an action too.
            kind = "action_done" if "Time" in tool or "Date" in tool else "query_answer"
            result = {"speech": speech, "response_type": kind, "data": _targets([])}
            return REPORT, result, language.report.format(data)
        if self._rng.random() < FAILURE_SHARE:
            error = {"error": "IntentHandleError", "error_text": "The target is unavailable"}
            return FAILURE, error, language.failure
        kinds = {"name": "entity", "area": "area", "floor": "floor"}
        reached = [
            {"name": name, "type": kind, "id": name.lower().replace(" ", "_")}
            for argument, kind in kinds.items()
            if "Timer" not in tool and (name := arguments.get(argument))
        ]
        result = {"speech": {}, "response_type": "action_done", "data": _targets(reached)}
        return CONFIRMATION, result, language.confirmations.get(tool, language.confirmations["*"])

    def _reading(self, tool: str) -> str:
        rng = self._rng
        return {
            "HassGetCurrentTime": f"{self._now:%H:%M}",
            "HassGetCurrentDate": f"{self._now:%Y-%m-%d}",
            "HassTimerStatus": f"{rng.randrange(1, 50)} min",
            "HassClimateGetTemperature": f"{rng.randrange(170, 250) / 10} °C",
            "HassGetWeather": f"{rng.randrange(-5, 30)} °C",
            # Mostly the same, so that a learner is tempted to repeat it.
        }.get(tool, rng.choice(["on"] * 9 + ["off"]))


def _targets(reached: list[Json]) -> Json:
    return {"targets": [], "success": reached, "failed": []}


def deciding_part(request: Json) -> Hashable:
    """The satellite's room and the last message."""
    messages = request["messages"]
    room = re.search(r"You are in area (.*?) \(", messages[0]["content"])
    return room and room[1], messages[-1]["content"]
