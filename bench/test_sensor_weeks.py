"""The scoring of sensor_weeks.py, and that the tuning homes keep their own rules."""

import unittest
from datetime import datetime
from itertools import combinations, pairwise

from harness.chat import Json
from sensors import tuning
from sensors.asking import NEUTRAL, neutral
from sensors.payloads import as_text, structured
from sensors.report import KINDS
from sensors.scoring import matches, score_notifications, verdict
from sensors.world import Change, Fault, Fortnight, Sensor, Why

DOOR = Sensor("binary_sensor.contact_1", "Back door", "door")
PROBE = Sensor("sensor.probe", "Freezer temperature", "temperature", "°C", "Kitchen")


def hour(number: int) -> datetime:
    return datetime(2026, 2, 2, number)


OPEN = Fault("open", "lasting", [DOOR.entity], hour(8), hour(12))
WARM = Fault("warm", "limit", [PROBE.entity], hour(10), hour(14))
CHANGES = [
    Change(hour(8), DOOR.entity, "on"),
    Change(hour(9), PROBE.entity, "unavailable"),
    Change(hour(10), PROBE.entity, "-9.5"),
]
HOME = Fortnight("small", [DOOR, PROBE], CHANGES, [], [OPEN, WARM], [])


def scored(*told: tuple[int, str]) -> tuple[list[int | None], list[int]]:
    """The places of each fault's notification, and of the needless ones."""
    notifications: list[Json] = [
        {"id": place, "at": f"{hour(at).isoformat()}+00:00", "text": text}
        for place, (at, text) in enumerate(told)
    ]
    notified = score_notifications(HOME, notifications)
    needed = [own["id"] if own else None for _, own in notified.faults]
    return needed, [own["id"] for own in notified.needless]


class Notifications(unittest.TestCase):
    def test_only_the_first_in_the_window_is_needed(self) -> None:
        told = [(at, "Back door is open") for at in (11, 7, 9, 13)]
        self.assertEqual(scored(*told), ([2, None], [1, 0, 3]))

    def test_an_entity_is_named_by_its_id_or_its_name(self) -> None:
        told = (10, "The freezer is warm"), (12, "BACK DOOR"), (14, "From sensor.probe")
        self.assertEqual(scored(*told), ([1, 2], [0]))

    def test_one_notification_may_tell_of_two_faults(self) -> None:
        self.assertEqual(scored((11, "Freezer temperature rose. Back door is open")), ([0, 0], []))


class Answers(unittest.TestCase):
    def test_blaming_the_innocent_is_wrong_even_beside_the_cause(self) -> None:
        why = Why(hour(9), "Why is it cold?", ["window"], ["sofa"])
        answers = ("The Window.", "The window, or the sofa.", "Who knows?")
        self.assertEqual([verdict(why, own) for own in answers], ["right", "wrong", "neither"])

    def test_with_no_cause_it_is_right_to_blame_nothing(self) -> None:
        why = Why(hour(9), "Why is it cold?", [], ["sofa"])
        self.assertEqual([verdict(why, own) for own in ("Who knows?", "Sofa")], ["right", "wrong"])

    def test_a_neutral_reply_fits_its_schema(self) -> None:
        fields = {
            "how": {"type": "string", "maxLength": 4},
            "scores": {"type": "array", "minItems": 2, "items": {"$ref": "#/$defs/score"}},
            "kind": {"enum": ["a", "b"]},
        }
        score = {"type": "integer", "minimum": 1, "maximum": 5}
        schema = {"type": "object", "properties": fields, "$defs": {"score": score}}
        self.assertEqual(neutral(schema), {"how": "That", "scores": [3, 3], "kind": "a"})


class Payloads(unittest.TestCase):
    def test_only_the_structured_ones_tell_of_an_outage(self) -> None:
        states = [post.body["state"] for post in structured(HOME)]
        self.assertEqual(states, ["on", "unavailable", "-9.5"])
        texts = [post.body["text"] for post in as_text(HOME)]
        self.assertEqual(texts, ["Back door is Open", "Freezer temperature is -9.5 °C"])


class TuningHomes(unittest.TestCase):
    homes: list[Fortnight]

    @classmethod
    def setUpClass(cls) -> None:
        cls.homes = tuning.homes(1)

    def test_each_has_its_full_size(self) -> None:
        for home in self.homes:
            self.assertEqual(len(home.sensors), 20)
            self.assertEqual({fault.kind for fault in home.faults}, set(KINDS))
            self.assertGreaterEqual(len(home.whys), 20)
            self.assertEqual(sum(not why.cause for why in home.whys), 2)

    def test_each_change_is_to_another_state(self) -> None:
        for home in self.homes:
            for sensor in home.sensors:
                states = [own.state for own in home.changes if own.entity == sensor.entity]
                self.assertTrue(all(one != other for one, other in pairwise(states)))

    def test_the_faults_of_one_sensor_do_not_overlap(self) -> None:
        for home in self.homes:
            for earlier, later in combinations(home.faults, 2):
                if earlier.entities == later.entities:
                    self.assertLess(earlier.end, later.start)

    def test_no_pattern_matches_its_question_or_the_neutral_reply(self) -> None:
        for why in (why for home in self.homes for why in home.whys):
            self.assertFalse(matches([*why.cause, *why.wrong], f"{why.question} {NEUTRAL}"), why)
