"""Plays a fortnight to a mind, an hour at a time."""

import json
import shutil
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.cases import write_lines
from harness.chat import Json
from harness.driver import REPLY_LIMIT, Habitus
from sensors.payloads import Post
from sensors.world import Fortnight, Said, Why

HOUR, FORTNIGHT = timedelta(hours=1), timedelta(days=14)
ALL = ("--limit", "1000000")


class HomeMind(Habitus):
    def __init__(self, binary: Path, folder: Path) -> None:
        super().__init__(binary, folder)
        self._environment["TZ"] = "UTC"

    @contextmanager
    def twin(self) -> Iterator["HomeMind"]:
        with TemporaryDirectory(prefix="habitus-bench-") as folder:
            other = HomeMind(self._binary, Path(folder))
            if self._home.exists():
                shutil.copytree(self._home, other._home)
            yield other

    def live_until(self, now: datetime, posts: Sequence[Post]) -> None:
        self.stop_clock(now.isoformat())
        if posts:
            write_lines(self._file, (post.body for post in posts))
            self._run("--no-model", "observe", str(self._file))
        else:
            self._run("--no-model", "notifications")

    def list_all(self, *command: str) -> list[Json]:
        return list(json.loads(self._run("--no-model", *command, *ALL)))

    def ask_one(self, question: str, backend: str | None) -> Json:
        """With no backend, the embedded model answers."""
        flags = ["--backend", backend] if backend else []
        return dict(json.loads(self._run(*flags, "ask", *REPLY_LIMIT, question)))


@dataclass(frozen=True)
class Played:
    days: float
    notifications: Sequence[Json]
    most_questions: int
    """Open at the end of any day."""
    hypotheses: int
    """All that were ever formed."""


def play(
    home: Fortnight,
    posts: Sequence[Post],
    mind: HomeMind,
    ask: Callable[[Why, HomeMind], None] | None,
) -> Played:
    """`ask` gets a copy of the mind as it is at the question's time, so it changes no figure."""
    times = [post.at for post in posts]

    def between(start: datetime, end: datetime) -> Sequence[Post]:
        return posts[bisect_left(times, start) : bisect_left(times, end)]

    events: list[Said | Why] = [*home.said, *home.whys]
    events.sort(key=lambda event: event.at)
    known = [change.at for change in home.changes] + [event.at for event in events]
    first = start = datetime.combine(min(known).date(), time())
    last, most_questions = max(known), 0
    while start < first + FORTNIGHT or start <= last:
        end = start + HOUR
        for event in (own for own in events if start <= own.at < end):
            if not isinstance(event, Why):
                mind.stop_clock(event.at.isoformat())
                (mind.add_goal if event.kind == "goal" else mind.remember_one)(event.text)
            elif ask:
                with mind.twin() as twin:
                    twin.live_until(event.at, between(start, event.at))
                    ask(event, twin)
        mind.live_until(end, between(start, end))
        if end.hour == 0:
            most_questions = max(most_questions, len(mind.list_all("question", "list")))
        start = end
    beliefs = mind.list_all("belief", "list", "--all")
    return Played(
        (start - first) / timedelta(days=1),
        mind.list_all("notifications"),
        most_questions,
        sum(belief["kind"] == "hypothesis" for belief in beliefs),
    )
