"""What recall is compared with: Okapi BM25, and the cosine of plain vectors."""

import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection
from operator import mul
from urllib.parse import urlsplit

from harness.client import TIMEOUT_SECONDS

K1, B = 1.5, 0.75
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 64


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


class Bm25:
    """With no stemming and no stop words, and an IDF that is never negative."""

    def __init__(self, texts: Sequence[str]) -> None:
        counts = [Counter(_words(text)) for text in texts]
        mean_length = sum(count.total() for count in counts) / len(counts)
        self._size = len(texts)
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for index, count in enumerate(counts):
            damping = K1 * (1 - B + B * count.total() / mean_length)
            for word, times in count.items():
                self._weights[word][index] = times * (K1 + 1) / (times + damping)

    def scores(self, question: str) -> list[float]:
        scores = [0.0] * self._size
        for word in _words(question):
            weights = self._weights.get(word, {})
            rarity = math.log(1 + (self._size - len(weights) + 0.5) / (len(weights) + 0.5))
            for index, weight in weights.items():
                scores[index] += rarity * weight
        return scores


class Vectors:
    """From the embeddings route of the server at `url`."""

    def __init__(self, url: str, texts: Sequence[str]) -> None:
        self._host = urlsplit(url).netloc
        batches = (texts[start : start + BATCH] for start in range(0, len(texts), BATCH))
        self._vectors = [vector for batch in batches for vector in self._embed(batch)]

    def scores(self, question: str) -> list[float]:
        [asked] = self._embed([question])
        return [sum(map(mul, asked, vector)) for vector in self._vectors]

    def _embed(self, texts: Sequence[str]) -> list[list[float]]:
        body = json.dumps({"model": EMBEDDER, "input": texts})
        with closing(HTTPConnection(self._host, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", "/v1/embeddings", body, {"content-type": "application/json"})
            response = connection.getresponse()
            reply = response.read().decode()
        if response.status != 200:
            raise SystemExit(f"{self._host} gave {response.status} for embeddings\n{reply}")
        return [_unit(row["embedding"]) for row in json.loads(reply)["data"]]


def _unit(vector: Sequence[float]) -> list[float]:
    length = math.hypot(*vector)
    return [value / length for value in vector]
