import asyncio
import os

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from backend import PROSE
from served import BINARY, KEY, LEARNED, LEARNED_ANSWER, Served


class Mcp(Served):
    async def use(self, client, thing):
        async def call(name, **arguments):
            result = await client.call_tool(name, arguments)
            self.assertFalse(result.is_error, result.content)
            return result.structured_content

        self.assertEqual((await call("ask", text=LEARNED))["answer"], LEARNED_ANSWER)
        prose = await call("ask", text=f"Describe a {thing}.")
        self.assertEqual((prose["answer"], prose["path"]), (PROSE, "guided"))
        await call("feedback", id=prose["id"], right=False, answer="It is small.")
        self.assertEqual((await call("ask", text=f"Describe a {thing}."))["answer"], "It is small.")

        fact = await call("remember", text=f"The {thing} is in jar 7.")
        found = await call("recall", text=f"Where is the {thing}?")
        self.assertEqual(found["facts"][0]["id"], fact["id"])
        self.assertEqual((await call("forget", id=fact["id"]))["forgotten"], [fact["id"]])

        counts = [3, 8, 12, 17, 21, 26, 34, 45, 51, 68, 77, 90]
        examples = [{"input": f"Legs on {n} {thing}s?", "output": str(n * 6)} for n in counts]
        await call("teach", examples=examples)
        tools = (await client.list_tools()).tools
        self.assertLessEqual({"ask", "teach", "feedback"}, {tool.name for tool in tools})
        (legs,) = [tool for tool in tools if thing in tool.description]
        (slot,) = legs.input_schema["required"]
        self.assertEqual((await call(legs.name, **{slot: 40}))["answer"], "240")
        refused = await client.call_tool(legs.name, {slot: -40})
        self.assertTrue(refused.is_error)
        self.assertIn("declined", refused.content[0].text)

    def test_stdio_with_and_without_a_handshake(self):
        async def run(mode, thing):
            arguments = [*self.options, "mcp"]
            server = StdioServerParameters(command=BINARY, args=arguments, env=dict(os.environ))
            async with Client(server, mode=mode) as client:
                await self.use(client, thing)

        asyncio.run(run("legacy", "beetle"))
        asyncio.run(run("auto", "wasp"))

    def test_http_with_and_without_a_handshake(self):
        async def run(mode, thing):
            async with httpx2.AsyncClient(headers={"authorization": f"Bearer {KEY}"}) as http:
                transport = streamable_http_client(f"{self.url}/mcp", http_client=http)
                async with Client(transport, mode=mode) as client:
                    await self.use(client, thing)

        asyncio.run(run("legacy", "moth"))
        asyncio.run(run("auto", "cricket"))
