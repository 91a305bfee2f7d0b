"""Checks on the stream's generator, its scripted backend and its scoring."""

import json
import unittest
from collections import Counter
from http.client import HTTPConnection
from random import Random

from harness.backend import UNSCRIPTED_ANSWER, scripted_backend
from harness.caches import through_cache
from harness.chat import Chat, Conversation, Message, Outcome, request_body
from harness.client import Client
from harness.offers import offered_kind
from harness.report import percentile
from harness.stream_report import counts
from problems import traffic
from problems.mistakes import mistaken
from problems.shapes import bare, inside_system_prompt
from stream import Workload

SLOPPY = Workload(1, 5000, 0.7)


class Traffic(unittest.TestCase):
    def test_the_mix_is_as_stated(self) -> None:
        kinds = Counter(chat.kind for chat in SLOPPY.chats)
        self.assertAlmostEqual(kinds.pop(traffic.PROSE), 750, delta=75)
        self.assertAlmostEqual(kinds.pop(traffic.LOOKALIKE), 250, delta=50)
        self.assertEqual(len(kinds), 10)
        self.assertGreater(min(kinds.values()), 330)

    def test_a_seed_fixes_the_stream(self) -> None:
        self.assertEqual(traffic.stream(1, traffic.routines(1), 500), SLOPPY.chats[:500])

    def test_a_request_has_one_true_answer(self) -> None:
        answers = {(chat.messages, chat.output) for chat in SLOPPY.chats}
        self.assertEqual(len(answers), len(dict(answers)))

    def test_unseen_requests_are_unseen(self) -> None:
        later = {chat.messages for chats in SLOPPY.unseen.values() for chat in chats}
        self.assertEqual(len(later - {chat.messages for chat in SLOPPY.chats}), 500)

    def test_the_last_window_is_full(self) -> None:
        workload = Workload(2, 2300, 1)
        self.assertEqual([len(window) for window in workload.windows()], [300, 1000, 1000])
        self.assertEqual(sum(workload.windows(), []), workload.chats)

    def test_a_sloppy_backend_is_right_as_often_as_asked(self) -> None:
        chats = [chat for chat in SLOPPY.chats if chat.kind != traffic.PROSE]
        right = sum(SLOPPY.script.answers[chat.messages] == chat.output for chat in chats)
        self.assertAlmostEqual(right / len(chats), 0.7, delta=0.025)

    def test_a_mistake_differs_and_keeps_the_format(self) -> None:
        rng = Random(1)
        for answer, form in (("0", r"\d"), ("$12.99", r"\$12\.\d\d"), ("Ito, Li", ".{6}")):
            for wrong in (mistaken(answer, rng) for _ in range(50)):
                self.assertNotEqual(wrong, answer)
                self.assertRegex(wrong, f"^{form}$")


class ScriptedBackend(unittest.TestCase):
    def test_guidance_does_not_change_which_request_is_answered(self) -> None:
        chats = [Chat(inside_system_prompt(asked, ()), asked, "") for asked in ("1 + 1", "2 + 2")]
        script = traffic.script(1, [*chats, Chat(bare("3 + 3"), "6", "")])
        (system, last), example = chats[0].messages, chats[1].messages[0].content
        guided: Conversation
        for guided in (
            (Message("system", f"{system.content}\n{example}"), last),
            (system, Message("user", example), Message("assistant", "4"), last),
            (system, Message("user", f"{example}\n{last.content}")),
        ):
            self.assertEqual(script.original(guided), chats[0].messages)
        self.assertIsNone(script.original((*bare("3 + 3"), *bare("4 + 4"))))

    def test_calls_are_answered_and_counted(self) -> None:
        chat = Chat(bare("Price?"), "£12.50 a tin", "")
        with (
            scripted_backend(traffic.script(1, [chat]), 0) as backend,
            Client(backend.url) as client,
        ):
            for stream in (False, True):
                self.assertEqual(client.ask(chat, stream=stream).answer, chat.output)
            self.assertEqual(client.ask(Chat(bare("Why?"), "", "")).answer, UNSCRIPTED_ANSWER)
            own = HTTPConnection("127.0.0.1", backend.server_port)
            body = json.dumps(request_body(chat.messages))
            own.request("POST", "/v1/chat/completions", body, {"x-habitus-purpose": "check"})
            self.assertEqual(json.load(own.getresponse())["usage"]["total_tokens"], 5)
            own.close()
            self.assertEqual(backend.calls(), {"unchanged": 2, "unscripted": 1, "own": 1})


class Scoring(unittest.TestCase):
    def test_only_answers_without_the_backend_can_be_wrong(self) -> None:
        chat = Chat(bare("2 + 2"), "4", "")
        outcomes = [Outcome(chat, answer, alone) for answer in "45" for alone in (True, False)]
        self.assertEqual(counts(outcomes), [4, "2 (50.0%)", "1 (50.0%)"])

    def test_an_exact_cache_answers_the_repeats(self) -> None:
        outcomes = through_cache({}, SLOPPY.chats, SLOPPY.script)
        misses = sum(not outcome.without_backend for outcome in outcomes)
        self.assertEqual(misses, len({chat.messages for chat in SLOPPY.chats}))

    def test_an_offer_is_matched_to_its_kind(self) -> None:
        chats = [Chat(bare(f"Find the {kind} of 4 and 6."), "", kind) for kind in ("GCD", "LCM")]
        self.assertEqual(offered_kind(["find the lcm of {a} and {b}"], chats), "LCM")
        self.assertIsNone(offered_kind(["Find the sum of {a} and {b}.", "{a}"], chats))

    def test_percentiles_are_by_nearest_rank(self) -> None:
        self.assertEqual(percentile(range(300, 0, -1), 99), 297)
        self.assertEqual(percentile([7], 99), 7)
