"""Gives a chat to habitus, and traces what it recalls back to the turns."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

from chats.data import Turn
from harness.cases import write_lines
from harness.chat import Json
from harness.driver import Habitus


class Listener(Habitus):
    def remember_turns(self, turns: Sequence[Turn]) -> None:
        rows = ({"text": t.text, "time": t.time.isoformat(), "source": t.speaker} for t in turns)
        write_lines(self._file, rows)
        self._run("--no-model", "remember", "--file", str(self._file))

    def recall_rows(self, questions: Sequence[str], limit: int) -> list[Json]:
        """For each question, `facts` and `micros`."""
        write_lines(self._file, ({"input": question} for question in questions))
        flags = ("--batch", str(self._file), "--limit", str(limit))
        printed = self._run("--no-model", "recall", *flags)
        rows = [json.loads(line) for line in printed.split("\n") if line]
        if len(rows) != len(questions):
            raise SystemExit(f"habitus gave {len(rows)} replies to {len(questions)} questions")
        return rows


@contextmanager
def fresh_listener(binary: Path) -> Iterator[Listener]:
    if not binary.is_file():
        raise SystemExit(f"{binary} is missing; run `cargo build --release`, or give --binary")
    with TemporaryDirectory(prefix="habitus-bench-") as folder:
        yield Listener(binary, Path(folder))


def turn_of(entry: Json, turns: Sequence[Turn]) -> Turn:
    """The closest text of that speaker at that time, since habitus rewrites relative dates.

    Merged repeats count as one turn: the one whose time the entry has.
    """
    time = datetime.fromisoformat(entry["said_at"])
    said = [turn for turn in turns if turn.speaker == entry["source"] and turn.time == time]
    if not said:
        raise ValueError(f"no turn has the speaker and time of {entry}")
    words = entry["text"].split()
    return max(said, key=lambda turn: SequenceMatcher(None, turn.text.split(), words).ratio())
