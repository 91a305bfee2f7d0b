"""Each script runs against the backend and then through habitus. Neither end may see a difference."""

import json
from dataclasses import replace

import anthropic
import ollama
import openai

import talks
from backend import PROSE
from conversations import REFUSED, Conversations, played, played_whole_and_streamed
from mocks import files, messages
from mocks.model import THOUGHT
from mocks.server import ANTHROPIC, AZURE, BACKEND_KEY, OLLAMA, OPENAI
from proxied import Proxied
from served import KEY, user
from talks import MODEL, message, respond

HOP_BY_HOP = {"connection", "keep-alive", "te", "trailer", "transfer-encoding", "upgrade"}
NOT_COMPARED = HOP_BY_HOP | {"host", "accept-encoding", "authorization", "x-api-key", "api-key"}
REPLY_HEADERS = (
    "content-type",
    "x-request-id",
    "request-id",
    "x-ratelimit-",
    "retry-after-ms",
    "x-should-retry",
    "anthropic-ratelimit-",
)
# JavaScript leaves the first where `slice` cuts an emoji. Python's clients cannot encode it, so it is sent as bytes.
LONE_SURROGATE, LONG_INTEGER = "Half of \ud83d", 2**64 + 1


def is_habitus_own(request):
    """It may list the backend's models, or check an answer."""
    return "x-habitus-purpose" in request.headers or (request.method == "GET" and "x-team" not in request.headers)


class Parity:
    maxDiff = None

    def play(self, script):
        (sent, got), (sent_through, got_through) = (
            self.record(script, self.mock.url, BACKEND_KEY),
            self.record(script, self.url, KEY),
        )
        self.assertEqual(len(sent), len(got), "the script's requests were not all recorded")
        self.assertEqual(len(sent), len(sent_through), sent_through)
        for direct, through in zip(sent + got, sent_through + got_through, strict=True):
            self.assertEqual(direct, through)

    def record(self, script, url, key):
        talk, start = self.connect(url, key), len(self.mock.seen)
        script(talk)
        self.assertTrue(talk.replies)
        seen = self.mock.seen[start:]
        self.assertNotIn(KEY, str(seen))
        sent = [
            vars(replace(request, headers={n: v for n, v in request.headers.items() if n not in NOT_COMPARED}))
            for request in seen
            if not is_habitus_own(request)
        ]
        got = [
            {"status": reply.status_code, "body": reply.content}
            | {name: value for name, value in reply.headers.items() if name.startswith(REPLY_HEADERS)}
            for reply in talk.replies
        ]
        return sent, got


class Retries:
    """For the clients that retry by themselves."""

    @played_whole_and_streamed
    def test_a_busy_backend_is_asked_again_by_the_client_alone(self, talk, stream):
        talk.begin(stream=stream)
        self.assertEqual(talk.say("Be busy once").text, PROSE)
        self.assertEqual([reply.status_code for reply in talk.replies], [429, 200])

    @played_whole_and_streamed
    def test_a_failure_that_forbids_a_retry_gets_none(self, talk, stream):
        talk.begin(stream=stream)
        with self.assertRaisesRegex(REFUSED, "crashed"):
            talk.say("Fail for good")
        self.assertEqual([reply.status_code for reply in talk.replies], [500])


class ChatRoutes(Parity, Conversations, Retries):
    @played
    def test_unknown_fields_a_query_and_a_long_integer(self, talk):
        extras = {"extra_body": {"min_p": 0.10, "future": {"id": LONG_INTEGER}}, "extra_query": {"tag": "a b/é"}}
        reply = talk.client.chat.completions.create(model=MODEL, messages=user("Hi"), store=True, **extras)
        self.assertEqual(reply.choices[0].message.content, PROSE)

    @played
    def test_embeddings(self, talk):
        for form in (openai.omit, "float"):
            reply = talk.client.embeddings.create(model=MODEL, input=["a", "bcd"], encoding_format=form)
            self.assertEqual([entry.embedding for entry in reply.data], [[1, 0.5], [3, 0.5]])

    @played
    def test_models(self, talk):
        self.assertEqual([model.id for model in talk.client.models.list()], [MODEL])
        self.assertEqual(talk.client.models.retrieve(MODEL).owned_by, "tests")

    @played
    def test_files_and_batches(self, talk):
        client = talk.client
        file = client.files.create(file=("rows.bin", files.CONTENT), purpose="batch")
        self.assertEqual(file.bytes, len(files.CONTENT))
        self.assertEqual([each.id for each in client.files.list(purpose="batch", limit=5)], [file.id])
        self.assertEqual(client.files.content(file.id).content, files.CONTENT)
        batch = client.batches.create(input_file_id=file.id, endpoint="/v1/responses", completion_window="24h")
        self.assertEqual(client.batches.retrieve(batch.id).id, batch.id)
        self.assertEqual(client.batches.cancel(batch.id).status, "cancelling")
        self.assertTrue(client.files.delete(file.id).deleted)
        with self.assertRaises(openai.NotFoundError):
            client.files.content("file-2")


class ResponsesRoutes(Parity, Conversations, Retries):
    @played_whole_and_streamed
    def test_a_stored_response_is_continued_read_and_deleted(self, talk, stream):
        client, request = talk.client, {"stream": stream, "model": MODEL}
        first = respond(client, **request, input="Hello", store=True, metadata={"run": "7"})
        second = respond(client, **request, input="Repeat it all.", previous_response_id=first.id)
        self.assertEqual(second.output_text, f"user: Hello | assistant: {PROSE}")
        self.assertEqual(client.responses.retrieve(first.id).metadata, {"run": "7"})
        items = client.responses.input_items.list(first.id, limit=5)
        self.assertEqual([item.content[0].text for item in items], ["Hello"])
        client.responses.delete(first.id)
        with self.assertRaises(openai.NotFoundError):
            client.responses.retrieve(first.id)
        with self.assertRaises(openai.BadRequestError):
            respond(client, **request, input="Go on", previous_response_id=first.id)

    @played_whole_and_streamed
    def test_a_built_in_tool(self, talk, stream):
        request = {"input": "Any news?", "tools": [{"type": "web_search"}], "include": ["reasoning.encrypted_content"]}
        reply = respond(talk.client, stream=stream, model=MODEL, **request)
        self.assertEqual([item.type for item in reply.output], ["web_search_call", "message"])


class OpenAiChat(ChatRoutes, Proxied):
    provider, talk_type = OPENAI, talks.Chat

    @played
    def test_a_lone_surrogate(self, talk):
        body = json.dumps({"model": MODEL, "messages": user(LONE_SURROGATE)}).encode()
        reply = talk.client.post("/chat/completions", content=body, cast_to=openai.types.chat.ChatCompletion)
        self.assertEqual(reply.choices[0].message.content, PROSE)


class OpenAiResponses(ResponsesRoutes, Proxied):
    provider, talk_type = OPENAI, talks.Responses

    @played
    def test_a_lone_surrogate_and_a_long_integer(self, talk):
        body = json.dumps({"model": MODEL, "input": LONE_SURROGATE, "future": LONG_INTEGER}).encode()
        reply = talk.client.post("/responses", content=body, cast_to=openai.types.responses.Response)
        self.assertEqual(reply.output_text, PROSE)


class AzureChat(ChatRoutes, Proxied):
    provider, talk_type = AZURE, talks.AzureChat


class AzureResponses(ResponsesRoutes, Proxied):
    provider, talk_type = AZURE, talks.AzureResponses


class AzureV1Chat(ChatRoutes, Proxied):
    provider, talk_type = AZURE, talks.AzureV1Chat


class Anthropic(Parity, Conversations, Retries, Proxied):
    provider, talk_type = ANTHROPIC, talks.Messages
    request = {"model": MODEL, "max_tokens": 4096}

    @played_whole_and_streamed
    def test_a_signature_comes_whole_and_a_forged_one_is_refused(self, talk, stream):
        request = self.request | {"stream": stream, "thinking": {"type": "adaptive"}}
        thinking, text = message(talk.client, **request, messages=user("Ponder")).content
        self.assertEqual(thinking.signature, messages.signature(THOUGHT))
        forged = {"role": "assistant", "content": [thinking.model_copy(update={"signature": "x"}), text]}
        with self.assertRaisesRegex(anthropic.BadRequestError, "signature"):
            message(talk.client, **request, messages=[*user("Ponder"), forged, *user("Go on")])

    @played_whole_and_streamed
    def test_cache_control_and_a_beta_header(self, talk, stream):
        system = [{"type": "text", "text": "Be kind.", "cache_control": {"type": "ephemeral", "ttl": "1h"}}]
        request = self.request | {"system": system, "extra_headers": {"anthropic-beta": "one,two"}}
        reply = message(talk.client, stream=stream, **request, messages=user("Hello"))
        self.assertEqual(reply.usage.cache_read_input_tokens, messages.CACHED)

    @played
    def test_the_beta_route(self, talk):
        reply = talk.client.beta.messages.create(**self.request, messages=user("Hello"), betas=["one"])
        self.assertEqual(reply.content[0].text, PROSE)

    @played
    def test_a_lone_surrogate_and_a_long_integer(self, talk):
        tool = {"name": "count", "input_schema": {"type": "object", "maxProperties": LONG_INTEGER}}
        body = json.dumps(self.request | {"messages": user(LONE_SURROGATE), "tools": [tool]}).encode()
        reply = talk.client.post("/v1/messages", content=body, cast_to=anthropic.types.Message)
        self.assertEqual(reply.content[0].text, PROSE)

    @played
    def test_count_tokens_and_models(self, talk):
        self.assertEqual(talk.client.messages.count_tokens(model=MODEL, messages=user("a b c")).input_tokens, 3)
        self.assertEqual([model.display_name for model in talk.client.models.list(limit=5)], ["Scripted"])
        self.assertEqual(talk.client.models.retrieve(MODEL).id, MODEL)

    @played
    def test_files_and_batches(self, talk):
        client, batches = talk.client, talk.client.messages.batches
        file = client.files.upload(file=("rows.bin", files.CONTENT))
        self.assertEqual(client.files.download(file.id).read(), files.CONTENT)
        self.assertEqual(client.files.delete(file.id).id, file.id)
        batch = batches.create(requests=[{"custom_id": "first", "params": self.request | {"messages": user("Hi")}}])
        self.assertEqual(batches.cancel(batch.id).id, batch.id)
        self.assertEqual([row.custom_id for row in batches.results(batch.id)], ["first"])


class Ollama(Parity, Conversations, Proxied):
    provider, talk_type = OLLAMA, talks.Ollama

    @played_whole_and_streamed
    def test_generate_with_options(self, talk, stream):
        options = {"num_ctx": 16384, "min_p": 0.1, "seed": LONG_INTEGER}
        reply = talk.client.generate(MODEL, "Hello", options=options, keep_alive="-1s", stream=stream)
        self.assertEqual("".join(part.response for part in (reply if stream else [reply])), PROSE)

    @played
    def test_a_lone_surrogate(self, talk):
        body = json.dumps({"model": MODEL, "messages": user(LONE_SURROGATE), "stream": False}).encode()
        reply = talk.client._request(ollama.ChatResponse, "POST", "/api/chat", content=body)
        self.assertEqual(reply.message.content, PROSE)

    @played
    def test_a_failure_is_not_retried(self, talk):
        with self.assertRaisesRegex(ollama.ResponseError, "crashed"):
            talk.say("Fail for good")

    @played
    def test_embeddings(self, talk):
        self.assertEqual(talk.client.embed(MODEL, ["a", "bcd"]).embeddings, [[1, 0.5], [3, 0.5]])

    @played
    def test_models_are_listed_and_managed(self, talk):
        client = talk.client
        self.assertEqual(
            [model.model for model in (*client.list().models, *client.ps().models)], ["scripted:latest"] * 2
        )
        self.assertIn("vision", client.show(MODEL).capabilities)
        self.assertEqual([step.status for step in client.pull(MODEL, stream=True)], ["pulling manifest", "success"])
        self.assertEqual([client.copy(MODEL, "twin").status, client.delete("twin").status], ["success"] * 2)
