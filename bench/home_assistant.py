"""A household's weeks through the real Home Assistant: the model calls saved, with no feedback."""

import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from assist import speech
from assist.home import HOUSEHOLDS, Home, load
from assist.living import CATCH_UP_EVERY, Life, living
from assist.scoring import FAULTS, Heard, Saving, saving
from harness.cases import save_lines, write_lines
from harness.chat import Json
from harness.driver import Habitus, fresh_mind
from harness.options import common_options, positive
from harness.report import print_table, share

CHANGES = ("prompt", "rename", "no-timers")
CHANGE_DAY = 28
ADDED_SENTENCE = "Your name is Alfred, and you never use exclamation marks."
BEFORE, WINDOW = 100, 50
SAVING_HEADER = ("Calls sent", "Answered locally", "Own calls", "Net calls saved")


def _cells(saved: Saving) -> list[object]:
    return [saved.sent, saved.answered, saved.own_calls, share(saved.net, saved.sent)]


def _change(life: Life, change: str) -> None:
    if change == "prompt":
        # The dialog asks for the list of models.
        with life.server():
            life.house.add_to_prompt(ADDED_SENTENCE)
    elif change == "no-timers":
        life.house.remove_timers()
    else:
        life.tap.strips_prefixes = False


def _play(home: Home, life: Life, mind: Habitus, options: Namespace) -> list[Json]:
    """Returns the notifications that came after the change."""
    life.tap.strips_prefixes = options.change == "rename"
    earlier: list[Json] = []
    for day in range(7 * options.weeks):
        if options.change and day == CHANGE_DAY:
            earlier = mind.notifications()
            _change(life, options.change)
        timers = options.change != "no-timers" or day < CHANGE_DAY
        said = speech.day(home, options.seed, day, timers=timers)
        life.day(said, matcher=options.matcher, catch_up=options.catch_up)
    known = {notification["id"] for notification in earlier}
    return [one for one in mind.notifications() if one["id"] not in known]


def _print_weeks(heard: Sequence[Heard], weeks: int) -> None:
    rows, known = [], set[str]()
    for week in range(weeks):
        own = [one for one in heard if one.day // 7 == week]
        texts = [one.utterance.text.lower().rstrip(".?") for one in own if one.exchanges]
        new = len(set(texts) - known)
        known.update(texts)
        counts = [len(own), len(texts), new]
        rows.append([week + 1, *counts, *_cells(saving(own)), sum(bool(o.faults) for o in own)])
    header = ["Week", "Utterances", "To the agent", "Never said before", *SAVING_HEADER, "Faulty"]
    print_table("By week", header, rows)


def _print_kinds(heard: Sequence[Heard], title: str) -> None:
    rows = []
    for kind in (*speech.KINDS, None):
        parts = (saving(heard, kind, first) for first in (True, False))
        by_call = [f"{share(part.net, part.sent)} of {part.sent}" for part in parts]
        rows.append([kind or "All", *_cells(saving(heard, kind)), *by_call])
    print_table(title, ["Kind", *SAVING_HEADER, "Net, first calls", "Net, later calls"], rows)


def _print_faults(heard: Sequence[Heard], *, verbose: bool) -> None:
    counts = Counter(fault for one in heard for fault in one.faults)
    header = [fault.capitalize() for fault in FAULTS]
    print_table("Faults without the model, in all weeks", header, [[counts[f] for f in FAULTS]])
    rows = [
        [
            one.day + 1,
            ", ".join(one.faults),
            one.utterance.room,
            one.utterance.text,
            "; ".join(" ".join(action).strip() for action in one.worked),
            one.exchanges[-1].reply["content"],
            " ".join(str(exchange.id) for exchange in one.exchanges),
        ]
        for one in heard
        if one.faults
    ]
    if rows and verbose:
        print_table("Each fault", ["Day", "Fault", "Room", "Said", "Done", "Reply", "Ids"], rows)


def _print_change(heard: Sequence[Heard], change: str, notifications: Sequence[Json]) -> None:
    at = sum(one.day < CHANGE_DAY for one in heard)
    rows = [[f"The {BEFORE} before", *_cells(saving(heard[at - BEFORE : at]))]]
    for start in range(at, len(heard) - WINDOW + 1, WINDOW):
        name = f"{start - at + 1} to {start - at + WINDOW} after"
        rows.append([name, *_cells(saving(heard[start : start + WINDOW]))])
    print_table(f"Around the change: {change}", ["Utterances", *SAVING_HEADER], rows)
    if notifications:
        print_table("Notified since", ["Text"], ([one["text"]] for one in notifications))
    else:
        print("The owner was not notified.\n")


def _dumped(heard: Sequence[Heard]) -> Iterator[Json]:
    for one in heard:
        for step, exchange in enumerate(one.exchanges):
            yield {
                "day": one.day + 1,
                "utterance": one.utterance.text,
                "kind": one.utterance.kind,
                "room": one.utterance.room,
                "step": step,
                "x-habitus-path": exchange.path,
                "x-habitus-id": exchange.id,
                "without_model": exchange.without_model,
                "faults": one.faults,
                "meant": one.utterance.actions,
                "worked": one.worked,
                "reply": exchange.reply,
                "request": exchange.request,
            }


def _mind(options: Namespace) -> AbstractContextManager[Habitus]:
    if options.keep is None:
        return fresh_mind(options.binary)
    if (options.keep / "home").exists():
        raise SystemExit(f"{options.keep / 'home'} exists; remove it, or give another --keep")
    return nullcontext(Habitus(options.binary, options.keep))


def _options() -> Namespace:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--household", choices=HOUSEHOLDS, default="tuning", help="default: tuning")
    add("--weeks", type=positive, help="default: 4, or 8 with --matcher, or 5 with --change")
    add("--matcher", action="store_true", help="Home Assistant's own matcher goes first")
    add("--change", choices=CHANGES, help="what changes after week four")
    add(
        "--catch-up",
        type=positive,
        default=CATCH_UP_EVERY,
        metavar="N",
        help=f"wait for the server's learning every N utterances; default: {CATCH_UP_EVERY}",
    )
    add("--dump", type=Path, metavar="FILE", help="write each exchange as JSON Lines")
    add("--keep", type=Path, metavar="DIR", help="keep the mind, with DIR/home as its home")
    options = parser.parse_args()
    options.weeks = options.weeks or (8 if options.matcher else 5 if options.change else 4)
    if options.change and 7 * options.weeks <= CHANGE_DAY:
        parser.error("--change needs at least 5 weeks")
    return options


def main() -> None:
    options, started = _options(), time.perf_counter()
    home, weeks = load(options.household), options.weeks
    print(f"## The {options.household} household, seed {options.seed}\n", flush=True)
    with _mind(options) as mind, living(home, mind, options.seed) as life:
        try:
            notifications = _play(home, life, mind, options)
        finally:
            if options.dump:
                write_lines(options.dump, _dumped(life.heard))
    save_lines(options.write, f"home-assistant-{options.household}", _dumped(life.heard))
    _print_weeks(life.heard, weeks)
    late = [one for one in life.heard if one.day // 7 >= weeks - 2]
    _print_kinds(late, f"By kind, in weeks {weeks - 1} and {weeks}" if weeks > 1 else "By kind")
    _print_faults(life.heard, verbose=options.verbose)
    if options.change:
        _print_change(life.heard, options.change, notifications)
    print(f"That took {time.perf_counter() - started:.0f} s.")


if __name__ == "__main__":
    main()
