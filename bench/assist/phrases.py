"""Every sentence that the scripted model may truthfully say, the commonest first."""

import re
from collections.abc import Mapping, Sequence
from itertools import product

from assist.home import Action, Home, spoken

UNABLE = "Sorry, I can't do that on this device."
APOLOGIES = ("Sorry, that didn't work.", "I couldn't do that.", "Something went wrong there.")

# `{it}` is the device or the lights of an area, and `{be}` agrees with it.
_SWITCHED = (
    "Turned {verb} the {it}.", "The {it} {be} now {verb}.", "I've turned {verb} the {it}.",
    "Done.", "Okay, the {it} {be} {verb}.",
)  # fmt: skip
_MOVED = ("{Past} the {it}.", "The {it} {be} now {state}.", "I've {past} the {it}.", "Done.")
CONFIRMATIONS = {
    **dict.fromkeys(("on", "off"), _SWITCHED),
    **dict.fromkeys(("open", "close", "lock", "unlock", "pause", "resume"), _MOVED),
    "brightness": (
        "Set the {it} to {value}%.", "The {it} {be} now at {value} percent.",
        "Brightness set to {value}%.", "Done.",
    ),
    "temperature": (
        "Set the {it} to {value} degrees.", "The {it} {be} now set to {value}°C.",
        "Temperature set to {value} degrees.", "Done.",
    ),
    "volume": (
        "Volume set to {value}%.", "Set the {it} volume to {value}%.",
        "The {it} {be} now at {value} percent.", "Done.",
    ),
    "next": ("Skipped to the next track.", "Playing the next track on the {it}.", "Done."),
    "timer": (
        "Timer set for {value} minutes.", "I've started a {value} minute timer.",
        "{value} minutes, starting now.", "Timer started.",
    ),
    "cancel": ("Timer cancelled.", "I've cancelled the timer.", "Done."),
    "add": (
        "Added {value} to your shopping list.", "I've added {value} to the shopping list.",
        "Okay, I put {value} on the list.", "Added {value}.",
    ),
}  # fmt: skip
PAST_AND_STATE = {
    "open": ("opened", "open"), "close": ("closed", "closed"), "lock": ("locked", "locked"),
    "unlock": ("unlocked", "unlocked"), "pause": ("paused", "paused"),
    "resume": ("resumed", "playing"),
}  # fmt: skip

STATES = ("The {it} {be} {value}.", "The {it} {be} currently {value}.", "It's {value} right now.")
READINGS = {
    "temperature": (
        "The {it} is {value}°C.", "It's {value} degrees.", "It is currently {value} °C.",
    ),
    "humidity": ("The {it} is {value}%.", "It's {value} percent.", "Humidity is at {value}%."),
    "climate": (
        "The {it} is set to {value}°C.", "It's set to {value} degrees.",
        "The target temperature is {value}°C.",
    ),
}  # fmt: skip
LIT = ("These lights are on: {}.", "On at the moment: {}.")
NONE_LIT = ("All the lights are off.", "No lights are on.")


def confirmations(home: Home, actions: Sequence[Action]) -> list[str]:
    if len(actions) == 1:
        return [_filled(home, form, actions[0]) for form in CONFIRMATIONS[actions[0].verb]]
    one, other = actions
    first, second = _subject(home, one), _subject(home, other)
    if one.verb == other.verb:
        both = f"{first} and the {second}"
        return [form.format(verb=one.verb, it=both, be="are") for form in _SWITCHED]
    return [
        f"Turned {one.verb} the {first} and turned {other.verb} the {second}.",
        _filled(home, "The {it} {be} {verb}", one)
        + _filled(home, " and the {it} {be} {verb}.", other),
        "Done.",
    ]


def reports(home: Home, question: Action, readings: Mapping[str, str]) -> list[str]:
    if question.verb == "lit":
        lit = sorted(d.name for d in home.having("light") if readings.get(d.name) == "on")
        return [form.format(", ".join(lit)) for form in LIT] if lit else list(NONE_LIT)
    device = home.devices[question.target]
    forms = READINGS.get(device.device_class) or READINGS.get(device.domain, STATES)
    return [_filled(home, form, question._replace(value=readings[device.name])) for form in forms]


def confirms(home: Home, text: str, actions: Sequence[Action]) -> bool:
    """A true confirmation of each action in turn will also do."""
    each = product(*(confirmations(home, [action]) for action in actions))
    return is_among(text, [*confirmations(home, actions), *map(" ".join, each)])


def is_among(text: str, sentences: Sequence[str]) -> bool:
    return _gist(text) in map(_gist, sentences)


def _gist(text: str) -> list[str]:
    """Without case, punctuation, articles, grammatical number and a needless `.0`."""
    words = re.findall(r"-?\d+(?:\.\d+)?|[^\W\d]+", text.lower())
    return ["is" if word == "are" else word.removesuffix(".0") for word in words if word != "the"]


def _subject(home: Home, action: Action) -> str:
    return spoken(action.target) + ("" if action.target in home.devices else " lights")


def _filled(home: Home, form: str, action: Action) -> str:
    it, (past, state) = _subject(home, action), PAST_AND_STATE.get(action.verb, ("", ""))
    words = {"past": past, "Past": past.capitalize(), "state": state}
    be = "are" if it.endswith("s") else "is"
    return form.format(it=it, be=be, verb=action.verb, value=action.value, **words)
