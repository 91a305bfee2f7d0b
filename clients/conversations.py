"""What every client must be able to do with every backend. A test class says how a script is played."""

import json
from functools import wraps

import anthropic
import ollama
import openai

from backend import PROSE, RECORD
from mocks.model import READ, THOUGHT, WRITTEN
from talks import PICTURE

REFUSED = (openai.APIStatusError, anthropic.APIStatusError, ollama.ResponseError)
KITCHEN, HALL = (("turn_on", {"room": room}) for room in ("kitchen", "hall"))


def played(script):
    """Makes a test of `script(self, talk)`."""

    @wraps(script)
    def test(self):
        self.play(lambda talk: script(self, talk))

    return test


def played_whole_and_streamed(script):
    """Makes a test of `script(self, talk, stream)`."""

    @wraps(script)
    def test(self):
        for stream in (False, True):
            with self.subTest(stream=stream):
                self.play(lambda talk, stream=stream: script(self, talk, stream))

    return test


class Conversations:
    def check(self, said, text="", calls=(), thought=""):
        self.assertEqual((said.text, said.calls, said.thought), (text, list(calls), thought))
        self.assertEqual(said.tokens, (READ, WRITTEN))
        self.assertTrue(said.ended_well)

    @played_whole_and_streamed
    def test_instructions_and_earlier_turns(self, talk, stream):
        talk.begin(stream=stream, system="Be kind.")
        self.check(talk.say("Grüß dich 👋"), PROSE)
        self.check(talk.say("Repeat it all."), f"system: Be kind. | user: Grüß dich 👋 | assistant: {PROSE}")

    @played_whole_and_streamed
    def test_each_result_reaches_its_own_call(self, talk, stream):
        talk.begin(stream=stream, tools=True)
        self.check(talk.say("Light the kitchen and the hall"), calls=[KITCHEN, HALL])
        self.check(talk.give_results("lit", "broken"), "kitchen is lit; hall is broken")

    @played_whole_and_streamed
    def test_structured_output(self, talk, stream):
        talk.begin(stream=stream, structured=True)
        self.check(talk.say("Plan a trip"), json.dumps(RECORD))

    @played_whole_and_streamed
    def test_an_image(self, talk, stream):
        talk.begin(stream=stream)
        self.check(talk.say("What is this?", picture=True), f"I see {len(PICTURE)} bytes.")

    @played_whole_and_streamed
    def test_thinking_is_kept_apart_and_can_be_sent_back(self, talk, stream):
        talk.begin(stream=stream, thinks=True)
        self.check(talk.say("Ponder"), PROSE, thought=THOUGHT)
        self.check(talk.say("Repeat it all."), f"user: Ponder | assistant: {PROSE}", thought=THOUGHT)

    @played_whole_and_streamed
    def test_a_tool_round_with_thinking(self, talk, stream):
        talk.begin(stream=stream, thinks=True, tools=True)
        self.check(talk.say("Light the hall"), calls=[HALL], thought=THOUGHT)
        # A client that cannot carry a signature may get no thinking here, but must not be refused.
        self.assertEqual(talk.give_results("lit").text, "hall is lit")

    @played_whole_and_streamed
    def test_a_refusal_keeps_its_status_and_words(self, talk, stream):
        talk.begin(stream=stream)
        with self.assertRaisesRegex(REFUSED, "the prompt is too long") as raised:
            talk.say("Refuse")
        self.assertEqual(raised.exception.status_code, 400)
