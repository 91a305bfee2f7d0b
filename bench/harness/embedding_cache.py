"""GPTCache with all-MiniLM-L6-v2. Needs the packages in requirements-peers.txt."""

import atexit
from functools import cache
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

# GPTCache would run pip by itself for a package that it misses, so miss it here first.
import faiss
import gptcache
import numpy
import onnxruntime
import sqlalchemy  # noqa: F401
from gptcache.adapter import api
from gptcache.manager import manager_factory
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from harness.chat import Conversation

EMBEDDER = "Xenova/all-MiniLM-L6-v2"
NEVER_FULL = 10**9


class MiniLM:
    dimension = 384

    def __init__(self, threads: int = 1) -> None:
        """With 0 threads, onnxruntime takes every core."""
        self._tokenizer = Tokenizer.from_file(hf_hub_download(EMBEDDER, "tokenizer.json"))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        weights = hf_hub_download(EMBEDDER, "onnx/model.onnx")
        self._model = onnxruntime.InferenceSession(weights, options)
        self._embed_once = cache(self.embed)

    def to_embeddings(self, text: str, **_: object) -> object:
        return self._embed_once(text)

    def embed(self, text: str) -> object:
        encoded = self._tokenizer.encode(text)
        ids = numpy.array([encoded.ids[: sum(encoded.attention_mask)]], dtype="int64")
        inputs = {
            "input_ids": ids,
            "attention_mask": numpy.ones_like(ids),
            "token_type_ids": numpy.zeros_like(ids),
        }
        mean = self._model.run(None, inputs)[0][0].mean(axis=0)
        return mean / numpy.linalg.norm(mean)


class EmbeddingCache:
    """One GPTCache for each set of earlier messages, keyed on the last message.

    That is the fairer use: in a whole conversation's text, a long fixed prompt would drown the part
    that varies, and different requests would look the same.
    """

    def __init__(self, similarity: float | None) -> None:
        # Its threads only spin on indexes this small.
        faiss.omp_set_num_threads(1)
        self._embedder = MiniLM()
        self._settings = {} if similarity is None else {"similarity_threshold": similarity}
        self._caches: dict[Conversation, object] = {}
        self._folder = Path(mkdtemp(prefix="habitus-bench-"))
        # GPTCache writes its files at exit. Handlers run in reverse, so this one runs after that.
        atexit.register(rmtree, self._folder)

    def get(self, messages: Conversation) -> str | None:
        answer: str | None = api.get(messages[-1].content, cache_obj=self._cache(messages[:-1]))
        return answer

    def __setitem__(self, messages: Conversation, answer: str) -> None:
        api.put(messages[-1].content, answer, cache_obj=self._cache(messages[:-1]))

    def _cache(self, earlier: Conversation) -> object:
        if earlier not in self._caches:
            storage = manager_factory(
                "sqlite,faiss",
                data_dir=str(self._folder / str(len(self._caches))),
                max_size=NEVER_FULL,
                scalar_params={"sql_url": "sqlite:///:memory:"},
                vector_params={"dimension": MiniLM.dimension},
            )
            self._caches[earlier] = gptcache.Cache()
            api.init_similar_cache(
                cache_obj=self._caches[earlier],
                embedding=self._embedder,
                data_manager=storage,
                config=gptcache.Config(**self._settings),
            )
        return self._caches[earlier]
