import json

import ollama

from backend import ARGUMENTS, PROSE, RECORD
from served import KEY, LEARNED, LEARNED_ANSWER, LIGHTS, Served, user

MODEL = "scripted:latest"


class OllamaForPython(Served):
    def setUp(self):
        self.client = ollama.Client(self.url, headers={"authorization": f"Bearer {KEY}"})
        self.addCleanup(self.client.close)

    def test_chat_and_generate_whole_and_streamed(self):
        for text, expected in {LEARNED: LEARNED_ANSWER, "Say hello.": PROSE}.items():
            chat = list(self.client.chat(MODEL, user(text), stream=True))
            generated = list(self.client.generate(MODEL, text, stream=True))
            texts = [
                self.client.chat(MODEL, user(text)).message.content,
                "".join(part.message.content for part in chat),
                self.client.generate(MODEL, text).response,
                "".join(part.response for part in generated),
            ]
            self.assertEqual(texts, [expected] * 4)
            for parts in (chat, generated):
                self.assertEqual([part.done_reason for part in parts if part.done], ["stop"])

    def test_a_tool_call_and_its_result(self):
        tools, messages = [{"type": "function", "function": LIGHTS}], user("Kitchen lights on")
        parts = self.client.chat(MODEL, messages, tools=tools, stream=True)
        (message,) = [part.message for part in parts if part.message.tool_calls]
        self.assertEqual(message.tool_calls[0].function.arguments, ARGUMENTS)
        messages += [message, {"role": "tool", "content": "done"}]
        reply = self.client.chat(MODEL, messages, tools=tools)
        self.assertEqual(reply.message.content, "The tool said done")

    def test_structured_output(self):
        for form in ["json", {"type": "object", "properties": {"city": {"type": "string"}}}]:
            reply = self.client.chat(MODEL, user("Plan"), format=form)
            self.assertEqual(json.loads(reply.message.content), RECORD)

    def test_models_and_embeddings(self):
        self.assertEqual([model.model for model in self.client.list().models], [MODEL])
        self.assertIn("tools", self.client.show(MODEL).capabilities)
        self.assertEqual(self.client.ps().models, [])
        self.assertEqual(self.client.embed(MODEL, ["a", "bcd"]).embeddings, [[1, 0.5], [3, 0.5]])

    def test_errors_are_raised(self):
        with self.assertRaisesRegex(ollama.ResponseError, "too long"):
            self.client.chat(MODEL, user("Refuse"))
        with self.assertRaises(ollama.ResponseError):
            list(self.client.chat(MODEL, user("Break off"), stream=True))
