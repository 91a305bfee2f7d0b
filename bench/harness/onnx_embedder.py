"""The default embedder in onnxruntime. Needs the packages in requirements-peers.txt."""

from collections.abc import Sequence

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

EMBEDDER = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = {"floats": "onnx/model.onnx", "8 bits": "onnx/model_quantized.onnx"}
WINDOW = 256


class OnnxEmbedder:
    def __init__(self, weights: str, threads: int) -> None:
        """With 0 threads, onnxruntime takes every core."""
        self._tokenizer = Tokenizer.from_file(hf_hub_download(EMBEDDER, "tokenizer.json"))
        self._tokenizer.enable_truncation(WINDOW)
        self._tokenizer.enable_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        file = hf_hub_download(EMBEDDER, WEIGHTS[weights])
        self._model = onnxruntime.InferenceSession(file, options)

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        tokenizer, is_alone = self._tokenizer, len(texts) == 1
        encoded = [tokenizer.encode(texts[0])] if is_alone else tokenizer.encode_batch(list(texts))
        ids = numpy.array([own.ids for own in encoded], dtype="int64")
        mask = numpy.array([own.attention_mask for own in encoded], dtype="int64")
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": numpy.zeros_like(ids)}
        sums = (mask[:, None, :].astype("float32") @ self._model.run(None, inputs)[0])[:, 0]
        return list((sums / numpy.linalg.norm(sums, axis=1, keepdims=True)).tolist())
