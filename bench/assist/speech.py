"""What a household says in a day."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from assist.home import (
    GUARDED_VERBS,
    MEDIA_VERBS,
    PHONE,
    QUESTION_VERBS,
    SHOPPING_LIST,
    TIMER,
    Action,
    Habit,
    Home,
    spoken,
)
from harness.cases import seeded

T = TypeVar("T")

UTTERANCES_A_DAY = 30
# Of the utterances that are no follow-up, in percent.
MIX = {
    "on or off": 32, "brightness": 7, "temperature": 5, "media": 10, "timer": 9,
    "shopping list": 7, "two devices": 5, "question": 12, "lock or cover": 5, "chat": 8,
}  # fmt: skip
FOLLOW_UP = "follow-up"
KINDS = (*MIX, FOLLOW_UP)
HABIT_SHARE = 0.75
FOLLOW_UP_SHARE = 0.15
SAME_CONVERSATION_SHARE = 0.3
ASIDE_SHARES = {"habit": 0.1, "tail": 0.4}

VERBS = {
    "on or off": ("on", "off"),
    "brightness": ("brightness",),
    "temperature": ("temperature",),
    "media": MEDIA_VERBS,
    "timer": ("timer",),
    "shopping list": ("add",),
    "question": QUESTION_VERBS,
    "lock or cover": GUARDED_VERBS,
}
DOMAINS = {
    **dict.fromkeys(("on", "off"), ("light", "switch", "fan")),
    **dict.fromkeys(MEDIA_VERBS, ("media_player",)),
    **dict.fromkeys(("open", "close"), ("cover",)),
    **dict.fromkeys(("lock", "unlock"), ("lock",)),
    "brightness": ("light",),
    "temperature": ("climate",),
    "ask": ("light", "switch", "cover", "lock", "climate", "sensor"),
}
FIXED_TARGETS = {"timer": TIMER, "add": SHOPPING_LIST}
NEXT_VERBS = {
    "on": ("off", "brightness"),
    "off": ("on",),
    "brightness": ("brightness", "off"),
    "pause": ("resume",),
    "resume": ("pause",),
    "volume": ("volume",),
    "timer": ("cancel",),
    "add": ("add",),
}
QUESTION = re.compile(r"(is|are|did|do|does|has|have|can|could|would|wh\w+|how)\b")


@dataclass(frozen=True)
class Utterance:
    text: str
    room: str
    kind: str
    actions: Sequence[Action]
    continues: bool = False
    """Whether it is said in the conversation of the one before."""


def zipf(ranked: Sequence[T], rng: Random) -> T:
    return rng.choices(ranked, [1 / rank for rank in range(1, len(ranked) + 1)])[0]


def kind_of(actions: Sequence[Action]) -> str:
    if len(actions) != 1:
        return "two devices" if actions else "chat"
    return next(kind for kind, verbs in VERBS.items() if actions[0].verb in verbs)


def day(home: Home, seed: int, number: int, *, timers: bool = True) -> list[Utterance]:
    speaker = _Speaker(home, seeded(seed, "day", str(number)))
    mix = {kind: share for kind, share in MIX.items() if timers or kind != "timer"}
    said = [speaker.opening(mix)]
    while len(said) < UTTERANCES_A_DAY:
        said.append(speaker.after(said[-1], mix))
    return said


class _Speaker:
    def __init__(self, home: Home, rng: Random) -> None:
        self._home, self._rng = home, rng

    def after(self, last: Utterance, mix: dict[str, int]) -> Utterance:
        can_follow = len(last.actions) == 1 and last.actions[0].verb in NEXT_VERBS
        if can_follow and self._rng.random() < FOLLOW_UP_SHARE:
            return self._follow_up(last)
        new = self.opening(mix)
        is_soon = self._rng.random() < SAME_CONVERSATION_SHARE
        return replace(new, continues=is_soon and new.room == last.room)

    def opening(self, mix: dict[str, int]) -> Utterance:
        (kind,) = self._rng.choices(list(mix), list(mix.values()))
        if self._rng.random() < HABIT_SHARE:
            habits = [habit for habit in self._home.habits if kind_of(habit.actions) == kind]
            return self._say(zipf(habits, self._rng), kind, ASIDE_SHARES["habit"])
        return self._say(self._one_off(kind), kind, ASIDE_SHARES["tail"])

    def _follow_up(self, last: Utterance) -> Utterance:
        home, rng, (before,) = self._home, self._rng, last.actions
        is_light = all(device.domain == "light" for device in home.reached(before))
        verb = zipf([v for v in NEXT_VERBS[before.verb] if is_light or v != "brightness"], rng)
        wording = zipf(home.follow_ups[verb], rng)
        if len(home.reached(before)) > 1 or before.target.endswith("s"):
            wording = re.sub(r"\bit\b", "them", wording)
        habit = Habit(wording, [last.room], [Action(verb, before.target)])
        return replace(self._say(habit, FOLLOW_UP, ASIDE_SHARES["habit"]), continues=True)

    def _one_off(self, kind: str) -> Habit:
        home, rng = self._home, self._rng
        rooms = [rng.choice(home.satellites if kind == "timer" else [*home.satellites, PHONE])]
        if kind == "chat":
            wording = rng.choice(home.wordings["chat"])
            return Habit(wording.replace("{topic}", rng.choice(home.values["topic"])), rooms, [])
        if kind == "two devices":
            verbs = rng.choices(VERBS["on or off"], k=2)
            one, other = (device.name for device in rng.sample(home.having(*DOMAINS["on"]), 2))
            wording = rng.choice(home.wordings["both" if verbs[0] == verbs[1] else "each"])
            text = wording.format(*verbs, name=spoken(one), other=spoken(other))
            return Habit(text, rooms, [Action(verbs[0], one), Action(verbs[1], other)])
        # Each verb comes as often as it has wordings.
        verb, wording = rng.choice(
            [
                (key, wording)
                for key, wordings in home.wordings.items()
                if key.split()[0] in VERBS[kind]
                for wording in wordings
            ]
        )
        verb, *domains = verb.split()
        if "{name}" in wording:
            device = rng.choice(home.having(*(domains or DOMAINS[verb])))
            target = device.name
            # People mostly speak of what is near them.
            if device.area in home.satellites and rng.random() < 0.5:
                rooms = [device.area]
        elif "{area}" in wording:
            target = rng.choice(sorted({light.area for light in home.having("light")}))
        else:
            target = FIXED_TARGETS.get(verb, "")
        text = re.sub(r"\{name}|\{area}", spoken(target), wording)
        value = rng.choice(home.values[verb]) if verb in home.values else ""
        return Habit(text.replace("{value}", value), rooms, [Action(verb, target, value)])

    def _say(self, habit: Habit, kind: str, aside_share: float) -> Utterance:
        home, rng = self._home, self._rng
        room, text = zipf(habit.rooms, rng), habit.wording
        actions = [home.placed(action, room) for action in habit.actions]
        if "{value}" in text:
            value = zipf(home.values[actions[0].verb], rng)
            text, actions = text.replace("{value}", value), [actions[0]._replace(value=value)]
        stop = "?" if QUESTION.match(text) else "."
        if rng.random() < aside_share:
            text = zipf(home.asides["question" if stop == "?" else "command"], rng).format(text)
        # A satellite's speech is transcribed with capitals and stops. The phone is typed on.
        text = text if room == PHONE else text[0].upper() + text[1:] + stop
        return Utterance(text, room, kind, actions)
