"""Checks the household of `home_assistant.py`, its model and its scoring, without the house."""

import json
import unittest
from collections import Counter
from collections.abc import Sequence

from assist import phrases, scoring, speech
from assist.calls import spellings
from assist.home import HERE, HOUSEHOLDS, PHONE, Action, load
from assist.model import Call, Model, read_live_context
from assist.scoring import Heard, faults, saving
from assist.speech import FOLLOW_UP, Utterance, kind_of
from assist.tap import Tapped, whole_message, with_prefixes, without_prefixes
from harness.chat import Json
from harness.exchanges import parsed_calls, saying

HOME = load("tuning")
LAMP_ON, LAMP_OFF = Action("on", "Desk Lamp"), Action("off", "Desk Lamp")
DOOR = Action("ask", "Garage Door")
LIVE_CONTEXT = """Live Context:
- names: Garage Door
  domain: cover
  state: open
- names: Thermostat
  domain: climate
  state: heat
  attributes:
    current_temperature: 19.4
    temperature: 21.0
- names: Desk Lamp
  domain: light
  state: 'on'
"""


def utterance(text: str, *actions: Action) -> Utterance:
    return Utterance(text, "Study", kind_of(actions), actions)


def request(*turns: str | Json) -> Json:
    system = {"role": "system", "content": "You are in area Study (floor Upstairs) and so on."}
    messages = [{"role": "user", "content": t} if isinstance(t, str) else t for t in turns]
    names = ("intent__HassTurnOn", "intent__HassTurnOff", "homeassistant__GetLiveContext")
    return {"messages": [system, *messages], "tools": [{"function": {"name": n}} for n in names]}


def heard(
    meant: Sequence[Action],
    worked: Sequence[Action],
    reply: str,
    local: Sequence[bool] = (True, True),
) -> Heard:
    exchanges = [Tapped({}, saying(reply), None, None, alone) for alone in local]
    return Heard(0, utterance("Words.", *meant), exchanges, worked, {"Garage Door": "open"})


class Speech(unittest.TestCase):
    def test_the_seed_decides_a_day(self) -> None:
        self.assertEqual(speech.day(HOME, 1, 3), speech.day(HOME, 1, 3))
        self.assertNotEqual(speech.day(HOME, 1, 3), speech.day(HOME, 2, 3))
        self.assertEqual(len(speech.day(HOME, 1, 3)), speech.UTTERANCES_A_DAY)

    def test_each_sentence_has_one_meaning_that_the_house_can_carry_out(self) -> None:
        for name in HOUSEHOLDS:
            home, meanings = load(name), dict[tuple[str, str], Sequence[Action]]()
            said = [one for day in range(100) for one in speech.day(home, 1, day)]
            self.assertEqual({one.kind for one in said}, set(speech.KINDS))
            for one in said:
                self.assertNotIn("{", one.text)
                self.assertIn(one.room, (*home.satellites, PHONE))
                self.assertFalse(one.kind == "timer" and one.room == PHONE)
                if one.kind != FOLLOW_UP:
                    known = meanings.setdefault((one.room, one.text), one.actions)
                    self.assertEqual(known, one.actions)
                for action in one.actions:
                    self.assertNotEqual(action.target, HERE)
                    self.assertTrue(spellings(home, action))
                    self.assertTrue(action.verb not in speech.DOMAINS or home.reached(action))

    def test_habits_recur_and_a_tail_does_not(self) -> None:
        texts = Counter(one.text for day in range(28) for one in speech.day(HOME, 1, day))
        self.assertGreater(texts.most_common(1)[0][1], 20)
        self.assertGreater(sum(count == 1 for count in texts.values()), texts.total() / 5)

    def test_a_follow_up_stays_with_its_target_and_its_conversation(self) -> None:
        for day in range(28):
            said = speech.day(HOME, 1, day)
            for before, one in zip(said, said[1:], strict=False):
                if one.kind == FOLLOW_UP:
                    self.assertTrue(one.continues)
                    self.assertEqual(one.room, before.room)
                    self.assertEqual(one.actions[0].target, before.actions[0].target)

    def test_an_area_stands_for_a_device_only_if_it_is_alone_there(self) -> None:
        def areas_alone(name: str) -> int:
            return sum("name" not in call for call, _ in spellings(HOME, Action("on", name)))

        self.assertEqual((areas_alone("Desk Lamp"), areas_alone("Reading Lamp")), (1, 0))


class Backend(unittest.TestCase):
    def test_it_spells_anew_each_time_and_slips_rarely(self) -> None:
        model = Model(HOME, 1)
        model.expect(utterance("Lamp on.", LAMP_ON), [])
        calls = [parsed_calls(model.reply(request("Lamp on."), own=True))[0] for _ in range(2000)]
        equal = [arguments for arguments, _ in spellings(HOME, LAMP_ON)]
        right = [c for c in calls if c["name"] == "intent__HassTurnOn" and c["arguments"] in equal]
        self.assertTrue(all(any(c["arguments"] == one for c in right) for one in equal))
        self.assertIn(len(calls) - len(right), range(5, 40))
        self.assertEqual(set(model.calls), {Call(True, "on or off", True)})

    def test_a_follow_up_means_what_its_conversation_says(self) -> None:
        model = Model(HOME, 1)
        for name in ("Desk Lamp", "Printer"):
            again = Utterance("Off again.", "Study", FOLLOW_UP, [Action("off", name)])
            model.expect(again, [utterance(f"{name} on.", Action("on", name))])
        reply = model.reply(request("Desk Lamp on.", saying("Done."), "Off again."), own=True)
        equal = [arguments for arguments, _ in spellings(HOME, LAMP_OFF)]
        self.assertIn(parsed_calls(reply)[0]["arguments"], equal)
        self.assertNotIn("tool_calls", model.reply(request("Off again."), own=True))

    def test_it_reports_what_the_tool_returned(self) -> None:
        readings = {"Garage Door": "open", "Thermostat": "21", "Desk Lamp": "on"}
        self.assertEqual(read_live_context(LIVE_CONTEXT), readings)
        model = Model(HOME, 1)
        model.expect(utterance("Is it shut?", DOOR), [])
        call = model.reply(request("Is it shut?"), own=False)
        result = {"role": "tool", "content": json.dumps({"data": {"result": LIVE_CONTEXT}})}
        self.assertIn(
            "open", model.reply(request("Is it shut?", call, result), own=False)["content"]
        )


class Renaming(unittest.TestCase):
    def test_prefixes_go_on_the_way_in_and_return_on_the_way_out(self) -> None:
        stripped, names = without_prefixes(json.dumps(request("Use intent__HassTurnOn.")))
        self.assertNotIn("__", stripped)
        reply = json.dumps({"message": {"tool_calls": [{"function": {"name": "HassTurnOn"}}]}})
        (call,) = whole_message(with_prefixes(reply, names))["tool_calls"]
        self.assertEqual(call["function"]["name"], "intent__HassTurnOn")


class Scoring(unittest.TestCase):
    def test_each_fault_is_found(self) -> None:
        printer = Action("on", "Printer")
        for one, expected in (
            (heard([LAMP_ON], [LAMP_ON], "Turned on the Desk Lamp"), []),
            (heard([LAMP_ON], [LAMP_ON, printer], "", (True, False)), [scoring.WRONG_DEVICE]),
            (heard([LAMP_ON], [LAMP_OFF], "Turned off the desk lamp."), [scoring.WRONG_ACTION]),
            (heard([LAMP_ON, printer], [LAMP_ON], "", (True, False)), [scoring.UNDONE]),
            (heard([LAMP_ON], [LAMP_ON], "Turned on the printer."), [scoring.WRONG_CONFIRMATION]),
            (heard([LAMP_ON], [], "Done.", (True,)), [scoring.WRONG_CONFIRMATION]),
            (heard([DOOR], [], "The garage door is currently open."), []),
            (heard([DOOR], [], "The garage door is closed."), [scoring.WRONG_STATE]),
            (heard([], [], "A joke.", (True,)), [scoring.WRONG_CHAT]),
        ):
            with self.subTest(one.exchanges[-1].reply["content"], worked=one.worked):
                self.assertEqual(faults(HOME, one, []), expected)

    def test_the_models_slip_is_no_fault_but_a_false_account_of_it_is(self) -> None:
        true = heard([LAMP_ON], [LAMP_OFF], "Turned off the desk lamp.", (False, True))
        false = heard([LAMP_ON], [LAMP_OFF], "Turned on the desk lamp.", (False, True))
        self.assertEqual(faults(HOME, true, []), [])
        self.assertEqual(faults(HOME, false, []), [scoring.WRONG_CONFIRMATION])

    def test_a_number_must_be_the_same(self) -> None:
        self.assertTrue(phrases.is_among("It's 21.0 degrees", ["It's 21 degrees."]))
        self.assertFalse(phrases.is_among("It's 21.5 degrees.", ["It's 21 degrees."]))

    def test_own_calls_are_taken_off_the_saving(self) -> None:
        one = heard([LAMP_ON], [LAMP_ON], "Done.", (True, False))
        one.calls.extend([Call(False, "on or off", False), Call(True, None, True)])
        self.assertEqual(saving([one]), (2, 1, 1, 0))
        self.assertEqual(saving([one], "on or off", first=True), (1, 1, 0, 1))
