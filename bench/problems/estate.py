"""A mind of any size: tariffs that become methods, and topics that become spaces."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from harness.cases import distinct, read_cases, seeded, shuffled
from harness.chat import Chat, Json, Message

TARIFFS_A_CONTEXT = 20
EXAMPLES_A_TARIFF = 10
COUNT_MAX = 999_983
TAUGHT_FRAMES = (
    "Explain {}",
    "Describe {}",
    "Notes on {}",
    "About {}",
    "Summarize {}",
    "Regarding {}",
    "Discuss {}",
    "{} please",
    "{} overview",
)
ASKED_FRAMES = ("Outline {}", "Tell me about {}", "{} in brief", "More on {}")


@dataclass(frozen=True)
class Tariff:
    shop: str
    goods: str
    each: int

    def chat(self, count: int) -> Chat:
        instructions = Message("system", f"You quote the prices of the {self.shop} shop.")
        request = Message("user", f"{count} {self.goods}")
        return Chat((instructions, request), f"${count * self.each}", "tariff")


@dataclass(frozen=True)
class Estate:
    tariffs: Sequence[Tariff]
    topics: Sequence[str]

    def examples(self, rng: Random) -> list[Chat]:
        priced = [
            tariff.chat(count)
            for tariff in self.tariffs
            for count in (*rng.sample(range(2, 1000), EXAMPLES_A_TARIFF - 1), COUNT_MAX)
        ]
        explained = [_prose(frame, topic) for topic in self.topics for frame in TAUGHT_FRAMES]
        return priced + shuffled(explained, rng)

    def quote(self, rng: Random) -> Chat:
        """Never one that was taught."""
        return rng.choice(self.tariffs).chat(rng.randrange(1000, COUNT_MAX))

    def question(self, rng: Random) -> Chat:
        """With a word of another topic, so that it seldom comes twice."""
        topic, other = rng.choice(self.topics), rng.choice(rng.choice(self.topics).split())
        return _prose(rng.choice(ASKED_FRAMES), f"{topic} {other}")


def _prose(frame: str, topic: str) -> Chat:
    request = frame.format(topic)
    # Each answer is another text, so that none is taken for a label.
    answer = f"See leaflet {Random(request).randbytes(4).hex()}, which has all that is known of it."
    return Chat((Message("user", request),), answer, "topic")


def words_in(data: Path) -> list[str]:
    files = ("clinc150/train.jsonl", "gsm8k/train.jsonl")
    text = " ".join(case.input for file in files for case in read_cases(data / file))
    return sorted(set(re.findall(r"\b[a-z]{5,10}\b", text)))


def generate(seed: int, words: Sequence[str], methods: int, spaces: int) -> Estate:
    rng = seeded(seed, "estate")
    shops = rng.sample(words, methods)
    names = distinct(lambda: " ".join(rng.sample(words, 5)), methods + spaces, str)
    tariffs = [Tariff(shops[n // TARIFFS_A_CONTEXT], names[n], 13 + 2 * n) for n in range(methods)]
    return Estate(tariffs, names[methods:])


def as_row(chat: Chat) -> Json:
    turns = (*chat.messages, Message("assistant", chat.output))
    return {"messages": [turn._asdict() for turn in turns]}
