"""Two weeks of a home's sensors: faults notified, needless notifications, and answers to why."""

import hashlib
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.cases import save_lines
from harness.journal import Journal, key_of
from harness.options import common_options
from sensors.asking import Asked, add_baselines, ask_why, neutral_backend
from sensors.payloads import Post, as_text, structured
from sensors.playing import HomeMind, play
from sensors.report import Result, print_report
from sensors.scoring import score_notifications, verdict
from sensors.world import Fortnight, Why


def _posts(home: Fortnight, options: Namespace) -> Sequence[Post]:
    if not options.home_assistant:
        return as_text(home) if options.text else structured(home)
    try:
        from sensors.relaying import relayed
    except ModuleNotFoundError as error:
        raise SystemExit(f"{error}; run this with target/home-assistant/bin/python") from None
    return relayed(home)


@contextmanager
def _mind(home: Fortnight, options: Namespace) -> Iterator[HomeMind]:
    if options.keep is None:
        with TemporaryDirectory(prefix="habitus-bench-") as folder:
            yield HomeMind(options.binary, Path(folder))
        return
    kept = options.keep / home.name
    if kept.exists():
        raise SystemExit(f"{kept} exists; remove it, or give another --keep")
    kept.mkdir(parents=True)
    yield HomeMind(options.binary, kept)


def run_home(home: Fortnight, journal: Journal, backend: str | None, options: Namespace) -> Result:
    posts = _posts(home, options)
    bodies = [post.body for post in posts]
    save_lines(options.write, f"sensors-{home.name}", bodies)
    binary = hashlib.sha256(options.binary.read_bytes()).hexdigest()
    world = key_of(binary, bodies, [str(asdict(said)) for said in home.said], options.why)
    asked: list[Asked] = []

    def ask(why: Why, mind: HomeMind) -> None:
        key = key_of(world, why.at.isoformat(), why.question)
        row = journal.get(key) or journal.add(key, ask_why(mind, why.question, backend))
        asked.append(Asked(why, row))
        if options.why == "model":
            outcome = f"{verdict(why, row['answer'])}, {row['seconds']:.0f} s"
            print(f"{home.name} {len(asked)}/{len(home.whys)}: {outcome}", file=sys.stderr)

    started = time.perf_counter()
    with _mind(home, options) as mind:
        played = play(home, posts, mind, None if options.why == "none" else ask)
    notified = score_notifications(home, played.notifications)
    return Result(home.name, len(posts), time.perf_counter() - started, played, notified, asked)


def _options() -> Namespace:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--set", choices=("tuning", "frozen"), default="frozen", help="default: frozen")
    add(
        "--why",
        choices=("none", "scripted", "model"),
        default="none",
        help="ask the questions, with a neutral backend or the embedded model; default: none",
    )
    add("--save", type=Path, metavar="FILE", help="append each answer here, and resume from it")
    add("--keep", type=Path, metavar="DIR", help="keep each mind, with DIR/NAME/home as its home")
    form = parser.add_mutually_exclusive_group().add_argument
    form("--text", action="store_true", help="send each change as a sentence")
    form("--home-assistant", action="store_true", help="have the real Home Assistant send them")
    options = parser.parse_args()
    if not options.binary.is_file():
        parser.error(f"{options.binary} is missing; run `cargo build --release`, or give --binary")
    return options


def main() -> None:
    options = _options()
    homes: Sequence[Fortnight] = import_module(f"sensors.{options.set}").homes(options.seed)
    journal = Journal(options.save)
    with neutral_backend() if options.why == "scripted" else nullcontext() as backend:
        results = [run_home(home, journal, backend, options) for home in homes]
    if options.why == "model":
        add_baselines([one for own in results for one in own.asked], journal, options.binary)
    print(f"## Sensor weeks, {options.set} set, seed {options.seed}\n")
    print_report(results, verbose=options.verbose)


if __name__ == "__main__":
    main()
