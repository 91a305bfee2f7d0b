"""Prompts that read like prose, of which none comes twice."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from harness.cases import distinct, seeded
from harness.chat import Chat
from problems import prose
from problems.filler import filler
from problems.shapes import bare

SENTENCES = 20_000
SENTENCE_WORDS = range(8, 24)


@cache
def sentences(seed: int) -> list[str]:
    """A chain of word pairs, since sentences from frames would be taken for fixed instructions."""
    rng, after = seeded(seed, "sentences"), defaultdict(list)
    for _ in range(2000):
        question = prose.question(rng)
        for text in (filler(rng), question, prose.reply(question)):
            for word, following in pairwise(["", *text.split(), ""]):
                after[word].append(following)

    def draw() -> str:
        words: list[str] = []
        while len(words) not in SENTENCE_WORDS:
            words, word = [], ""
            while word := rng.choice(after[word]):
                words.append(word)
        return " ".join(words)

    return distinct(draw, SENTENCES, key=str)


def prompts(seed: int, purpose: str, size: int = 0) -> Iterator[Chat]:
    """Each is of about `size` bytes, and at least two sentences."""
    rng, pool = seeded(seed, "prompts", purpose), sentences(seed)
    count = max(2, size * len(pool) // sum(len(sentence) + 1 for sentence in pool))
    while True:
        yield Chat(bare(" ".join(rng.sample(pool, count))), "", "prose")
