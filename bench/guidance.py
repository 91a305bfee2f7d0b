"""What each kind of help does for the model's answers, and how well they are forecast."""

import re
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.cases import Case, seeded
from harness.chat import Json
from harness.driver import Habitus, Reply, fresh_mind
from harness.embedded import Remembering, remembering_backend
from harness.journal import Journal
from harness.options import common_options, positive
from harness.report import print_table, share
from harness.scoring import is_right
from problems import intents, maths

KINDS_OF_HELP = ("examples", "mistakes", "advice", "graph")
CONDITIONS = ("No help", "Examples", "Plus mistakes", "Plus advice", "Plus the graph")
MATHS_TAUGHT = 100
LABELS = 10
TAUGHT_OF_EACH_LABEL = 5


@dataclass(frozen=True)
class Job:
    name: str
    instructions: str
    taught: Sequence[Case]
    practice: Sequence[Case]
    unseen: Sequence[Case]
    is_right: Callable[[Reply], bool]
    reply_tokens: int

    def row(self, case: Case) -> Json:
        turns = [("system", self.instructions), ("user", case.input)]
        return {"messages": [{"role": role, "content": text} for role, text in turns]}

    def ask(self, mind: Habitus, cases: Sequence[Case]) -> list[Reply]:
        limit = ("--max-tokens", str(self.reply_tokens))
        return mind.ask_rows(cases, map(self.row, cases), model=True, limit=limit)

    def judge(self, mind: Habitus, replies: Sequence[Reply]) -> None:
        for reply in replies:
            mind.judge(reply, reply.case.output, right=self.is_right(reply) and not reply.cut)


def _maths(options: Namespace) -> Job:
    taught = maths.taught(options.seed, MATHS_TAUGHT)
    others = [case for case in maths.taught(options.seed, maths.MOST_TAUGHT) if case not in taught]
    practice, unseen = others[: options.practice], maths.unseen(options.seed)[: options.rows]
    return Job("Maths", "Give only the answer.", taught, practice, unseen, is_right, 48)


def _labels(options: Namespace) -> Job:
    train, held_out = intents.split(options.data, "banking77", options.seed)
    labels = seeded(options.seed, "labels").sample(sorted({case.kind for case in train}), LABELS)
    own = [case for case in train if case.kind in labels]
    taught = intents.few_of_each(own, TAUGHT_OF_EACH_LABEL, options.seed)
    practice = [case for case in own if case not in taught][: options.practice]
    unseen = [case for case in held_out if case.kind in labels][: options.rows]

    def names_it_first(reply: Reply) -> bool:
        words = re.findall(r"[\w?]+", reply.answer or "")
        return [word for word in words if word in labels][:1] == [reply.case.output]

    instructions = f"Reply with the one label that fits the message: {', '.join(labels)}."
    return Job("banking77", instructions, taught, practice, unseen, names_it_first, 24)


def _allow(mind: Habitus, kinds: int) -> None:
    mind.configure("guidance", **{name: at < kinds for at, name in enumerate(KINDS_OF_HELP)})


def _practise(mind: Habitus, job: Job) -> None:
    _allow(mind, len(KINDS_OF_HELP))
    mind.teach_rows(job.row(case) | {"output": case.output} for case in job.taught)
    mind.dream("deep", model=True)
    for start in range(0, len(job.practice), 10):
        job.judge(mind, job.ask(mind, job.practice[start : start + 10]))
    mind.dream("deep", model=True)


def _ablate(mind: Habitus, job: Job, backend: Remembering) -> None:
    rows, before = [], None
    for kinds, name in enumerate(CONDITIONS):
        with mind.copy() as copy:
            _allow(copy, kinds)
            backend.prompts.clear()
            right = list(map(job.is_right, job.ask(copy, job.unseen)))
        prompts, row = set(backend.prompts), [name, share(sum(right), len(right))]
        if before:
            changes = [now - then for now, then in zip(right, before[0], strict=True)]
            row += [str(len(prompts - before[1])), str(changes.count(1)), str(changes.count(-1))]
        rows.append(row)
        before = right, prompts
    header = ["Help", "Right", "Prompts changed", "Gained", "Lost"]
    print_table(f"{job.name}: {len(job.unseen)} unseen requests", header, rows)


def _calibrate(mind: Habitus, job: Job) -> None:
    job.judge(mind, job.ask(mind, job.unseen))
    found = mind.status()["calibration"]
    print_table(
        f"{job.name}: calibration error {found['error']:.3f} over {found['answers']} answers",
        ["Answers", "Forecast", "Right"],
        ([b["answers"], f"{b['forecast']:.2f}", f"{b['right']:.2f}"] for b in found["bins"]),
    )


def main() -> None:
    jobs = {"maths": _maths, "banking77": _labels}
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR")
    add("--only", nargs="+", choices=jobs, default=jobs)
    add("--practice", type=positive, default=40, help="requests with feedback; default: 40")
    add("--rows", type=positive, default=60, help="unseen requests; default: 60")
    add("--save", type=Path, metavar="FILE", help="append each reply here, and resume from it")
    options = parser.parse_args()
    with remembering_backend(options.binary, Journal(options.save)) as backend:
        for job in (jobs[name](options) for name in options.only):
            with fresh_mind(options.binary) as mind:
                mind.configure("backend", url=backend.url, model="embedded")
                # No method is approved, so the model answers every request.
                mind.configure("learning", mode="approve")
                mind.configure("expansion", in_ask=False)
                _practise(mind, job)
                _ablate(mind, job, backend)
                _calibrate(mind, job)


if __name__ == "__main__":
    main()
