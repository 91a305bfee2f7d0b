"""What a house and its commands need in each language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Device(NamedTuple):
    name: str
    group: str
    """Its domain, then after a slash what else a stand-in must share, such as gender."""
    room: str | None

    @property
    def domain(self) -> str:
        return self.group.partition("/")[0]


@dataclass(frozen=True)
class Language:
    code: str
    floors: Mapping[str, Sequence[str]]
    """The rooms of each floor."""
    alike: Sequence[Sequence[str]]
    """Rooms or floors that take the same article, and so can replace each other."""
    satellites: Sequence[str]
    devices: Sequence[Device]
    added: Device
    absent: Mapping[str, str]
    """The group of each name that the data has and the house has not."""
    texts: Mapping[str, Sequence[str]]
    """Values for the arguments that are free text."""
    colours: Mapping[str, str]
    units: Mapping[str, tuple[str, str]]
    """Singular and plural."""
    numerals: Mapping[int, str]
    here: str
    everywhere: str
    """Patterns for the words that keep a command to this room, and that free it."""
    confirmations: Mapping[str, str]
    """By tool, with the rest under `*`."""
    report: str
    failure: str
    imperative: str
    """A pattern for the sentences that the frames of `twists` fit."""
    twists: Mapping[str, Sequence[str]]
    unknown_devices: Sequence[str]
    unknown_rooms: Sequence[str]

    def floor_of(self, room: str | None) -> str | None:
        return next((floor for floor, rooms in self.floors.items() if room in rooms), None)

    def like(self, place: str) -> Sequence[str]:
        return next((places for places in self.alike if place in places), ())

    def group_of(self, name: str) -> str | None:
        groups = (device.group for device in self.devices if device.name == name)
        return next(groups, self.absent.get(name))


def devices(groups: Mapping[str, str]) -> list[Device]:
    """Reads `Name @ Room, Name` for each group."""
    return [
        Device(name, group, room or None)
        for group, listed in groups.items()
        for name, _, room in (entry.partition(" @ ") for entry in listed.split(", "))
    ]
