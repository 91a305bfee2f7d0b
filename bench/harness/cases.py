"""Requests with their true answers, and files of them."""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

T = TypeVar("T")

DRAWS_PER_ITEM = 200


@dataclass(frozen=True)
class Case:
    input: str
    output: str | None
    """None if the request has no true answer, so that only declining is right."""
    kind: str


def seeded(seed: int, *purpose: str) -> Random:
    """A stream for each purpose, so that a change to one kind moves no other."""
    return Random("/".join((str(seed), *purpose)))


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    copy = list(items)
    rng.shuffle(copy)
    return copy


def distinct(draw: Callable[[], T], count: int, key: Callable[[T], Hashable]) -> list[T]:
    """Draws until `count` items have different keys."""
    found: dict[Hashable, T] = {}
    for _ in range(DRAWS_PER_ITEM * count):
        item = draw()
        found.setdefault(key(item), item)
        if len(found) == count:
            break
    if len(found) < count:
        raise SystemExit(f"a generator has fewer than {count} different problems; ask for fewer")
    return list(found.values())


def read_cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    return [Case(row["input"], row["output"], row["kind"]) for row in rows]


def write_cases(
    path: Path, cases: Iterable[Case], fields: Sequence[str] = ("input", "output", "kind")
) -> None:
    write_lines(path, ({name: case[name] for name in fields} for case in map(asdict, cases)))


def write_lines(path: Path, rows: Iterable[object]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for row in rows:
            print(json.dumps(row, ensure_ascii=False), file=file)


def save(folder: Path | None, name: str, cases: Iterable[Case]) -> None:
    """Keeps a copy of the cases, if `--write` gave a folder."""
    save_lines(folder, name, map(asdict, cases))


def save_lines(folder: Path | None, name: str, rows: Iterable[object]) -> None:
    if folder is not None:
        folder.mkdir(parents=True, exist_ok=True)
        write_lines(folder / f"{name}.jsonl", rows)
