"""A household's file: its devices, its habits and its other wordings."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

HOUSEHOLDS = ("tuning", "frozen")
PHONE = "Phone"
SHOPPING_LIST, TIMER = "Shopping list", "timer"
# In a habit, the lights of the room that it is said in, or its player.
HERE = "here"

MEDIA_VERBS = ("pause", "resume", "next", "volume")
GUARDED_VERBS = ("open", "close", "lock", "unlock")
QUESTION_VERBS = ("ask", "lit")


class Device(NamedTuple):
    name: str
    domain: str
    area: str = ""
    device_class: str = ""


class Action(NamedTuple):
    """What is meant. The target is a device, or an area for its lights."""

    verb: str
    target: str = ""
    value: str = ""


class Habit(NamedTuple):
    wording: str
    rooms: Sequence[str]
    actions: Sequence[Action]


@dataclass(frozen=True)
class Home:
    floors: Mapping[str, Sequence[str]]
    satellites: Sequence[str]
    devices: Mapping[str, Device]
    habits: Sequence[Habit]
    """The commonest first."""
    wordings: Mapping[str, Sequence[str]]
    follow_ups: Mapping[str, Sequence[str]]
    values: Mapping[str, Sequence[str]]
    asides: Mapping[str, Sequence[str]]
    """The words that may come before and after a sentence."""

    def having(self, *domains: str, area: str | None = None) -> list[Device]:
        return [d for d in self.devices.values() if d.domain in domains and area in (None, d.area)]

    def reached(self, action: Action) -> list[Device]:
        if action.target in self.devices:
            return [self.devices[action.target]]
        return self.having("light", area=action.target)

    def placed(self, action: Action, room: str) -> Action:
        """With `here` resolved. An area with one light stands for that light."""
        target = room if action.target == HERE else action.target
        domain = "media_player" if action.verb in MEDIA_VERBS else "light"
        inside = self.having(domain, area=target)
        return action._replace(target=inside[0].name if len(inside) == 1 else target)

    def effects(self, actions: Sequence[Action]) -> set[Action]:
        """What the house does if all goes well, device by device."""
        return {
            action._replace(target=name)
            for action in actions
            if action.verb not in QUESTION_VERBS
            for name in [device.name for device in self.reached(action)] or [action.target]
        }


def spoken(name: str) -> str:
    return " ".join(word if word.isupper() else word.lower() for word in name.split())


def load(household: str) -> Home:
    data = tomllib.loads(Path(__file__).with_name(f"{household}.toml").read_text("utf-8"))
    return Home(
        data["floors"],
        data["satellites"],
        {row[0]: Device(*row) for row in data["devices"]},
        [_habit(*row) for row in data["habits"]],
        data["wordings"],
        data["follow_ups"],
        {verb: [str(value) for value in values] for verb, values in data["values"].items()},
        data["asides"],
    )


def _habit(wording: str, rooms: str, *actions: str) -> Habit:
    return Habit(wording, rooms.split(", "), [Action(*action.split(": ")) for action in actions])
