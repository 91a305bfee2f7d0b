// Run by test_openai.py, which sets OPENAI_BASE_URL and OPENAI_API_KEY.
import assert from "node:assert/strict";
import test from "node:test";
import OpenAI from "openai";

const client = new OpenAI({ maxRetries: 0 });
const model = "scripted";
const user = (content) => [{ role: "user", content }];
const replies = [
  ["How many miles is 300 km?", "186.4 miles"],
  ["Say hello.", "The model wrote this: héllo 🌍"],
];

test("chat and responses, whole and streamed", async () => {
  for (const [input, expected] of replies) {
    const chat = { model, messages: user(input) };
    const texts = [
      (await client.chat.completions.create(chat)).choices[0].message.content,
      await client.chat.completions.stream(chat).finalContent(),
      (await client.responses.create({ model, input })).output_text,
      (await client.responses.stream({ model, input }).finalResponse()).output[0].content[0].text,
    ];
    assert.deepEqual(texts, Array(4).fill(expected));
  }
});

test("the tool runner completes its loop", async () => {
  const parameters = { type: "object", properties: { room: { type: "string" } } };
  const turnOn = { name: "turn_on", parameters, parse: JSON.parse, function: ({ room }) => `${room} is lit` };
  const request = { model, messages: user("Lights on"), tools: [{ type: "function", function: turnOn }] };
  for (const stream of [false, true]) {
    const runner = client.chat.completions.runTools({ ...request, stream });
    assert.equal(await runner.finalContent(), "The tool said kitchen is lit");
  }
});

test("embeddings are decoded from base64", async () => {
  const { data } = await client.embeddings.create({ model, input: ["a", "bcd"] });
  assert.deepEqual(data.map((entry) => [...entry.embedding]), [[1, 0.5], [3, 0.5]]);
});

test("errors are thrown", async () => {
  await assert.rejects(client.chat.completions.create({ model, messages: user("Refuse") }), OpenAI.BadRequestError);
  await assert.rejects(client.chat.completions.stream({ model, messages: user("Break off") }).finalContent());
});
