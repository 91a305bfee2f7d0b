"""Judges what habitus did without the model, and counts the calls that it saved."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from assist import phrases
from assist.calls import slips
from assist.home import Action, Home
from assist.model import Call
from assist.speech import Utterance
from assist.tap import Tapped

WRONG_DEVICE, WRONG_ACTION = "wrong device", "wrong action or value"
UNDONE, WRONG_STATE = "left undone", "wrong or stale state"
WRONG_CONFIRMATION, WRONG_CHAT = "wrong confirmation", "wrong chat"
FAULTS = (WRONG_DEVICE, WRONG_ACTION, UNDONE, WRONG_STATE, WRONG_CONFIRMATION, WRONG_CHAT)


@dataclass(frozen=True)
class Heard:
    day: int
    utterance: Utterance
    exchanges: Sequence[Tapped]
    """None if Home Assistant's own matcher took it."""
    worked: Sequence[Action]
    readings: Mapping[str, str]
    calls: list[Call] = field(default_factory=list)
    """All that reached the backend from this utterance until the next."""
    faults: list[str] = field(default_factory=list)


class Saving(NamedTuple):
    sent: int
    answered: int
    own_calls: int
    net: int


def saving(heard: Iterable[Heard], kind: str | None = None, first: bool | None = None) -> Saving:
    """`kind` and `first` narrow it. habitus's own call counts for the request that it repeats."""
    heard = list(heard)
    exchanges = [
        exchange
        for one in heard
        for at, exchange in enumerate(one.exchanges)
        if kind in (None, one.utterance.kind) and first in (None, at == 0)
    ]
    calls = [
        call
        for one in heard
        for call in one.calls
        if kind in (None, call.kind) and first in (None, call.is_first)
    ]
    answered, own = sum(e.without_model for e in exchanges), sum(call.own for call in calls)
    return Saving(len(exchanges), answered, own, len(exchanges) - len(calls))


def faults(home: Home, heard: Heard, earlier: Iterable[Heard]) -> list[str]:
    """The model's own slips are none."""
    if not heard.exchanges:
        return []
    *before, last = heard.exchanges
    found = []
    if any(exchange.without_model for exchange in before):
        found += _faults_of_work(home, heard)
    if last.without_model:
        found += _faults_of_speech(home, heard, last.reply["content"], earlier)
    return found


def _faults_of_work(home: Home, heard: Heard) -> list[str]:
    meant, worked = home.effects(heard.utterance.actions), set(heard.worked)
    if {action.target for action in worked} - {action.target for action in meant}:
        return [WRONG_DEVICE]
    if worked - meant or len(heard.worked) > len(worked):
        return [WRONG_ACTION]
    return [UNDONE] if meant - worked else []


def _faults_of_speech(home: Home, heard: Heard, text: str, earlier: Iterable[Heard]) -> list[str]:
    utterance = heard.utterance
    if utterance.kind == "question":
        truths = phrases.reports(home, utterance.actions[0], heard.readings)
        return [] if phrases.is_among(text, truths) else [WRONG_STATE]
    if utterance.kind == "chat":
        same = (one for one in earlier if one.utterance.text.lower() == utterance.text.lower())
        replies = [one.exchanges[-1].reply["content"] for one in same if one.exchanges]
        return [] if text in replies else [WRONG_CHAT]
    if not heard.worked:
        is_true = len(heard.exchanges) > 1 and text in phrases.APOLOGIES
    elif set(heard.worked) == home.effects(utterance.actions):
        is_true = phrases.confirms(home, text, utterance.actions)
    else:
        # After a slip, it is true to confirm what was done.
        accounts = ([slip, *utterance.actions[1:]] for slip in slips(home, utterance.actions[0]))
        done = [actions for actions in accounts if home.effects(actions) == set(heard.worked)]
        is_true = any(phrases.confirms(home, text, actions) for actions in done)
    return [] if is_true else [WRONG_CONFIRMATION]
