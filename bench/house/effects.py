"""What a reply does to the devices that its request lists. habitus's own reading is never used."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.chat import Json

LISTED = re.compile(r"^- names: (.*)\n  domain: (.*)(?:\n  areas: (.*))?", re.MULTILINE)
TARGETS = ("name", "area", "floor", "domain", "device_class")
SWITCHED = ("light", "switch", "fan", "lock", "cover", "valve", "media_player", "climate")
# By the start of a tool's name.
TOOL_DOMAINS = {
    "HassTurn": SWITCHED,
    "HassLight": ("light",),
    "HassFan": ("fan",),
    "HassVacuum": ("vacuum",),
    "HassMedia": ("media_player",),
    "HassSetVolume": ("media_player",),
    "HassSetPosition": ("cover", "valve"),
    "HassStopMoving": ("cover", "valve"),
    "HassList": ("todo",),
}
CLASS_DOMAINS = {
    "speaker": "media_player", "tv": "media_player", "water": "valve", "gas": "valve",
    "outlet": "switch", "curtain": "cover", "blind": "cover", "garage": "cover", "door": "cover",
    "damper": "cover",
}  # fmt: skip
END_POSITIONS = {0: "HassTurnOff", 100: "HassTurnOn"}


class Device(NamedTuple):
    name: str
    domain: str
    area: str


Effect = frozenset[tuple[str, Device | None]]


def listed_devices(request: Json) -> list[Device]:
    return [Device(*found) for found in LISTED.findall(request["messages"][0]["content"].lower())]


def effect(calls: Sequence[Json], request: Json) -> Effect:
    """A call that reaches no listed device equals only itself. A text does nothing."""
    devices = listed_devices(request)
    return frozenset(done for call in calls for done in _done(call, devices))


def _done(call: Json, devices: Sequence[Device]) -> Iterator[tuple[str, Device | None]]:
    reached = [device for device in devices if _reaches(call, device)]
    if not reached:
        yield json.dumps(call, sort_keys=True).lower(), None
    yield from ((_action(call), device) for device in reached)


def _action(call: Json) -> str:
    tool = call["name"]
    values = {name: value for name, value in call["arguments"].items() if name not in TARGETS}
    if tool == "HassSetPosition" and values.get("position") in END_POSITIONS:
        tool, values = END_POSITIONS[values["position"]], {}
    return json.dumps([tool, values], sort_keys=True).lower()


def _reaches(call: Json, device: Device) -> bool:
    names, areas, floors, domains, classes = (_values(call["arguments"].get(t)) for t in TARGETS)
    workable = (own for start, own in TOOL_DOMAINS.items() if call["name"].startswith(start))
    if device.domain not in next(workable, ()):
        return False
    # The list has no floors and no classes, so they count only where nothing says more.
    if floors and not names and not areas:
        return False
    if not names and not domains:
        domains = [CLASS_DOMAINS.get(one, one) for one in classes]
    wanted = zip(device, (names, domains, areas), strict=True)
    return all(not values or set(own.split(", ")) & set(values) for own, values in wanted)


def _values(argument: object) -> list[str]:
    values = argument if isinstance(argument, list) else [argument]
    return [str(value).lower() for value in values if value]
