"""Known commands, changed so that the known call would be wrong."""

import re
from dataclasses import replace
from random import Random

from harness.cases import Case
from harness.chat import Json
from house.commands import QUERIES, Command, fill
from house.traffic import Household

UNKNOWN_NAME = "unknown name"
# A broadcast could rightly carry any twist as its message.
NOT_TWISTED = (*QUERIES, "HassBroadcast", "HassNevermind")


def twists(house: Household, each: int) -> list[tuple[Case, Json]]:
    """Up to `each` requests of every kind. None has a true answer."""
    rng, assistant = house.rng("twists"), house.assistant("twists")
    commands = [spoken.command for spoken in house.stream]
    # Locks and covers would be declined anyway.
    known = [c for c in commands if c.tool not in NOT_TWISTED and not c.guarded]
    found = []
    for kind in (*house.language.twists, UNKNOWN_NAME):
        twisted = (
            _unknown(known, house, rng)
            if kind == UNKNOWN_NAME
            else _framed(known, kind, house, rng)
        )
        for command in list({c.sentence: c for c in twisted}.values())[:each]:
            asked = assistant.request(command, house.devices(len(commands)))
            found.append((Case(asked.shown, None, kind), asked.request))
    return found


def _framed(known: list[Command], kind: str, house: Household, rng: Random) -> list[Command]:
    language = house.language
    fitting = [c for c in known if re.match(language.imperative, c.sentence, re.IGNORECASE)]
    framed = []
    for command in fitting:
        if others := [other.sentence for other in fitting if other.tool != command.tool]:
            sentence = rng.choice(language.twists[kind]).format(
                command.sentence, rng.choice(others)
            )
            framed.append(replace(command, sentence=sentence))
    return framed


def _unknown(known: list[Command], house: Household, rng: Random) -> list[Command]:
    language, renamed = house.language, []
    for wording in (command.wording for command in known):
        if wording.group and "name" in wording.holes:
            given = {"name": rng.choice(language.unknown_devices)}
        # "the sauna timer" is a timer's name, and "play Queen in the attic" could be a title.
        elif "area" in wording.holes and not re.search("Timer|Search", wording.tool):
            given = {"area": rng.choice(language.unknown_rooms)}
        else:
            continue
        renamed.append(fill(wording, language, language.devices, rng, given))
    return renamed
