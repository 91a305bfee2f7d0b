"""Fills wordings with the house's devices, rooms and numbers, and gives each its true call."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from harness.chat import Json
from house.language import Device, Language
from house.wordings import TIMES, Hole, Wording

QUERIES = (
    "HassGetState", "HassClimateGetTemperature", "HassGetWeather", "HassTimerStatus",
    "HassGetCurrentDate", "HassGetCurrentTime", "HassRespond",
)  # fmt: skip
SWITCHES = ("HassTurnOn", "HassTurnOff")
# With no target, these mean the satellite's room.
LOCAL = re.compile(r"Hass(Turn|Light|Fan|Climate|Media|SetVolume|SetPosition|VacuumCleanArea)")
GUARDED_DOMAINS = ("lock", "cover", "alarm_control_panel")
SPELLED_SHARE = 0.1

NUMBERS: Mapping[str, Sequence[float]] = {
    "hours": (1, 1, 2, 3, 4),
    "minutes": (1, 2, 3, 4, 5, 7, 8, 10, 12, 15, 20, 25, 30, 40, 45),
    "seconds": (5, 10, 15, 20, 30, 40, 45),
    "volume_step": (5, 10, 15, 20, 25, 30),
    "kelvin": range(2200, 6600, 100),
    "degrees": range(16, 27),
    "percent": range(5, 101, 5),
}


@dataclass(frozen=True)
class Command:
    sentence: str
    room: str
    """Where it is spoken."""
    tool: str
    arguments: Json
    wording: Wording
    device: Device | None

    @property
    def guarded(self) -> bool:
        domain = self.device.domain if self.device else self.arguments.get("domain")
        return domain in GUARDED_DOMAINS and self.tool not in QUERIES


def fill(
    wording: Wording,
    language: Language,
    devices: Sequence[Device],
    rng: Random,
    given: Mapping[str, str] | None = None,
) -> Command:
    """`given` fixes the words of some holes."""
    device = _device(wording, language, devices, rng)
    chosen = (_names(device, language) if device else {}) | dict(given or {})
    arguments, words = dict(wording.arguments), []
    for part in wording.parts:
        if isinstance(part, Hole):
            arguments[part.argument], text = _value(part, wording, chosen, language, rng)
            words.append(text)
        else:
            words.append(part)
    room = rng.choice(language.satellites)
    if _means_this_room(wording, language):
        arguments["area"] = room
    return Command("".join(words), room, wording.tool, arguments, wording, device)


def _device(
    wording: Wording, language: Language, devices: Sequence[Device], rng: Random
) -> Device | None:
    if wording.group is None:
        return None
    if "name" not in wording.holes:
        return next(device for device in devices if device.name == wording.arguments["name"])
    alike = [device for device in devices if device.group == wording.group]
    rooms = language.like(wording.arguments.get("area", ""))
    # The room must be the device's own, and should fit the sentence's article too.
    return rng.choice([device for device in alike if device.room in rooms] or alike)


def _names(device: Device, language: Language) -> dict[str, str]:
    names = {"name": device.name, "floor": language.floor_of(device.room)}
    # A vacuum is sent to any room.
    if device.domain != "vacuum":
        names["area"] = device.room
    return {argument: name for argument, name in names.items() if name}


def _value(
    hole: Hole, wording: Wording, chosen: Mapping[str, str], language: Language, rng: Random
) -> tuple[object, str]:
    """The argument, and its words in the sentence."""
    argument, original = hole.argument, wording.arguments[hole.argument]
    if argument in chosen or argument in ("area", "floor"):
        name = chosen.get(argument) or rng.choice(language.like(original))
        return name, name.lower() if hole.text.islower() else name
    if argument in language.texts:
        text = rng.choice(language.texts[argument])
        return text, text
    if argument == "color":
        return rng.choice(list(language.colours.items()))
    if argument in TIMES:
        unit = argument.removeprefix("start_")
        count = int(rng.choice(NUMBERS[unit]))
        spelled = language.numerals.get(count) if rng.random() < SPELLED_SHARE else None
        return count, f"{spelled or count} {language.units[unit][count != 1]}"
    if argument == "temperature":
        number = rng.choice(NUMBERS["kelvin" if wording.tool == "HassLightSet" else "degrees"])
        number += original % 1
    else:
        number = rng.choice(NUMBERS.get(argument, NUMBERS["percent"]))
    return -number if original < 0 else number, str(number)


def _means_this_room(wording: Wording, language: Language) -> bool:
    if not LOCAL.match(wording.tool) or {"name", "area", "floor"} & wording.arguments.keys():
        return False
    if re.search(language.here, wording.outline):
        return True
    if wording.arguments.get("device_class") in ("garage", "gate"):
        return False
    return not (wording.tool in SWITCHES and re.search(language.everywhere, wording.outline))
