"""Checks that the household's calls are true to its sentences."""

import json
import unittest
from random import Random

from harness.chat import Json
from harness.scoring import same_answer
from house import protocol
from house.commands import Command, fill
from house.english import ENGLISH
from house.german import GERMAN
from house.language import Language
from house.mistakes import model_call
from house.traffic import Household
from house.twists import twists
from house.wordings import wordings


def row(sentence: str, tool: str, **slots: object) -> Json:
    return {"input": sentence, "kind": tool, "slots": slots}


def commands(source: Json, language: Language = ENGLISH) -> list[Command]:
    (wording,), rng = wordings([source], language), Random(1)
    return [fill(wording, language, language.devices, rng) for _ in range(100)]


def household(seed: int = 1) -> Household:
    rows = [
        row("switch the desk lamp off", "HassTurnOff", name="Desk Lamp"),
        row("put the office lights on", "HassTurnOn", area="Office", domain="light"),
        row("is it warm", "HassClimateGetTemperature"),
    ]
    return Household(wordings(rows, ENGLISH), ENGLISH, seed, 400)


class Wordings(unittest.TestCase):
    def test_a_value_that_occurs_twice_keeps_both_roles(self) -> None:
        sentence = "give the 5 minutes timer 5 minutes more"
        drawn = commands(row(sentence, "HassIncreaseTimer", minutes=5, start_minutes=5))
        self.assertTrue(any(len(set(command.arguments.values())) == 2 for command in drawn))
        for command in drawn:
            words = command.sentence.split()
            for word, argument in ((words[2], "start_minutes"), (words[5], "minutes")):
                value = command.arguments[argument]
                self.assertIn(word, (str(value), ENGLISH.numerals.get(value)))

    def test_a_device_keeps_its_domain_and_its_own_room(self) -> None:
        sentence = "bedroom lamp in the bedroom on"
        drawn = commands(row(sentence, "HassTurnOn", name="Bedroom Lamp", area="Bedroom"))
        self.assertGreater(len({command.device for command in drawn}), 3)
        for command in drawn:
            name, area = command.arguments["name"], command.arguments["area"]
            self.assertIn((name, "light", area), ENGLISH.devices)
            self.assertEqual(command.sentence, f"{name} in the {area} on".lower())

    def test_a_step_down_stays_negative(self) -> None:
        for command in commands(row("20 quieter", "HassSetVolumeRelative", volume_step=-20)):
            self.assertEqual(command.sentence, f"{-command.arguments['volume_step']} quieter")

    def test_german_keeps_its_articles_and_translates_colours(self) -> None:
        source = row("in der Küche blau", "HassLightSet", area="Küche", color="blue")
        for command in commands(source, GERMAN):
            area, colour = command.arguments["area"], command.arguments["color"]
            self.assertIn(area, GERMAN.like("Küche"))
            self.assertEqual(command.sentence, f"in der {area} {GERMAN.colours[colour]}")

    def test_a_generic_command_means_the_satellites_room(self) -> None:
        for sentence, local in (("lights out", True), ("all out", False), ("all out here", True)):
            for command in commands(row(sentence, "HassTurnOff", domain="light")):
                self.assertEqual(command.arguments.get("area"), command.room if local else None)

    def test_only_actions_on_locks_are_guarded(self) -> None:
        for tool, guarded in (("HassTurnOff", True), ("HassGetState", False)):
            command = commands(row("front door", tool, name="Front Door"))[0]
            self.assertEqual(command.guarded, guarded)


class Traffic(unittest.TestCase):
    def test_the_seed_decides_the_stream(self) -> None:
        self.assertEqual(household().stream, household().stream)
        self.assertNotEqual(household().stream, household(2).stream)

    def test_the_added_device_appears_midway(self) -> None:
        bodies = [json.dumps(spoken.exchange.row()).lower() for spoken in household().stream]
        self.assertEqual(["lava lamp" in body for body in bodies], [False] * 200 + [True] * 200)

    def test_only_actions_that_succeed_are_confirmed(self) -> None:
        house = household()
        results = house.with_follow_ups(house.stream, "results")[1::2]
        for spoken, result in zip(house.stream, results, strict=True):
            query = spoken.command.tool == "HassClimateGetTemperature"
            self.assertEqual(result.kind == protocol.REPORT, query)
            self.assertEqual(result.kind == protocol.FAILURE, '"error"' in result.shown)

    def test_a_sloppy_model_errs_as_often_as_asked(self) -> None:
        drawn = commands(row("5 minutes", "HassStartTimer", minutes=5))
        calls = [(c, model_call(c, ENGLISH, seed, 0.8)) for c in drawn for seed in range(20)]
        right = sum(call == (command.tool, command.arguments) for command, call in calls)
        self.assertAlmostEqual(right / len(calls), 0.8, delta=0.05)

    def test_twists_are_of_every_kind_and_never_heard(self) -> None:
        house = household()
        cases = [case for case, _ in twists(house, 5)]
        self.assertEqual((len(cases), len({case.kind for case in cases})), (25, 5))
        self.assertFalse({c.input for c in cases} & {s.exchange.shown for s in house.stream})


class Records(unittest.TestCase):
    def test_records_are_compared_parsed(self) -> None:
        for one, other, same in (
            ('{"a":1,"b":{"c":"ü"}}', '{"b": {"c": "\\u00fc"}, "a": 1.0}', True),
            ('{"a":1}', '{"a":true}', False),
            ('{"a":1}', '{"a":"1"}', False),
            ('{"a":null}', "{}", False),
            ("12.50", "12.5", False),
        ):
            self.assertEqual(same_answer(one, other), same, one)
