"""A real llama-server on loopback, with the small model that the Rust tests use."""

import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import httpx

from served import BINARY

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
START_SECONDS = 120
# GGUF's types of value, and the formats of those with a fixed size.
INT32, STRING, ARRAY = 5, 8, 9
SCALARS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd"))
NORMAL_TOKEN, CONTROL_TOKEN = 1, 3
ALIGNMENT = 32


@contextmanager
def llama_server() -> Iterator[str]:
    """Gives its root URL."""
    if not (program := shutil.which("llama-server")):
        raise RuntimeError("llama-server is not on the PATH; .ci/run installs it in target/llama/bin")
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as free:
        model, log, port = Path(folder, "model.gguf"), Path(folder, "log"), free.getsockname()[1]
        _add_vocabulary(_cached_model(folder), model)
        free.close()
        # A cached prompt is computed in other batches, which can change a greedy reply.
        flags = ["--offline", "--no-warmup", "--no-cache-prompt", "--temp", "0", "-n", "6", "-c", "512", "-np", "1"]
        command = [program, "-m", model, "--host", "127.0.0.1", "--port", str(port), "--threads", "1", *flags]
        with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
            try:
                url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + START_SECONDS
                while not _is_ready(url):
                    if server.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError(f"llama-server did not start:\n{log.read_text()[-2000:]}")
                    time.sleep(0.05)
                yield url
            finally:
                server.terminate()


def _is_ready(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/health", verify=False).is_success
    return False


def _cached_model(home: str) -> Path:
    caches = Path.home() / "Library/Caches" if sys.platform == "darwin" else Path.home() / ".cache"
    usual = Path(os.environ.get("XDG_CACHE_HOME", caches), "habitus", "models")
    model = Path(os.environ.get("HABITUS_CACHE", usual), MODEL, "model.gguf")
    if not model.exists():
        command = [BINARY, "--home", home, "--model", MODEL, "ask", "--max-tokens", "1", "Hello"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return model


def _add_vocabulary(source: Path, target: Path) -> None:
    """habitus's file holds the tokenizer as JSON, where llama.cpp reads lists of tokens and merges."""
    with source.open("rb") as old, target.open("wb") as new:
        magic, version, tensors, count = _unpack(old, "4sIQQ")
        start = old.tell()
        metadata = {_read(old, STRING): _read(old, *_unpack(old, "I")) for _ in range(count)}
        for _ in range(tensors):
            _read(old, STRING)
            _unpack(old, f"{_unpack(old, 'I')[0]}QIQ")
        end, added = old.tell(), _vocabulary(json.loads(metadata["tokenizer.huggingface.json"]))
        new.write(struct.pack("<4sIQQ", magic, version, tensors, count + len(added)))
        new.writelines(_string(f"tokenizer.ggml.{name}") + value for name, value in added.items())
        old.seek(start)
        new.write(old.read(end - start))
        old.read(-end % ALIGNMENT)
        new.write(bytes(-new.tell() % ALIGNMENT))
        shutil.copyfileobj(old, new)


def _vocabulary(tokenizer: dict[str, Any]) -> dict[str, bytes]:
    ids, special = tokenizer["model"]["vocab"], {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    merges = [merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]]
    kinds = [struct.pack("<i", CONTROL_TOKEN if token in special else NORMAL_TOKEN) for token in tokens]
    return {
        "model": struct.pack("<I", STRING) + _string("gpt2"),
        "pre": struct.pack("<I", STRING) + _string("smollm"),
        "tokens": _array(STRING, [*map(_string, tokens)]),
        "merges": _array(STRING, [*map(_string, merges)]),
        "token_type": _array(INT32, kinds),
    }


def _unpack(file: BinaryIO, layout: str) -> tuple[Any, ...]:
    return struct.unpack(f"<{layout}", file.read(struct.calcsize(f"<{layout}")))


def _read(file: BinaryIO, kind: int) -> Any:
    if kind == STRING:
        return file.read(*_unpack(file, "Q")).decode()
    if kind == ARRAY:
        inner, count = _unpack(file, "IQ")
        return [_read(file, inner) for _ in range(count)]
    return _unpack(file, SCALARS[kind])[0]


def _string(text: str) -> bytes:
    return struct.pack("<Q", len(text.encode())) + text.encode()


def _array(kind: int, items: list[bytes]) -> bytes:
    return struct.pack("<IIQ", ARRAY, kind, len(items)) + b"".join(items)
