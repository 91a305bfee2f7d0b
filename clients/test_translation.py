"""Each client in front of a backend that speaks another protocol."""

import json

import anthropic

import talks
from backend import PROSE, RECORD
from conversations import Conversations, played, played_whole_and_streamed
from mocks.server import ANTHROPIC, CHAT_ONLY, OLLAMA, OPENAI, UNDECLARED_CHAT_ONLY
from proxied import Proxied
from served import KEY, user
from talks import MODEL, message


class Translated(Conversations):
    def play(self, script):
        start = len(self.mock.seen)
        script(self.connect())
        self.assertNotIn(KEY, str(self.mock.seen[start:]))

    @played_whole_and_streamed
    def test_structured_output(self, talk, stream):
        # It may have been a forced call at the backend, so its spacing is free.
        talk.begin(stream=stream, structured=True)
        said = talk.say("Plan a trip")
        self.assertEqual((json.loads(said.text), said.calls, said.ended_well), (RECORD, [], True))


class FromMessages(Translated):
    talk_type = talks.Messages

    @played_whole_and_streamed
    def test_cache_control_stays_behind(self, talk, stream):
        system = [{"type": "text", "text": "Be kind.", "cache_control": {"type": "ephemeral"}}]
        request = {"model": MODEL, "max_tokens": 100, "system": system, "messages": user("Repeat it all.")}
        self.assertEqual(message(talk.client, stream=stream, **request).content[0].text, "system: Be kind.")
        sent = [request for request in self.mock.seen if b"Repeat it all." in request.body]
        self.assertNotIn(b"cache_control", sent[-1].body)

    @played
    def test_a_limit_and_stop_sequences_arrive(self, talk):
        talk.client.messages.create(model=MODEL, max_tokens=77, stop_sequences=["END"], messages=user("Be brief"))
        sent = [request for request in self.mock.seen if b"Be brief" in request.body][-1].json
        settings = sent | sent.get("options", {})
        limits = [settings[name] for name in ("max_tokens", "max_completion_tokens", "num_predict") if name in settings]
        self.assertEqual((limits, settings["stop"]), ([77], ["END"]))


class MessagesToChat(FromMessages, Proxied):
    provider = CHAT_ONLY

    def test_the_key_may_come_as_older_clients_send_it(self):
        def ask(key):
            headers = {"Authorization": anthropic.omit, "X-Api-Key": key}
            return client.messages.create(model=MODEL, max_tokens=99, messages=user("Hello"), extra_headers=headers)

        client = self.connect().client
        self.assertEqual(ask(KEY).content[0].text, PROSE)
        with self.assertRaises(anthropic.AuthenticationError):
            ask("another")

    def test_no_other_route_is_tried(self):
        self.assertEqual(self.connect().say("Hello").text, PROSE)
        self.assertEqual({seen.path for seen in self.mock.seen if seen.method == "POST"}, {"/v1/chat/completions"})


class MessagesToChatAfterA404(FromMessages, Proxied):
    provider = UNDECLARED_CHAT_ONLY


class MessagesToOllama(FromMessages, Proxied):
    provider = OLLAMA


class ResponsesToChatAfterA404(Translated, Proxied):
    provider, talk_type = UNDECLARED_CHAT_ONLY, talks.Responses


class ChatToAnthropic(Translated, Proxied):
    provider, talk_type = ANTHROPIC, talks.Chat

    def test_what_anthropic_would_refuse_is_mended(self):
        call = {"id": "call:1/a", "type": "function", "function": {"name": "turn_on", "arguments": '{"room": "hall"}'}}
        history = [
            {"role": "developer", "content": "Be kind."},
            {"role": "user", "content": "Light the hall", "name": "ann"},
            {"role": "assistant", "content": "", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": call["id"], "content": "lit"},
        ]
        tools = [{"type": "function", "function": {"name": "turn_on"}}]
        settings = {"temperature": 1.5, "seed": 1, "frequency_penalty": 0, "user": "ann", "tool_choice": "auto"}
        reply = self.connect().client.chat.completions.create(model=MODEL, messages=history, tools=tools, **settings)
        self.assertEqual(reply.choices[0].message.content, "hall is lit")

    def test_models(self):
        self.assertEqual([(m.id, m.object) for m in self.connect().client.models.list()], [(MODEL, "model")])


class ResponsesToAnthropic(Translated, Proxied):
    provider, talk_type = ANTHROPIC, talks.Responses


class OllamaToAnthropic(Translated, Proxied):
    provider, talk_type = ANTHROPIC, talks.Ollama

    def test_models(self):
        self.assertEqual([model.model for model in self.connect().client.list().models], [f"{MODEL}:latest"])


class AzureChatToOpenAi(Translated, Proxied):
    provider, talk_type = OPENAI, talks.AzureChat

    def test_embeddings(self):
        reply = self.connect().client.embeddings.create(model=MODEL, input=["a", "bcd"])
        self.assertEqual([entry.embedding for entry in reply.data], [[1, 0.5], [3, 0.5]])

    def test_the_deployment_is_the_model_where_the_body_names_none(self):
        route, body = "/deployments/chosen/chat/completions", {"messages": user("Hello")}
        self.assertEqual(self.connect().client.post(route, body=body, cast_to=object)["model"], "chosen")


class AzureResponsesToOpenAi(Translated, Proxied):
    provider, talk_type = OPENAI, talks.AzureResponses
