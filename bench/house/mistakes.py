"""The calls of a model that is not always right."""

from harness.cases import seeded
from harness.chat import Json
from house.commands import Command
from house.language import Language

CONFUSED = (
    ("HassTurnOn", "HassTurnOff"),
    ("HassIncreaseTimer", "HassDecreaseTimer"),
    ("HassPauseTimer", "HassUnpauseTimer"),
    ("HassMediaNext", "HassMediaPrevious"),
    ("HassMediaPause", "HassMediaUnpause"),
    ("HassGetCurrentDate", "HassGetCurrentTime"),
)
OPPOSITE = dict(CONFUSED) | {other: one for one, other in CONFUSED}


def model_call(command: Command, language: Language, seed: int, right: float) -> tuple[str, Json]:
    """The same request always gets the same call, as at temperature 0."""
    rng = seeded(seed, "mistake", command.room, command.sentence)
    tool, arguments = command.tool, command.arguments
    if rng.random() < right:
        return tool, arguments
    wrong = [(OPPOSITE[tool], arguments)] if tool in OPPOSITE else []
    for argument, value in arguments.items():
        wrong.append((tool, {key: kept for key, kept in arguments.items() if key != argument}))
        if argument == "area":
            room = rng.choice([room for room in language.satellites if room != value])
            wrong.append((tool, arguments | {"area": room}))
        elif isinstance(value, int):
            wrong.append((tool, arguments | {argument: value - 1 if value > 1 else value + 1}))
    return rng.choice(wrong or [("HassTurnOff", {"domain": "light"})])
