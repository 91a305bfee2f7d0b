"""Repeated jobs through `habitus serve`, with a scripted backend and no feedback. Linux only."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from harness.cases import Case, save_lines, seeded
from harness.chat import Json
from harness.driver import fresh_mind
from harness.exchanges import saying
from harness.options import common_options, fraction, positive
from harness.playing import SAVING_HEADER, Played, Turn, play, scores
from harness.processes import COST_HEADER
from harness.report import print_table, share
from problems.scenarios import SCENARIOS, Job

HEADER = ("Job", *SAVING_HEADER, "Unlike the truth", *COST_HEADER)
LOSS_HEADER = ("Job", "Of", "Lost", "Since the first local answer", "In the last fifth")


def turns(job: Job, seed: int) -> list[Turn]:
    """Asking again has its own stream of noise, so that it moves no reply to the client."""

    def draw(case: Case, rng: Random) -> Json:
        return saying(job.reply(case, rng))

    first, again = seeded(seed, "replies"), seeded(seed, "again")
    return [
        Turn(job.request(case), draw(case, first), partial(draw, case, again)) for case in job.cases
    ]


def untrue(job: Job, played: Played) -> list[int]:
    """The backend's own mistakes do not count."""
    return [at for at in played.local if not job.is_true(job.cases[at], played.outcomes[at].answer)]


def losses(job: Job, played: Played) -> Iterator[list[object]]:
    """The rare label's requests that got another answer locally: all, and then by kind."""
    rare = [at for at, case in enumerate(job.cases) if case.output == job.rare_label]
    groups = {str(job.rare_label): rare} if job.rare_label else {}
    for kind in sorted({job.cases[at].kind for at in rare}):
        groups[kind] = [at for at in rare if job.cases[at].kind == kind]
    wrong = set(untrue(job, played))
    starts = (0, min(played.local, default=len(job.cases)), played.last_fifth.start)
    for name, group in groups.items():
        spans = ({at for at in group if at >= start} for start in starts)
        yield [job.name, name, *(f"{share(len(s & wrong), len(s))} of {len(s)}" for s in spans)]


def _run(job: Job, options: Namespace) -> tuple[list[object], Played]:
    sent = turns(job, options.seed)
    log = ({"request": t.request, "response": {"choices": [{"message": t.reply}]}} for t in sent)
    save_lines(options.write, job.name.replace(",", "").replace(" ", "-"), log)
    with fresh_mind(options.binary, options.max_error) as mind:
        played, cost = play(mind, sent, headers=job.headers)
    wrong = untrue(job, played)
    if options.verbose:
        rows = ([job.cases[n].input, job.cases[n].output, played.outcomes[n].answer] for n in wrong)
        print_table(f"{job.name}: unlike the truth", ["Request", "Truth", "Answer"], rows)
    return [job.name, *scores(played, len(wrong)), *cost.cells()], played


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help="holds snips/ and jobs/")
    add("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS), help="default: all")
    add("--requests", type=positive, help="only the first N of each job")
    add("--max-error", type=fraction, help="default: habitus's own")
    options = parser.parse_args()
    try:
        jobs = [
            replace(job, cases=job.cases[: options.requests])
            for name in options.only
            for job in SCENARIOS[name](options.data, seeded(options.seed, name))
        ]
    except FileNotFoundError as error:
        raise SystemExit(f"{error.filename} is missing") from error
    rows: list[list[object]] = []
    lost: list[list[object]] = []
    for job in jobs:
        row, played = _run(job, options)
        print(*row, sep=" | ", file=sys.stderr)
        rows.append(row)
        lost.extend(losses(job, played))
    print_table(f"Jobs, seed {options.seed}", HEADER, rows)
    if lost:
        print_table("Rare labels answered locally with another", LOSS_HEADER, lost)


if __name__ == "__main__":
    main()
