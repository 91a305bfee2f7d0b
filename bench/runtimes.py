"""The embedder beside onnxruntime, and the embedded model beside llama.cpp. Needs the peers."""

import json
import os
import time
from argparse import Namespace
from array import array
from base64 import b64decode
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from http.client import HTTPConnection
from operator import mul
from pathlib import Path
from statistics import mean, median
from urllib.parse import urlsplit

from harness.chat import Json
from harness.driver import fresh_mind
from harness.options import common_options, positive
from harness.processes import cpu_seconds
from harness.report import print_table
from harness.server import Server

BATCH = 64
SETTLING_SECONDS = 0.3
WRITTEN = 48
VOCABULARY = 49152
NOTES = (
    "The ferry left the harbour at dawn with twelve passengers and a crate of lemons. "
    "Fog came in before the lighthouse, and the captain slowed the engine. "
)
GGUF = Path.home() / ".cache/habitus/models/HuggingFaceTB/SmolLM2-1.7B-Instruct/model.gguf"


def _post(server: HTTPConnection, path: str, body: Json) -> bytes:
    server.request("POST", path, json.dumps(body).encode())
    response = server.getresponse()
    if response.status != 200:
        raise SystemExit(response.read().decode())
    return response.read()


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _compare(title: str, unit: str, runs: dict[str, list[float]]) -> None:
    figures = {name: median(each) for name, each in runs.items()}
    rows = [
        [name, f"{own:.2f}", f"{figures['habitus'] / own:.2f}"] for name, own in figures.items()
    ]
    print_table(title, ["Runtime", unit, "habitus against it"], rows)


def _connection(server: Server) -> HTTPConnection:
    return HTTPConnection(urlsplit(server.url).netloc)


def _workloads() -> dict[str, list[list[str]]]:
    """The texts of each call. Those of a batch are equally long, so that nothing is padded."""
    short = [f"why has my order number {n} not arrived yet" for n in range(BATCH)]
    return {
        "a short text": [[text] for text in short] * 4,
        "a text of about 230 tokens": [[f"{text}? {NOTES * 7}"] for text in short[:16]],
        f"{BATCH} short texts at once": [short] * 8,
    }


def embedder(server: Server, options: Namespace) -> None:
    """Only habitus pays for HTTP."""
    from harness.onnx_embedder import WEIGHTS, OnnxEmbedder

    def post(texts: Sequence[str]) -> bytes:
        return _post(connection, "/v1/embeddings", {"input": texts, "encoding_format": "base64"})

    def ours(texts: Sequence[str]) -> list[list[float]]:
        rows = json.loads(post(texts))["data"]
        return [array("f", b64decode(row["embedding"])).tolist() for row in rows]

    peers = {
        f"onnxruntime, {weights}, {cores}": OnnxEmbedder(weights, threads).embed
        for weights in WEIGHTS
        for cores, threads in (("one thread", 1), ("every core", 0))
    }
    runtimes, exact = {"habitus": ours} | peers, next(iter(peers.values()))
    for title, calls in _workloads().items():
        millis, busy, cosines = defaultdict(list), defaultdict(list), {}
        expected = exact(calls[0])
        for name, embed in [*runtimes.items()] * options.runs:
            connection = _connection(server)
            pairs = zip(embed(calls[0]), expected, strict=True)
            cosines[name] = mean(sum(map(mul, one, other)) for one, other in pairs)
            cpu = partial(cpu_seconds, server.pid) if embed is ours else time.process_time
            before = cpu()
            millis[name].append(1000 * median(_seconds(partial(embed, own)) for own in calls))
            busy[name].append(1000 * (cpu() - before) / len(calls))
            # onnxruntime's threads spin for a while, which would count against the next.
            time.sleep(SETTLING_SECONDS)
        rows = [
            [name, f"{median(millis[name]):.2f}", f"{median(busy[name]):.2f}", f"{cosine:.4f}"]
            for name, cosine in cosines.items()
        ]
        header = ["Runtime", "ms", "CPU ms", "Cosine to floats"]
        print_table(f"Embedding {title}, medians of {options.runs} runs", header, rows)


def _our_speeds(server: HTTPConnection, turn: int) -> tuple[int, float, float]:
    """The prompt's tokens, and the seconds to read them and to write. Each prompt starts anew."""
    story = f"{NOTES * 8}Write a long story from these notes."
    messages = [{"role": "system", "content": f"{turn}"}, {"role": "user", "content": story}]
    usage: list[Json] = []

    def ask(tokens: int) -> None:
        body = {"model": "embedded", "messages": messages, "max_tokens": tokens}
        usage.append(json.loads(_post(server, "/v1/chat/completions", body))["usage"])

    # The second call finds its prompt read already, but for the last token.
    reading, writing = _seconds(partial(ask, 1)), _seconds(partial(ask, WRITTEN))
    if usage[1]["completion_tokens"] != WRITTEN:
        raise SystemExit("the reply is too short to time")
    return usage[0]["prompt_tokens"], reading, writing


def language_model(running: Server, options: Namespace) -> None:
    from llama_cpp import Llama

    server = _connection(running)
    _our_speeds(server, -1)
    # The file has its tokenizer in another form, and any tokens take the same time.
    no_words = {"tokenizer.ggml.model": "none", "llama.vocab_size": VOCABULARY}
    threads = {"n_threads": options.threads, "n_threads_batch": options.threads}
    peer = Llama(str(options.gguf), n_ctx=4096, kv_overrides=no_words, verbose=False, **threads)
    reading, writing = defaultdict(list), defaultdict(list)

    def write(tokens: Sequence[int]) -> None:
        for token in tokens:
            peer.eval([token])

    for turn in range(options.runs):
        count, read, wrote = _our_speeds(server, turn)
        reading["habitus"].append(count / read)
        writing["habitus"].append(WRITTEN / wrote)
        peer.reset()
        tokens = list(range(1000, 1000 + count))
        reading["llama.cpp"].append(count / _seconds(partial(peer.eval, tokens)))
        writing["llama.cpp"].append(WRITTEN / _seconds(partial(write, tokens[:WRITTEN])))
    _compare(f"Reading {count} tokens, medians of {options.runs} runs", "A second", reading)
    _compare(f"Writing {WRITTEN} tokens, medians of {options.runs} runs", "A second", writing)


def main() -> None:
    parts = {"embedder": embedder, "model": language_model}
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=parts, default=parts)
    add("--runs", type=positive, default=5, help="default: 5")
    add("--gguf", type=Path, default=GGUF, help="the default model's file in habitus's cache")
    add("--threads", type=positive, default=os.cpu_count(), help="llama.cpp's; default: all")
    options = parser.parse_args()
    with fresh_mind(options.binary) as mind:
        mind.configure("learning", mode="off")
        with mind.server(None) as server:
            for name in options.only:
                parts[name](server, options)


if __name__ == "__main__":
    main()
