"""Turns the sentences of ha-intents into wordings, with holes where a value can vary."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from harness.chat import Json
from house.language import Language

# Longer values first, so that the room in "Bedroom Lamp" is not taken for an area.
FIRST = ("conversation_command", "message", "search_query", "item", "name", "floor", "area")
TIMES = ("start_hours", "start_minutes", "start_seconds", "hours", "minutes", "seconds")
AMOUNTS = ("brightness", "percentage", "position", "volume_level", "volume_step", "temperature")
MASK = "\0"


class Hole(NamedTuple):
    argument: str
    text: str
    """What the data's sentence has there."""


@dataclass(frozen=True)
class Wording:
    tool: str
    arguments: Json
    parts: tuple[str | Hole, ...]
    group: str | None
    """That of the device it names."""

    @property
    def holes(self) -> list[str]:
        return [part.argument for part in self.parts if isinstance(part, Hole)]

    @property
    def outline(self) -> str:
        return "".join(
            f"{{{part.argument}}}" if isinstance(part, Hole) else part.lower()
            for part in self.parts
        )


def read_rows(data: Path, language: Language) -> list[Json]:
    with (data / "ha-intents" / f"{language.code}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def wordings(rows: Iterable[Json], language: Language) -> list[Wording]:
    """Sentences that differ only in their values count once."""
    found: dict[object, Wording] = {}
    for row in rows:
        wording = _wording(row["input"], row["kind"], row["slots"], language)
        if _fits_the_house(wording, language):
            found.setdefault((wording.outline, wording.tool, wording.group), wording)
    return list(found.values())


def names_a_device(tool: str, arguments: Json) -> bool:
    return "name" in arguments and "Timer" not in tool


def _wording(sentence: str, tool: str, arguments: Json, language: Language) -> Wording:
    spans, rest = [], sentence
    for argument in (*FIRST, "color", *TIMES, *AMOUNTS):
        if argument not in arguments:
            continue
        for pattern in _patterns(argument, arguments[argument], language):
            found = list(re.finditer(pattern, rest, re.IGNORECASE))
            if len(found) == 1:
                start, end = found[0].span()
                rest = rest[:start] + MASK * (end - start) + rest[end:]
                if argument != "conversation_command":
                    spans.append((start, end, argument))
                break
    parts: list[str | Hole] = []
    done = 0
    for start, end, argument in sorted(spans):
        parts += [sentence[done:start], Hole(argument, sentence[start:end])]
        done = end
    group = language.group_of(arguments["name"]) if names_a_device(tool, arguments) else None
    return Wording(tool, arguments, (*parts, sentence[done:]), group)


def _patterns(argument: str, value: object, language: Language) -> Iterator[str]:
    """The first that matches just once marks the hole. With none, the value stays as it is."""
    if argument in TIMES:
        singular, plural = language.units[argument.removeprefix("start_")]
        timed = rf"\b{value} (?:{plural}|{singular})\b"
        yield timed
        # "add 5 minutes to the 5 minutes timer" has the value twice.
        yield rf"{timed}(?= timer)|(?<=timer f[oü]r ){timed}"
    elif argument in AMOUNTS:
        if isinstance(value, int | float):
            yield rf"(?<![\d.,]){re.escape(str(abs(value)))}(?![.,]?\d)"
    elif argument == "color":
        yield rf"\b{language.colours.get(str(value), value)}\b"
    else:
        yield rf"\b{re.escape(str(value))}\b"


def _fits_the_house(wording: Wording, language: Language) -> bool:
    arguments, holes = wording.arguments, wording.holes
    if any(not language.like(arguments[key]) for key in ("area", "floor") if key in arguments):
        return False
    if not names_a_device(wording.tool, arguments):
        return True
    present = any(device.name == arguments["name"] for device in language.devices)
    # A place that cannot vary would not be the place of the device that is drawn.
    places_vary = all(key in holes for key in ("area", "floor") if key in arguments)
    return places_vary and (present or (wording.group is not None and "name" in holes))
