"""Drives the habitus binary through its command line."""

import json
import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from harness.cases import Case, write_cases, write_lines
from harness.chat import Json
from harness.processes import Cost, run_measured
from harness.server import Server, running_server

# The same for every condition.
REPLY_LIMIT = ("--max-tokens", "300")

PATHS_WITHOUT_MODEL = ("procedure", "compiled")


@dataclass(frozen=True)
class Reply:
    case: Case
    answer: str | None
    path: str
    model_calls: int = 0
    micros: int = 0
    reason: str | None = None
    """Why it was declined."""
    id: str | None = None
    cut: bool = False

    @property
    def without_model(self) -> bool:
        return self.path in PATHS_WITHOUT_MODEL


@dataclass(frozen=True)
class Recalled:
    texts: Sequence[str]
    """The facts, best first."""
    micros: int


class Habitus:
    """One mind. It is never shown a case's kind, nor the output of a case that it is asked."""

    def __init__(self, binary: Path, folder: Path, max_error: float | None = None) -> None:
        self._binary, self._home, self._max_error = binary, folder / "home", max_error
        self._command = [str(binary.absolute()), "--home", str(self._home)]
        self._file = folder / "cases.jsonl"
        self._environment = dict(os.environ)
        if max_error is not None:
            self._environment["HABITUS_LEARNING_MAX_ERROR"] = str(max_error)

    @contextmanager
    def copy(self) -> Iterator["Habitus"]:
        """A mind that can be asked without this one hearing of it. Stop the server first."""
        with fresh_mind(self._binary, self._max_error) as other:
            shutil.copytree(self._home, other._home)
            other._environment = dict(self._environment)
            yield other

    def teach(self, cases: Sequence[Case]) -> float:
        """Returns the seconds that the process took."""
        return self.teach_rows({"input": case.input, "output": case.output} for case in cases)

    def teach_rows(self, rows: Iterable[Json]) -> float:
        write_lines(self._file, rows)
        return self._time("--no-model", "teach", str(self._file))

    def ask(self, cases: Sequence[Case], *, model: bool = False) -> list[Reply]:
        return self.ask_rows(cases, ({"input": case.input} for case in cases), model=model)

    def ask_rows(
        self,
        cases: Sequence[Case],
        rows: Iterable[Json],
        *,
        model: bool = False,
        limit: Sequence[str] = REPLY_LIMIT,
    ) -> list[Reply]:
        """Each row is its case's request, in any form that a file of examples allows."""
        write_lines(self._file, rows)
        flags = [] if model else ["--no-model"]
        printed = self._run(*flags, "ask", "--batch", str(self._file), *limit)
        return _replies(cases, [json.loads(line) for line in printed.split("\n") if line])

    def time_asks(self, requests: Sequence[str]) -> list[int]:
        """The microseconds of each, with no model."""
        cases = [Case(request, None, "") for request in requests]
        return [reply.micros for reply in self.ask(cases)] if cases else []

    def time_one_ask(self, case: Case) -> float:
        """Returns the seconds that the process took. A declined request is an error."""
        return self._time("--no-model", "ask", case.input)

    def evaluate(
        self, cases: Sequence[Case], condition: Literal["--bare", "--no-methods"]
    ) -> list[Reply]:
        """Asks the model, alone or with recalled examples. Nothing is learned."""
        write_cases(self._file, cases, ("input", "output"))
        rows = json.loads(self._run("eval", str(self._file), condition, *REPLY_LIMIT))["rows"]
        # These rows do not count their calls. Each is one, by the condition's definition.
        return _replies(cases, [{"model_calls": 1} | row for row in rows])

    def force(self, cases: Sequence[Case]) -> Json:
        """The totals when every row gets its best label, however doubtful."""
        write_cases(self._file, cases, ("input", "output"))
        return dict(json.loads(self._run("--no-model", "eval", str(self._file), "--force")))

    def remember(self, facts: Iterable[str]) -> tuple[Json, float]:
        """Returns the counts that habitus printed, and the seconds that the process took."""
        notes = self._file.with_name("notes.txt")
        notes.write_text("".join(f"{fact}\n" for fact in facts), encoding="utf-8")
        started = time.perf_counter()
        printed = self._run("--no-model", "remember", "--file", str(notes))
        return dict(json.loads(printed)), time.perf_counter() - started

    def recall(self, questions: Sequence[str], search: str, limit: int) -> list[Recalled]:
        write_lines(self._file, ({"input": question} for question in questions))
        flags = ("--batch", str(self._file), "--by", search, "--limit", str(limit))
        printed = self._run("--no-model", "recall", *flags)
        rows = [json.loads(line) for line in printed.split("\n") if line]
        if len(rows) != len(questions):
            raise SystemExit(f"habitus gave {len(rows)} replies to {len(questions)} questions")
        return [Recalled([fact["text"] for fact in row["facts"]], row["micros"]) for row in rows]

    def forget(self, *arguments: str) -> float:
        """Returns the seconds that the process took."""
        return self._time("--no-model", "forget", *arguments)

    def add_goal(self, goal: str) -> None:
        self._run("--no-model", "goal", "add", goal)

    def stop_clock(self, at: str) -> None:
        self._environment["HABITUS_NOW"] = at

    def observe(self, source: str, text: str) -> None:
        self._run("--no-model", "observe", "--source", source, text)

    def remember_one(self, fact: str) -> None:
        self._run("--no-model", "remember", fact)

    def beliefs(self) -> list[Json]:
        return list(json.loads(self._run("--no-model", "belief", "list")))

    def think(self, request: str) -> tuple[Json, float]:
        """Returns the reply, and the seconds that the process took."""
        started = time.perf_counter()
        printed = self._run("ask", "--think", request)
        return dict(json.loads(printed)), time.perf_counter() - started

    def trace(self, request_id: str) -> Json:
        return dict(json.loads(self._run("trace", request_id)))

    def decide(self, requests: Sequence[str]) -> list[Json]:
        """Whether expansion would run on each."""
        write_lines(self._file, ({"input": request} for request in requests))
        printed = self._run("expansion", "decide", "--batch", str(self._file))
        rows = [json.loads(line) for line in printed.split("\n") if line]
        if len(rows) != len(requests):
            raise SystemExit(f"habitus gave {len(rows)} decisions on {len(requests)} requests")
        return rows

    @contextmanager
    def serve(self, backend: str) -> Iterator[str]:
        """Gives the server's URL."""
        with self.server(backend) as server:
            yield server.url

    def server(self, backend: str | None) -> AbstractContextManager[Server]:
        """With no backend, the embedded model answers."""
        flags = ["--backend", backend] if backend else []
        return running_server([*self._command, *flags, "serve", "--port", "0"], self._environment)

    def server_without_model(self) -> AbstractContextManager[Server]:
        command = [*self._command, "--no-model", "serve", "--port", "0"]
        return running_server(command, self._environment)

    def export_busiest_context(self, file: Path) -> None:
        context = json.loads(self._run("context", "list"))[0]["id"]
        self._run("context", "export", context, "--output", str(file))

    def import_context(self, file: Path) -> None:
        self._run("--no-model", "context", "import", str(file))

    def finish_learning(self) -> None:
        self._run("--no-model", "dream")

    def dream(self, kind: str, *, model: bool = False) -> float:
        """Returns the seconds that the process took."""
        return self._time(*([] if model else ["--no-model"]), "dream", kind)

    def status(self) -> Json:
        return dict(json.loads(self._run("status")))

    def find_spaces(self, cases: Sequence[Case]) -> list[list[Json]]:
        """For each request, the spaces near it. One that holds it comes first."""
        write_lines(self._file, ({"input": case.input} for case in cases))
        printed = self._run("--no-model", "space", "find", "--batch", str(self._file))
        return [json.loads(line)["spaces"] for line in printed.split("\n") if line]

    def configure(self, section: str, **settings: object) -> None:
        for name, value in settings.items():
            text = value if isinstance(value, str) else json.dumps(value)
            self._environment[f"HABITUS_{section}_{name}".upper()] = text

    def judge(self, reply: Reply, correction: str | None, *, right: bool) -> None:
        verdict = ["--right"] if right else ["--wrong", f"--answer={correction}"]
        self._run("--no-model", "feedback", str(reply.id), *verdict)

    def inbox(self) -> list[Json]:
        return list(json.loads(self._run("inbox")))

    def methods(self) -> list[Json]:
        return list(json.loads(self._run("method", "list")))

    def notifications(self) -> list[Json]:
        return list(json.loads(self._run("notifications")))

    def approve(self, offer: Json) -> None:
        self._run("method", "approve", str(offer["id"]))

    def megabytes(self, ending: str = "db") -> float:
        """The size of the mind's file, or with `db-wal`, of its WAL."""
        return (self._home / "minds" / f"default.{ending}").stat().st_size / 1e6

    def back_up(self, file: Path) -> None:
        self._run("backup", str(file))

    def restore(self, file: Path) -> None:
        self._run("restore", str(file))

    def replay(self) -> Json:
        return dict(json.loads(self._run("replay")))

    def savings(self) -> Json:
        return dict(self.status()["savings"])

    def assess(self, log: Sequence[Json]) -> dict[float, Json]:
        """The report for each `max_error`."""
        write_lines(self._file, log)
        ceilings = json.loads(self._run("assess", str(self._file)))["ceilings"]
        return {ceiling["max_error"]: ceiling for ceiling in ceilings}

    def cost_of_teach(self, cases: Iterable[Case]) -> Cost:
        write_lines(self._file, ({"input": case.input, "output": case.output} for case in cases))
        command = [*self._command, "--json", "--no-model", "teach", str(self._file)]
        return run_measured(command, self._environment)

    def cost_of_assess(self, log: Iterable[Json]) -> Cost:
        write_lines(self._file, log)
        command = [*self._command, "--json", "assess", str(self._file)]
        return run_measured(command, self._environment)

    def _time(self, *arguments: str) -> float:
        started = time.perf_counter()
        self._run(*arguments)
        return time.perf_counter() - started

    def _run(self, *arguments: str) -> str:
        command = [*self._command, "--json", *arguments]
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            env=self._environment,
            check=False,
        )
        if done.returncode != 0:
            raise SystemExit(f"{shlex.join(command)} exited with {done.returncode}\n{done.stderr}")
        return done.stdout


def _replies(cases: Sequence[Case], rows: Sequence[dict[str, Any]]) -> list[Reply]:
    if len(rows) != len(cases):
        raise SystemExit(f"habitus gave {len(rows)} replies to {len(cases)} requests")
    return [
        Reply(
            case,
            row["answer"],
            row["path"],
            row["model_calls"],
            row.get("micros", 0),
            row.get("reason"),
            row.get("id"),
            row.get("cut", False),
        )
        for case, row in zip(cases, rows, strict=True)
    ]


@contextmanager
def fresh_mind(binary: Path, max_error: float | None = None) -> Iterator[Habitus]:
    if not binary.is_file():
        raise SystemExit(f"{binary} is missing; run `cargo build --release`, or give --binary")
    with TemporaryDirectory(prefix="habitus-bench-") as folder:
        yield Habitus(binary, Path(folder), max_error)


def teach_then_ask(binary: Path, taught: Sequence[Case], unseen: Sequence[Case]) -> list[Reply]:
    """The basic experiment: a new mind, and no model."""
    if {case.input for case in taught} & {case.input for case in unseen}:
        raise ValueError("a test input is among the taught ones")
    with fresh_mind(binary) as mind:
        mind.teach(taught)
        return mind.ask(unseen)
