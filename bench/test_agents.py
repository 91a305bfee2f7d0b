import unittest
from collections.abc import Iterator
from random import Random

import airline
import home_logs
from agents import HISTORY_TURNS, load_agents, long_history
from harness.cases import seeded
from harness.chat import Json
from harness.exchanges import calling, parsed_calls, saying
from harness.logs import Logged, with_tools
from harness.relay import Relayed
from house.effects import Effect, effect
from loops import model
from loops.dialogue import Dialogue, is_right
from loops.scoring import Run, Taken
from loops.steps import FOLLOWING, Agent, Call, Step, call, report

AGENTS = (*load_agents("tuning"), *load_agents("frozen"))
HOME = """- names: Desk Lamp
  domain: light
  areas: Study
- names: Blind
  domain: cover
  areas: Study
- names: Hall Light
  domain: light
  areas: Hall
"""


def exchanges(agent: Agent, count: int) -> Iterator[tuple[Json, Step]]:
    for number in range(count):
        dialogue, noise = Dialogue(agent, seeded(number)), Random(number)
        for request, step in dialogue:
            yield request, step
            dialogue.take(step, model.spelled(step, noise))


class GeneratorTest(unittest.TestCase):
    def test_a_seed_fixes_the_conversations(self) -> None:
        for agent in AGENTS:
            self.assertTrue(list(exchanges(agent, 5)) == list(exchanges(agent, 5)), agent.name)

    def test_every_set_has_every_kind(self) -> None:
        for agents in (AGENTS[:3], AGENTS[3:]):
            kinds = {step.kind for agent in agents for _, step in exchanges(agent, 100)}
            self.assertEqual(kinds, {*FOLLOWING, "change", "free", "report", "prose"})

    def test_calls_fit_their_tools_and_only_changes_change(self) -> None:
        for agent in AGENTS:
            arguments = {tool.name: set(tool.arguments) for tool in agent.tools}
            for request, step in exchanges(agent, 100):
                self.assertIn(request["messages"][-1]["role"], ("user", "tool"))
                for one in step.calls:
                    self.assertTrue(set(one.arguments) == arguments[one.name], agent.name)
                    self.assertEqual(one.name in agent.changing, step.kind == "change")

    def test_the_texts_in_a_following_step_came_earlier(self) -> None:
        for agent in AGENTS:
            for request, step in exchanges(agent, 100):
                seen = " ".join(message["content"] or "" for message in request["messages"])
                values = (value for one in step.calls for value in one.arguments.values())
                new = {value for value in values if isinstance(value, str) and value not in seen}
                self.assertTrue(not step.follows or new <= {"open"}, agent.name)

    def test_a_spelling_is_right_and_a_slip_is_not(self) -> None:
        rng = Random(1)
        for agent in AGENTS:
            for _, step in exchanges(agent, 30):
                self.assertTrue(is_right(model.reply(step, rng, 0), step))
                self.assertFalse(is_right(model.reply(step, rng, 1), step))

    def test_a_timed_request_has_its_history(self) -> None:
        request, reply = long_history(1, 0)
        self.assertEqual(sum(m["role"] == "tool" for m in request["messages"]), HISTORY_TURNS)
        self.assertTrue(reply["tool_calls"])


class ScoringTest(unittest.TestCase):
    def test_parallel_calls_may_come_in_any_order_but_must_all_come(self) -> None:
        calls = [Call("get", {"id": 1}), Call("get", {"id": 2})]
        for given, right in ((calls[::-1], True), (calls[:1], False), (calls * 2, False)):
            message = model.spelled(Step("loop", given), Random(1))
            self.assertEqual(is_right(message, Step("loop", calls)), right)

    def test_a_wrong_answer_is_no_coverage(self) -> None:
        def taken(step: Step, message: Json, *, local: bool = True, late: bool = True) -> Taken:
            return Taken(step, Relayed("1", "", local, message=message), late)

        step = call("first", "get", {"id": 1}, {})
        steps = [
            taken(step, calling("delete", {"id": 1}), late=False),
            taken(step, calling("get", {"id": 1})),
            taken(step, calling("get", {"id": "1"})),
            taken(step, calling("delete", {"id": 1}), local=False),
            taken(report("Done."), saying("Done.")),
        ]
        self.assertEqual(
            Run(steps, 2, 1).cells({"delete"}),
            [5, "1 of 3 (33.3%)", "1 of 1 (100.0%)", "2 (50.0%)", 4, 2, 1, 2, "2 (40.0%)"],
        )


class AirlineTest(unittest.TestCase):
    def test_each_task_is_held_out_once_and_never_taught_then(self) -> None:
        log = [Logged({}, {}, task=at % 7) for at in range(21)]
        splits = list(airline.folds(log, 3))
        self.assertEqual(sum(len(held) for _, held in splits), len(log))
        for taught, held in splits:
            self.assertFalse({row.task for row in taught} & {row.task for row in held})

    def test_only_look_ups_are_annotated(self) -> None:
        log = with_tools([Logged({}, calling(name, {})) for name in ("cancel_it", "get_it")])
        tools = airline.annotated(log[0]).request["tools"]
        self.assertEqual(["annotations" in tool["function"] for tool in tools], [False, True])

    def test_an_id_is_looked_up_once(self) -> None:
        said = {"role": "user", "content": "I am mia_li_3668."}
        read = calling("get_user_details", {"user_id": "mia_li_3668"})
        self.assertEqual(airline.said_user([said]), parsed_calls(read))
        self.assertEqual(airline.said_user([said, read, said]), [])

    def test_calls_and_texts_are_counted_apart(self) -> None:
        row = Logged({}, calling("get_it", {"a": 1, "b": 2}))
        given = (calling("get_it", {"b": 2, "a": 1}), calling("cancel", {}), saying("Hi"), None)
        self.assertEqual(
            airline.cells([airline.from_message(row, message) for message in given]),
            [4, "2 (50.0%)", "1 (50.0%)", 1, "1 (25.0%)", "1 (100.0%)"],
        )


class HomeTest(unittest.TestCase):
    request: Json = {"messages": [{"content": HOME}, {"content": "Study light on"}]}

    def done(self, tool: str, **arguments: object) -> Effect:
        return effect([{"name": tool, "arguments": arguments}], self.request)

    def test_ways_to_name_a_device_are_one_effect(self) -> None:
        lamp = self.done("HassTurnOn", name="desk lamp")
        self.assertEqual(lamp, self.done("HassTurnOn", area="Study", domain=["light"]))
        shut = self.done("HassSetPosition", name="Blind", position=0)
        self.assertEqual(shut, self.done("HassTurnOff", device_class=["blind"]))

    def test_other_devices_and_actions_are_not(self) -> None:
        effects = [
            self.done("HassTurnOn", name="Desk Lamp"),
            self.done("HassTurnOff", name="Desk Lamp"),
            self.done("HassTurnOn", area="Study"),
            self.done("HassTurnOn", domain="light"),
            self.done("HassTurnOn", name="Desk Lamp", area="Hall"),
            self.done("HassTurnOn", name="Oven"),
        ]
        self.assertEqual(len(set(effects)), len(effects))

    def test_agreement_is_over_pairs(self) -> None:
        replies = [
            calling("HassTurnOn", {"name": "Desk Lamp", "domain": "light"}),
            calling("HassTurnOn", {"domain": "light", "name": "Desk Lamp"}),
            calling("HassTurnOn", {"name": "Desk Lamp"}),
            saying("Which one?"),
        ]
        log = [Logged(self.request, reply) for reply in replies]
        figures = home_logs.agreement(log, home_logs.command)
        self.assertEqual(figures, [6, "0 (0.0%)", "1 (16.7%)", "3 (50.0%)"])
        self.assertEqual([home_logs.is_usual(one, log) for one in replies[2:]], [True, False])
