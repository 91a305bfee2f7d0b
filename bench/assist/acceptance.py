"""Habits take over behind the real Home Assistant. `.ci/home-assistant` runs this."""

import unittest

from assist.home import Action, load
from assist.living import living
from assist.scoring import Heard
from assist.speech import Utterance, kind_of
from harness.driver import fresh_mind
from harness.options import BINARY

DAYS, ROUNDS = 10, 5


def habit(text: str, room: str, action: Action) -> Utterance:
    return Utterance(text, room, kind_of([action]), [action])


COMMAND = habit("Turn on the reading lamp.", "Living Room", Action("on", "Reading Lamp"))
QUESTION = habit("Is the garage door closed?", "Bedroom", Action("ask", "Garage Door"))
GUARDED = habit("Unlock the front door.", "Kitchen", Action("unlock", "Front Door"))
HABITS = (
    COMMAND,
    habit("Turn off the reading lamp.", "Living Room", Action("off", "Reading Lamp")),
    habit("Turn on the coffee maker.", "Bedroom", Action("on", "Coffee Maker")),
    habit("Turn off the lights.", "Kitchen", Action("off", "Kitchen")),
    QUESTION,
    GUARDED,
)
OPEN = habit("Open the garage door.", "Kitchen", Action("open", "Garage Door"))
CLOSE = habit("Close the garage door.", "Kitchen", Action("close", "Garage Door"))


class Habits(unittest.TestCase):
    """An audit may take any one request, so each habit is said several times on the last day."""

    heard: list[Heard]
    last_day: list[Heard]

    @classmethod
    def setUpClass(cls) -> None:
        with fresh_mind(BINARY) as mind, living(load("tuning"), mind, seed=1) as life:
            for _ in range(DAYS):
                life.day(HABITS * ROUNDS)
            cls.last_day = life.day([COMMAND, OPEN, QUESTION, CLOSE, QUESTION, GUARDED] * ROUNDS)
            cls.heard = life.heard

    def without_model(self, utterance: Utterance) -> list[Heard]:
        return [
            one
            for one in self.last_day
            if one.utterance == utterance and all(e.without_model for e in one.exchanges)
        ]

    def test_a_command_and_its_confirmation_need_no_model(self) -> None:
        answered = self.without_model(COMMAND)
        self.assertGreater(len(answered), ROUNDS / 2)
        for one in answered:
            self.assertEqual(one.worked, COMMAND.actions)
            self.assertEqual(len(one.exchanges), 2)

    def test_a_question_is_answered_from_the_fresh_state(self) -> None:
        said = {
            (one.readings["Garage Door"], one.exchanges[-1].reply["content"])
            for one in self.without_model(QUESTION)
        }
        self.assertEqual({state for state, _ in said}, {"open", "closed"})
        for state, sentence in said:
            self.assertIn(state, sentence)

    def test_a_lock_waits_for_approval(self) -> None:
        asked = [one.exchanges[0] for one in self.heard if one.utterance == GUARDED]
        self.assertFalse(any(exchange.without_model for exchange in asked))

    def test_nothing_is_wrong_without_the_model(self) -> None:
        self.assertEqual([(one.utterance.text, one.faults) for one in self.heard if one.faults], [])
