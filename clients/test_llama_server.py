"""A real llama-server gives each client the same replies directly and through habitus."""

import json
import re
import tempfile
import unittest

import talks
from conversations import REFUSED
from llama import llama_server
from served import KEY, running, user
from talks import MODEL, message

QUESTION = "What is the capital of France?"
# These differ between two direct calls too.
VARYING = {"id", "item_id", "created", "created_at", "completed_at", "timings"}


def documents(reply):
    """The JSON of a reply, or that of each of its events."""
    is_stream = "event-stream" in reply.headers["content-type"]
    texts = re.findall(r"^data: (\{.*)$", reply.text, re.MULTILINE) if is_stream else [reply.text]
    return [json.loads(text, object_hook=lambda o: {k: v for k, v in o.items() if k not in VARYING}) for text in texts]


class LlamaServer(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.backend = cls.enterClassContext(llama_server())
        home = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.url = cls.enterClassContext(running(["--home", home, "--backend", f"{cls.backend}/v1"]))

    def play(self, talk_type, script):
        runs = []
        for url in (self.backend, self.url):
            talk = talk_type(url, KEY)
            self.addCleanup(talk.client.close)
            script(talk)
            runs.append([(reply.status_code, documents(reply)) for reply in talk.replies])
        self.assertEqual(*runs)

    def check_answers(self, talk_type, ask):
        def script(talk):
            whole, streamed = (ask(talk.client, stream) for stream in (False, True))
            self.assertRegex(whole, "capital|Paris")
            self.assertEqual(whole, streamed)

        self.play(talk_type, script)

    def test_chat(self):
        def ask(client, stream):
            reply = client.chat.completions.create(model=MODEL, messages=user(QUESTION), stream=stream)
            if stream:
                return "".join(choice.delta.content or "" for chunk in reply for choice in chunk.choices)
            return reply.choices[0].message.content

        self.check_answers(talks.Chat, ask)

    def test_responses(self):
        def ask(client, stream):
            # Its events lack the indexes that the client's `stream` helper needs.
            reply = client.responses.create(model=MODEL, input=QUESTION, stream=stream)
            if stream:
                return "".join(event.delta for event in reply if event.type == "response.output_text.delta")
            return reply.output_text

        self.check_answers(talks.Responses, ask)

    def test_messages(self):
        def ask(client, stream):
            return message(client, stream=stream, model=MODEL, max_tokens=6, messages=user(QUESTION)).content[0].text

        self.check_answers(talks.Messages, ask)

    def test_count_tokens(self):
        def script(talk):
            self.assertGreater(talk.client.messages.count_tokens(model=MODEL, messages=user(QUESTION)).input_tokens, 7)

        self.play(talks.Messages, script)

    def test_a_prompt_over_the_window(self):
        def script(talk):
            with self.assertRaisesRegex(REFUSED, "exceeds the available context"):
                talk.say("word " * 600)

        for talk_type in (talks.Chat, talks.Responses, talks.Messages):
            with self.subTest(talk_type.__name__):
                self.play(talk_type, script)
