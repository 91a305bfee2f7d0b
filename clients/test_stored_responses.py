"""The id of a response that habitus made works wherever one of the backend's would."""

import tempfile
import unittest
from contextlib import ExitStack

import openai

import talks
from backend import PROSE
from mocks.server import CHAT_ONLY, OPENAI, UNDECLARED_CHAT_ONLY, mocked
from proxied import in_front_of
from served import KEY, LIGHTS
from talks import MODEL, respond
from taught import ANSWER, COMMAND, QUESTION, copy_taught_mind

# The model repeats its prompt, which must hold the conversation and nothing else.
NO_GUIDANCE = {f"guidance_{kind}": "false" for kind in ("examples", "mistakes", "advice")}
EXCHANGE = f"user: {QUESTION} | assistant: {ANSWER}"
TOOLS = [{"type": "function", **LIGHTS}]


class StoredResponses:
    @classmethod
    def setUpClass(cls):
        cls.mock = cls.enterClassContext(mocked(cls.provider))
        cls.home = cls.enterClassContext(tempfile.TemporaryDirectory())
        copy_taught_mind(cls.home)
        cls.server = cls.enterClassContext(ExitStack())
        cls.restart()

    @classmethod
    def restart(cls):
        cls.server.close()
        cls.talk = talks.Responses(cls.server.enter_context(in_front_of(cls.mock, cls.home, **NO_GUIDANCE)), KEY)
        cls.responses = cls.server.enter_context(cls.talk.client).responses

    def setUp(self):
        self.ours = []

    def tearDown(self):
        seen = str(self.mock.seen)
        self.assertEqual([name for name in self.ours if name in seen], [])

    def ask(self, text, *, stream=False, **request):
        return respond(self.talk.client, stream=stream, model=MODEL, input=text, **request)

    def ask_a_method(self, text=QUESTION, **request):
        response = self.ask(text, **request)
        self.assertIn(self.talk.header("x-habitus-path"), ("procedure", "compiled"))
        self.ours.append(response.id)
        return response

    def check_stored(self, response, asked, text):
        again = self.responses.retrieve(response.id)
        self.assertEqual((again.id, again.status, again.output_text), (response.id, "completed", text))
        (item,) = self.responses.input_items.list(response.id)
        self.assertEqual((item.role, item.content[0].text), ("user", asked))
        following = self.ask("Repeat it all.", previous_response_id=response.id)
        self.assertEqual(following.output_text, f"user: {asked} | assistant: {text}")

    def check_gone(self, response):
        for use in (self.responses.retrieve, self.responses.input_items.list, self.responses.delete):
            with self.assertRaises(openai.NotFoundError):
                use(response.id)
        with self.assertRaises((openai.BadRequestError, openai.NotFoundError)):
            self.ask("Go on", previous_response_id=response.id)

    def test_it_is_read_and_continued(self):
        for stream in (False, True):
            with self.subTest(stream=stream):
                self.check_stored(self.ask_a_method(stream=stream), QUESTION, ANSWER)

    def test_a_chain_goes_on_through_the_models_replies(self):
        for stream in (False, True):
            with self.subTest(stream=stream):
                first = self.ask_a_method(stream=stream)
                second = self.ask("Thanks", stream=stream, previous_response_id=first.id, instructions="Be brief.")
                third = self.ask(
                    "Repeat it all.", stream=stream, previous_response_id=second.id, instructions="Be kind."
                )
                # Instructions are not carried over.
                self.assertEqual(
                    third.output_text, f"system: Be kind. | {EXCHANGE} | user: Thanks | assistant: {PROSE}"
                )

    def test_the_result_of_its_call_needs_only_the_id(self):
        first = self.ask_a_method(COMMAND, tools=TOOLS)
        result = {"type": "function_call_output", "call_id": first.output[0].call_id, "output": "lit"}
        self.assertEqual(self.ask([result], tools=TOOLS, previous_response_id=first.id).output_text, "cellar is lit")

    def test_deleting_one_leaves_its_twin(self):
        deleted, kept = self.ask_a_method(), self.ask_a_method()
        self.responses.delete(deleted.id)
        self.check_gone(deleted)
        self.check_stored(kept, QUESTION, ANSWER)

    def test_one_that_is_not_to_be_stored_is_not_found(self):
        self.check_gone(self.ask_a_method(store=False))

    def test_a_restart_changes_nothing(self):
        kept, deleted, models = self.ask_a_method(), self.ask_a_method(), self.ask("Hello")
        self.responses.delete(deleted.id)
        self.restart()
        self.check_stored(kept, QUESTION, ANSWER)
        self.check_stored(models, "Hello", PROSE)
        self.check_gone(deleted)


class WithTheResponsesApi(StoredResponses, unittest.TestCase):
    provider = OPENAI


class WithChatOnly(StoredResponses, unittest.TestCase):
    provider = CHAT_ONLY


class WithChatOnlyAfterA404(StoredResponses, unittest.TestCase):
    provider = UNDECLARED_CHAT_ONLY
