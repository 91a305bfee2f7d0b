"""Keeps finished answers, so that a slow run can be resumed."""

import hashlib
import json
from pathlib import Path

from harness.chat import Json


def key_of(*inputs: object) -> str:
    """An answer is reused only if all that it was made from is unchanged."""
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:16]


class Journal:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._rows: dict[str, Json] = {}
        if path is None:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            file.seek(0)
            lines = file.read().split(b"\n")
            for line in filter(None, lines[:-1]):
                row = json.loads(line)
                self._rows[row["key"]] = row
            if lines[-1].startswith(b'{"key"'):
                # A run that was killed left part of a line.
                file.truncate(file.tell() - len(lines[-1]))

    def get(self, key: str) -> Json | None:
        """The latest row with this key."""
        return self._rows.get(key)

    def add(self, key: str, fields: Json) -> Json:
        row = self._rows[key] = {"key": key} | fields
        if self._path is not None:
            with self._path.open("a", encoding="utf-8") as file:
                print(json.dumps(row, ensure_ascii=False), file=file)
        return row
