"""Methods learn and answer on the routes of Messages, Responses and Azure."""

import httpx

import talks
from conversations import KITCHEN
from mocks.model import CRATE_PRICE
from mocks.server import ANTHROPIC, AZURE, OPENAI
from proxied import Proxied
from served import KEY
from taught import ANSWER, CALL, COMMAND, QUESTION, copy_taught_mind


class Methods:
    @classmethod
    def start(cls):
        copy_taught_mind(cls.home)
        return super().start()

    def setUp(self):
        self.talk = self.connect()

    def ask(self, text, **options):
        self.talk.begin(**options)
        return self.talk.say(text)

    def confirm(self):
        self.assertEqual(self.talk.header("x-habitus-path"), "guided")
        verdict = {"id": self.talk.header("x-habitus-id"), "right": True}
        reply = httpx.post(f"{self.url}/v1/feedback", json=verdict, headers={"authorization": f"Bearer {KEY}"})
        self.assertEqual(reply.status_code, 200, reply.text)

    def check_local(self, asked, text="", calls=(), **options):
        for stream in (False, True):
            with self.subTest(stream=stream):
                start = len(self.mock.seen)
                said = self.ask(asked, stream=stream, **options)
                self.assertIn(self.talk.header("x-habitus-path"), ("procedure", "compiled"))
                self.assertEqual(said, talks.Said(text, list(calls), "", tokens=(0, 0), ended_well=True))
                self.assertEqual([seen for seen in self.mock.seen[start:] if is_forwarded(seen)], [])

    def test_a_taught_rule_answers(self):
        self.check_local(QUESTION, ANSWER)

    def test_a_taught_call_answers_and_the_backend_takes_its_result(self):
        self.check_local(COMMAND, calls=[CALL], tools=True)
        self.assertEqual(self.talk.give_results("lit").text, "cellar is lit")

    def test_a_confirmed_call_is_learned(self):
        for stream in (False, True):
            options = {"tools": True, "system": f"You run the {'house' if stream else 'office'}."}
            self.assertEqual(self.ask("Light the kitchen", stream=stream, **options).calls, [KITCHEN])
            self.confirm()
            self.check_local("Light the kitchen", calls=[KITCHEN], **options)

    def test_a_rule_is_learned_from_confirmed_replies(self):
        system = "You sell crates."
        # The first two span the rest, which are new numbers until a method answers one.
        for count in (2, 990, *range(13, 990, 7)):
            self.ask(f"What do {count} crates cost?", system=system, stream=count % 2 == 0)
            if self.talk.header("x-habitus-path") != "guided":
                break
            self.confirm()
        self.check_local("What do 500 crates cost?", f"${500 * CRATE_PRICE}", system=system)


def is_forwarded(request):
    return request.method == "POST" and "x-habitus-purpose" not in request.headers


class OnMessages(Methods, Proxied):
    provider, talk_type = ANTHROPIC, talks.Messages


class OnResponses(Methods, Proxied):
    provider, talk_type = OPENAI, talks.Responses


class OnAzureChat(Methods, Proxied):
    provider, talk_type = AZURE, talks.AzureChat


class OnAzureResponses(Methods, Proxied):
    provider, talk_type = AZURE, talks.AzureResponses


class OnAzureV1Chat(Methods, Proxied):
    provider, talk_type = AZURE, talks.AzureV1Chat
