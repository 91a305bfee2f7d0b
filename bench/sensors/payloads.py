"""What is sent to habitus for a change."""

from datetime import UTC, datetime
from typing import NamedTuple

from harness.chat import Json
from sensors.world import Change, Fortnight, Sensor

URGENT = ("problem", "safety", "smoke", "gas", "moisture", "carbon_monoxide")
DETECTORS = ("motion", "occupancy", "smoke", "gas", "carbon_monoxide", "sound", "vibration")
# Home Assistant's English for a binary sensor that is on, and off.
SHOWN = {
    **dict.fromkeys(("door", "garage_door", "opening", "window"), ("Open", "Closed")),
    **dict.fromkeys(DETECTORS, ("Detected", "Clear")),
    "battery": ("Low", "Normal"),
    "battery_charging": ("Charging", "Not charging"),
    "cold": ("Cold", "Normal"),
    "connectivity": ("Connected", "Disconnected"),
    "heat": ("Hot", "Normal"),
    "lock": ("Unlocked", "Locked"),
    "moisture": ("Wet", "Dry"),
    "plug": ("Plugged in", "Unplugged"),
    "presence": ("Home", "Away"),
    "running": ("Running", "Not running"),
    "safety": ("Unsafe", "Safe"),
    "tamper": ("Tampering detected", "Clear"),
}


class Post(NamedTuple):
    at: datetime
    body: Json


def structured(home: Fortnight) -> list[Post]:
    """As examples/home-assistant.yaml sends them."""
    return [
        Post(
            change.at,
            {
                "entity": sensor.entity,
                "name": sensor.name,
                "state": change.state,
                "class": sensor.device_class,
                "unit": sensor.unit,
                "area": sensor.area,
                "time": _time(change),
            },
        )
        for sensor, change in in_order(home)
    ]


def as_text(home: Fortnight) -> list[Post]:
    """As sentences, which is all that older releases take. An outage is not sent."""
    return [
        Post(
            change.at,
            {
                "text": _sentence(sensor, change.state),
                "source": sensor.entity,
                "time": _time(change),
                "urgent": change.state == "on" and sensor.device_class in URGENT,
            },
        )
        for sensor, change in in_order(home)
        if change.state not in ("unknown", "unavailable")
    ]


def in_order(home: Fortnight) -> list[tuple[Sensor, Change]]:
    sensors = {sensor.entity: sensor for sensor in home.sensors}
    changes = sorted(home.changes, key=lambda change: change.at)
    return [(sensors[change.entity], change) for change in changes]


def _time(change: Change) -> str:
    return change.at.replace(tzinfo=UTC).isoformat()


def _sentence(sensor: Sensor, state: str) -> str:
    domain = sensor.entity.partition(".")[0]
    if sensor.device_class == "problem":
        return f"{sensor.name} reports {'a' if state == 'on' else 'no'} problem"
    if domain == "sensor":
        return f"{sensor.name} is {state} {sensor.unit or ''}".strip()
    if domain == "binary_sensor" and sensor.device_class in SHOWN:
        return f"{sensor.name} is {SHOWN[sensor.device_class][state != 'on']}"
    shown = "Away" if state == "not_home" else state.replace("_", " ").capitalize()
    return f"{sensor.name} is {shown}"
