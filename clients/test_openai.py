import json
import os
import subprocess

import openai
import pydantic

from backend import ARGUMENTS, PROSE, RECORD
from served import KEY, LEARNED, LEARNED_ANSWER, LIGHTS, ROOT, Served, user

REPLIES = {LEARNED: LEARNED_ANSWER, "Say hello.": PROSE}
TOOLS = [{"type": "function", "function": LIGHTS}]


class Trip(pydantic.BaseModel):
    city: str
    days: int


class OpenAiForPython(Served):
    def setUp(self):
        self.client = openai.OpenAI(base_url=f"{self.url}/v1", api_key=KEY, max_retries=0)
        self.addCleanup(self.client.close)
        self.chat = self.client.chat.completions

    def test_chat_is_answered_by_a_procedure_or_the_model(self):
        for (text, expected), path in zip(REPLIES.items(), ["procedure", "guided"], strict=True):
            raw = self.chat.with_raw_response.create(model="scripted", messages=user(text))
            self.assertEqual(raw.headers["x-habitus-path"], path)
            reply = openai.types.chat.ChatCompletion.model_validate_json(raw.text)
            self.assertEqual(reply.choices[0].message.content, expected)

    def test_streams_add_up(self):
        for text, expected in REPLIES.items():
            usage = {"include_usage": True}
            with self.chat.stream(model="scripted", messages=user(text), stream_options=usage) as s:
                reply = s.get_final_completion()
            self.assertEqual(reply.choices[0].message.content, expected)
            self.assertEqual(reply.choices[0].message.role, "assistant")
            self.assertIsNotNone(reply.usage)

    def test_a_confirmed_tool_call_comes_again_without_the_model(self):
        request = {"model": "scripted", "messages": user("Kitchen lights on"), "tools": TOOLS}
        first = self.chat.with_raw_response.create(**request)
        feedback = {"id": first.headers["x-habitus-id"], "right": True}
        self.client.post("/feedback", body=feedback, cast_to=object)
        again = self.chat.with_raw_response.create(**request)
        self.assertEqual(again.headers["x-habitus-path"], "procedure")
        with self.chat.stream(**request) as stream:
            replies = [first.parse(), again.parse(), stream.get_final_completion()]
        calls = [reply.choices[0].message.tool_calls[0] for reply in replies]
        self.assertEqual([json.loads(call.function.arguments) for call in calls], [ARGUMENTS] * 3)
        self.assertEqual(len({call.id for call in calls}), 3)
        self.assertEqual({reply.choices[0].finish_reason for reply in replies}, {"tool_calls"})

    def test_structured_output_is_parsed(self):
        chat = self.chat.parse(model="scripted", messages=user("Plan"), response_format=Trip)
        response = self.client.responses.parse(model="scripted", input="Plan", text_format=Trip)
        self.assertEqual(chat.choices[0].message.parsed, Trip(**RECORD))
        self.assertEqual(response.output_parsed, Trip(**RECORD))

    def test_responses_whole_and_streamed(self):
        for text, expected in REPLIES.items():
            raw = self.client.responses.with_raw_response.create(model="scripted", input=text)
            whole = openai.types.responses.Response.model_validate_json(raw.text)
            with self.client.responses.stream(model="scripted", input=user(text)) as stream:
                pieces = [e.delta for e in stream if e.type == "response.output_text.delta"]
                final = stream.get_final_response()
            texts = [whole.output_text, "".join(pieces), final.output_text]
            self.assertEqual(texts, [expected] * 3)

    def test_responses_carry_a_tool_call_and_its_result(self):
        request = {"model": "scripted", "tools": [{"type": "function", **LIGHTS}]}
        with self.client.responses.stream(input="Lights, please", **request) as stream:
            (call,) = stream.get_final_response().output
        self.assertEqual((call.name, json.loads(call.arguments)), ("turn_on", ARGUMENTS))
        result = {"type": "function_call_output", "call_id": call.call_id, "output": "done"}
        items = [*user("Lights, please"), call, result]
        reply = self.client.responses.create(input=items, **request)
        self.assertEqual(reply.output_text, "The tool said done")

    def test_models_and_embeddings(self):
        self.assertEqual([model.id for model in self.client.models.list()], ["scripted"])
        theirs = self.client.embeddings.create(model="scripted", input=["a", "bcd"])
        self.assertEqual([entry.embedding for entry in theirs.data], [[1, 0.5], [3, 0.5]])
        ours = self.client.embeddings.create(model="all-MiniLM-L6-v2", input="a")
        self.assertEqual(len(ours.data[0].embedding), 384)
        self.assertAlmostEqual(sum(x * x for x in ours.data[0].embedding), 1, places=3)

    def test_errors_are_raised(self):
        with self.assertRaisesRegex(openai.BadRequestError, "too long"):
            self.chat.create(model="scripted", messages=user("Refuse"))
        with self.assertRaises(openai.APIError):
            list(self.chat.create(model="scripted", messages=user("Break off"), stream=True))
        with self.assertRaises(openai.AuthenticationError):
            self.client.with_options(api_key="another").models.list()


class OpenAiForNode(Served):
    def test_node(self):
        environment = {**os.environ, "OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": KEY}
        command = ["node", "--test", ROOT / "clients" / "openai.test.js"]
        ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(ran.returncode, 0, ran.stdout + ran.stderr)
