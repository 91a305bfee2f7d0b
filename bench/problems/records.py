"""The public sets of texts with JSON records, split for tuning and for a frozen test."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from harness.cases import Case, seeded, shuffled
from harness.chat import Json

JOBS = ("addresses", "bookings", "entities", "tags")
FROZEN_BUCKET, TUNING_BUCKET, BUCKETS = 0, 1, 5


def bucket(text: str) -> int:
    return hashlib.sha256(text.encode()).digest()[0] % BUCKETS


def split(data: Path, name: str, set_name: str, seed: int) -> tuple[list[Case], list[Case]]:
    """The rows to teach and to ask, shuffled. Tuning never uses a row that the frozen set asks."""
    if name == "snips":
        taught = _snips(data / "snips" / "train.jsonl")
        asked = _snips(data / "snips" / "val.jsonl") if set_name == "frozen" else []
    else:
        rows = _rows(data / "jobs" / f"{name}.jsonl")
        taught, asked = _part((Case(r["input"], r["output"], name) for r in rows), FROZEN_BUCKET)
    if set_name == "tuning":
        taught, asked = _part(taught, TUNING_BUCKET)
    rng = seeded(seed, "records", name)
    return shuffled(taught, rng), shuffled(asked, rng)


def _part(cases: Iterable[Case], held_out: int) -> tuple[list[Case], list[Case]]:
    kept: list[Case] = []
    out: list[Case] = []
    for case in cases:
        (out if bucket(case.input) == held_out else kept).append(case)
    return kept, out


def _snips(file: Path) -> list[Case]:
    def record(row: Json) -> str:
        return json.dumps({"intent": row["kind"], "slots": row["slots"]}, ensure_ascii=False)

    return [Case(row["input"], record(row), row["kind"]) for row in _rows(file)]


def _rows(file: Path) -> list[Json]:
    if not file.is_file():
        raise SystemExit(f"{file} is missing")
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]
