"""Jevstiller and TRACER on a log of labels. Needs the packages in requirements-label-peers.txt.

Neither calls the model on the side: an audit of Jevstiller's is a request that it passes on.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jevstiller
import numpy
import tracer

from harness.cases import write_lines
from harness.exchanges import answer_text
from harness.logs import Logged, gist
from harness.playing import Played
from harness.relay import Relayed

EMBEDDER = "Xenova/all-MiniLM-L6-v2"
# The fewest traces that TRACER's README gives for a first look at traffic.
FIRST_FIT = 1000

Array = Any


class _Encoder:
    """Jevstiller's own ONNX encoder, run once for all peers and orders."""

    def __init__(self, texts: Sequence[str]) -> None:
        encoder = jevstiller.load_encoder(f"onnx:{EMBEDDER}", pooling="mean")
        self.id, self.dim = encoder.id, encoder.dim
        by_length = sorted(dict.fromkeys(texts), key=len)
        self._vectors = dict(zip(by_length, encoder.encode(by_length), strict=True))

    def encode(self, texts: Sequence[str]) -> Array:
        return numpy.stack([self._vectors[text] for text in texts])


class _Teacher:
    """The log has no probabilities, so its label gets them all."""

    name = "logged"
    label = ""

    def classify(self, texts: Sequence[str], task: "jevstiller.Task") -> list[object]:
        probabilities = {label: float(label == self.label) for label in task.labels}
        return [jevstiller.TeacherOutput(self.label, probabilities, 1.0) for _ in texts]


class Peers:
    NAMES = ("Jevstiller", "TRACER")

    def __init__(
        self, log: Sequence[Logged], max_error: float, rounds: int, *, trees: bool
    ) -> None:
        self._encoder = _Encoder([_text(row) for row in log])
        self._agreement, self._rounds = 1 - max_error, rounds
        self._skipped = ("gbt",) if trees else ("dt", "rf", "et", "gbt")

    def play(self, name: str, log: Sequence[Logged]) -> Played:
        peer = self._jevstiller if name == "Jevstiller" else self._tracer
        with TemporaryDirectory(prefix="habitus-bench-") as folder:
            return Played(list(peer(log, Path(folder))), own_calls=[0] * len(log))

    def _jevstiller(self, log: Sequence[Logged], folder: Path) -> Iterator[Relayed]:
        instructions = log[0].request["messages"][0]["content"]
        labels, teacher = sorted(set(map(_label, log))), _Teacher()
        task = jevstiller.Task("log", instructions, labels, target_agreement=self._agreement)
        config = jevstiller.Config(training="inline")
        loop = jevstiller.Jevstiller(task, teacher, folder, encoder=self._encoder, config=config)
        try:
            for row in log:
                teacher.label = _label(row)
                result = loop.classify(_text(row))
                yield Relayed(None, result.label, result.source.startswith("student"))
        finally:
            loop.close()

    def _tracer(self, log: Sequence[Logged], folder: Path) -> Iterator[Relayed]:
        router, fitted = None, 0
        deferred: list[Logged] = []
        for row in log:
            if len(deferred) >= (max(1, fitted // self._rounds) if fitted else FIRST_FIT):
                router = self._fit_tracer(deferred, folder, first=not fitted)
                fitted, deferred = fitted + len(deferred), []
            routed = router.predict(self._encoder.encode([_text(row)])[0]) if router else None
            if routed and routed["decision"] == "handled":
                yield Relayed(None, routed["label"], without_backend=True)
            else:
                deferred.append(row)
                yield Relayed(None, _label(row), without_backend=False)

    def _fit_tracer(
        self, rows: Sequence[Logged], folder: Path, *, first: bool
    ) -> "tracer.Router | None":
        traces, artifacts = folder / "traces.jsonl", folder / "artifacts"
        write_lines(traces, ({"input": _text(row), "teacher": _label(row)} for row in rows))
        config = tracer.FitConfig(
            target_teacher_agreement=self._agreement,
            # Other targets would be fitted only for its report.
            frontier_targets=(self._agreement,),
            skip_candidates=self._skipped,
            verbose=False,
        )
        vectors = self._encoder.encode([_text(row) for row in rows])
        result = (tracer.fit if first else tracer.update)(traces, artifacts, vectors, config)
        return tracer.load_router(artifacts) if result.manifest.selected_method else None


def _text(row: Logged) -> str:
    return str(row.request["messages"][-1]["content"])


def _label(row: Logged) -> str:
    return gist(answer_text(row.reply).strip())
