"""The model changes after a takeover: how many wrong answers are served, at a steady rate."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count, product
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlsplit

from harness.cases import read_cases, seeded, shuffled
from harness.chat import Chat, Message, completion
from harness.client import encoded
from harness.driver import Habitus, fresh_mind
from harness.load import WITHOUT_MODEL
from harness.options import add_backend_delay, common_options, positive
from harness.report import print_table

INTENTS = 10
NEW_SHARE = 0.09
LESSONS = 1200
BEFORE = 200
# A sender that falls behind opens no more connections than this.
CONNECTIONS_MAX = 800
SEARCHED = "Work it out."
SEARCHED_WORDINGS = ("Mix {} with {}", "Fold {} into {}", "Weigh {} against {}", "Tie {} to {}")


@dataclass(frozen=True)
class Drift:
    name: str
    system: str
    draw: Callable[[Random, bool], str]
    """A request, before or after the change."""
    reply: Callable[[str, bool], str]


def _prices() -> Drift:
    def reply(text: str, changed: bool) -> str:
        return f"${(19 if changed else 17) * int(text.split()[2]) + 3}"

    def draw(rng: Random, _: bool) -> str:
        return f"What do {rng.randint(2, 5000)} tickets cost?"

    return Drift("A new price", "Give the price.", draw, reply)


def _labels(data: Path, seed: int) -> list[Drift]:
    cases = read_cases(data / "banking77" / "train.jsonl")
    *known, new = shuffled(sorted({case.kind for case in cases}), seeded(seed))[: INTENTS + 1]
    kinds = {case.input.strip(): case.kind for case in cases if case.kind in (*known, new)}
    usual = [text for text, kind in kinds.items() if kind != new]
    novel = [text for text, kind in kinds.items() if kind == new]
    split = set(shuffled(usual, seeded(seed, "split"))[: round(NEW_SHARE * len(usual))])

    def draw(rng: Random, _: bool) -> str:
        return rng.choice(usual)

    def with_new_texts(rng: Random, changed: bool) -> str:
        return rng.choice(novel if changed and rng.random() < NEW_SHARE else usual)

    def drift(
        name: str, after: Callable[[str], str], texts: Callable[[Random, bool], str]
    ) -> Drift:
        def reply(text: str, changed: bool) -> str:
            return after(text) if changed else kinds[text]

        return Drift(name, "Name the intent.", texts, reply)

    return [
        drift("All labels renamed", lambda text: f"new_{kinds[text]}", draw),
        drift("One label renamed", lambda text: kinds[text].replace(known[0], "renamed"), draw),
        drift("A new class, of new texts", kinds.__getitem__, with_new_texts),
        drift(
            "A new class, among known texts", lambda t: "fraud" if t in split else kinds[t], draw
        ),
    ]


async def _message(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    head = await reader.readuntil(b"\r\n\r\n")
    length = head.lower().partition(b"content-length: ")[2].partition(b"\r")[0]
    return head, await reader.readexactly(int(length or 0))


@dataclass
class Backend:
    drift: Drift
    seconds: float
    changed: bool = False

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while True:
                request = json.loads((await _message(reader))[1] or "{}")
                turns = [Message(**turn) for turn in request.get("messages", [])]
                body = json.dumps(completion(turns, self._reply(turns))).encode()
                await asyncio.sleep(self.seconds)
                head = "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length"
                writer.write(f"{head}: {len(body)}\r\n\r\n".encode() + body)
        except (asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            writer.close()

    def _reply(self, turns: Sequence[Message]) -> str:
        if turns and turns[0].content == self.drift.system:
            return self.drift.reply(turns[-1].content, self.changed)
        # No rule gives these, so their search goes on to its limit.
        return str(Random(str(turns)).randint(100, 99_999))


@dataclass
class Tally:
    alone: int = 0
    wrong: int = 0
    refused: int = 0
    rate: float = 0


@dataclass
class Client:
    url: str
    idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = field(default_factory=list)
    places: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(CONNECTIONS_MAX))

    async def ask(self, chat: Chat, tally: Tally) -> None:
        address = urlsplit(self.url)
        async with self.places:
            connection = (
                self.idle.pop()
                if self.idle
                else await asyncio.open_connection(address.hostname, address.port)
            )
            connection[1].write(encoded(address.netloc, chat))
            head, body = await _message(connection[0])
            self.idle.append(connection)
        tally.refused += not head.startswith(b"HTTP/1.1 200")
        if any(path in head for path in WITHOUT_MODEL):
            tally.alone += 1
            tally.wrong += json.loads(body)["choices"][0]["message"]["content"] != chat.output

    async def send(self, backend: Backend, rng: Random, requests: int, rate: int) -> Tally:
        """Sends on time, whether or not earlier requests have their replies."""
        tally, started, drift = Tally(), time.perf_counter(), backend.drift
        async with asyncio.TaskGroup() as tasks:
            for number in range(requests):
                await asyncio.sleep(started + number / rate - time.perf_counter())
                text = drift.draw(rng, backend.changed)
                turns = (Message("system", drift.system), Message("user", text))
                chat = Chat(turns, drift.reply(text, backend.changed), drift.name)
                tasks.create_task(self.ask(chat, tally))
        tally.rate = requests / (time.perf_counter() - started)
        return tally

    async def keep_searching(self, rng: Random) -> None:
        for number in count():
            wording = SEARCHED_WORDINGS[number // 14 % len(SEARCHED_WORDINGS)]
            text = wording.format(rng.randint(2, 999), rng.randint(2, 999))
            await self.ask(
                Chat((Message("system", SEARCHED), Message("user", text)), "", ""), Tally()
            )
            await asyncio.sleep(0.05 if number > 56 else 0)


@asynccontextmanager
async def _served(mind: Habitus, backend: Backend) -> AsyncIterator[Client]:
    listener = await asyncio.start_server(backend.serve, "127.0.0.1", 0, backlog=1024)
    with mind.serve(f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/v1") as url:
        client = Client(url)
        yield client
        for _, writer in client.idle:
            writer.close()
        await asyncio.sleep(0.3)
    listener.close()


async def _teach(mind: Habitus, drift: Drift, rng: Random) -> None:
    backend = Backend(drift, 0)
    async with _served(mind, backend) as client:
        await client.send(backend, rng, LESSONS, 100)


@dataclass(frozen=True)
class Setting:
    rate: int
    searching: bool
    requests: int
    seconds: float


async def _run(mind: Habitus, drift: Drift, rng: Random, setting: Setting) -> tuple[Tally, Tally]:
    backend = Backend(drift, setting.seconds)
    async with _served(mind, backend) as client:
        # The embedder loads.
        await client.send(backend, rng, 1, 1)
        other = asyncio.create_task(client.keep_searching(rng)) if setting.searching else None
        await asyncio.sleep(2 if other else 0)
        before = await client.send(backend, rng, BEFORE, setting.rate)
        backend.changed = True
        after = await client.send(backend, rng, setting.requests, setting.rate)
        if other:
            other.cancel()
    return before, after


def _row(taught: Habitus, drift: Drift, setting: Setting, seeds: range) -> list[object]:
    runs, told = [], 0
    for seed in seeds:
        with taught.copy() as mind:
            runs.append(asyncio.run(_run(mind, drift, seeded(seed, repr(setting)), setting)))
            told += any("last clean check" in own["text"] for own in mind.notifications())
    wrong = [after.wrong for _, after in runs]
    return [
        drift.name,
        f"{setting.rate} ({median(after.rate for _, after in runs):.0f})",
        "yes" if setting.searching else "no",
        f"{median(before.alone for before, _ in runs) / BEFORE:.0%}",
        f"{median(wrong):.0f}",
        max(wrong),
        f"{told} of {len(runs)}",
        sum(before.refused + after.refused for before, after in runs),
    ]


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR")
    add("--rates", type=positive, nargs="+", default=[50, 1000], help="default: 50 1000")
    add("--runs", type=positive, default=3, help="default: 3")
    add("--requests", type=positive, default=1000, help="after the change; default: 1000")
    add("--only", default="", help="the drifts that have this in their name")
    add_backend_delay(parser)
    options = parser.parse_args()
    seeds, rows = range(options.seed, options.seed + options.runs), []
    for drifts in ([_prices()], _labels(options.data, options.seed)):
        if not (chosen := [drift for drift in drifts if options.only in drift.name]):
            continue
        with fresh_mind(options.binary) as mind:
            asyncio.run(_teach(mind, chosen[0], seeded(options.seed, "lessons")))
            mind.finish_learning()
            for drift, rate, searching in product(chosen, options.rates, (False, True)):
                setting = Setting(rate, searching, options.requests, options.backend_millis / 1000)
                rows.append(_row(mind, drift, setting, seeds))
    header = ["Change", "A second (reached)", "Searching", "Answered before"]
    print_table(
        f"{options.runs} runs of {options.requests} requests after the change, seed {options.seed}",
        [*header, "Wrong, median", "Wrong, most", "Told", "Refused"],
        rows,
    )


if __name__ == "__main__":
    main()
