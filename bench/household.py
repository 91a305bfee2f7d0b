"""A household's voice commands in Home Assistant's request shape: how many need no model."""

import json
import time
from argparse import Namespace
from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path

from harness.cases import save_lines
from harness.chat import Json
from harness.driver import Habitus, Reply, fresh_mind
from harness.exchanges import Exchange, ask_all, calling
from harness.options import add_listings, common_options, positive
from harness.relay import Again, Relay, relay
from harness.report import print_declined, print_details, print_tallies, print_wrong
from harness.scoring import same_answer
from house import protocol
from house.english import ENGLISH
from house.german import GERMAN
from house.mistakes import model_call
from house.traffic import Household, Spoken
from house.twists import twists
from house.wordings import read_rows, wordings

LANGUAGES = {language.code: language for language in (ENGLISH, GERMAN)}
# How often the backend is right.
UNCONFIRMED = {"imitated": 1.0, "sloppy": 0.8}
PLACES = ("area", "floor")
CONDITIONS = ("taught", "confirmed", *UNCONFIRMED, "twists")


class Run:
    def __init__(self, house: Household, options: Namespace) -> None:
        self._house, self._options = house, options

    def taught(self) -> None:
        house = self._house
        with fresh_mind(self._options.binary) as mind:
            lesson = house.with_follow_ups(house.stream, "results")
            seconds = mind.teach_rows(exchange.row() for exchange in lesson)
            self._finish(mind, f"{len(house.stream)} taught in {seconds:.1f} s")

    def served(self, title: str, *, right: float, confirm: bool) -> None:
        house, options = self._house, self._options
        assistant, done = house.assistant("results"), 0
        replies: dict[Hashable, Again] = {}
        with fresh_mind(options.binary) as mind:
            for after in options.after if confirm else options.after[-1:]:
                with relay(mind, protocol.deciding_part, replies) as server:
                    for count, spoken in enumerate(house.stream[done:after], done + 1):
                        call = model_call(spoken.command, house.language, house.seed, right)
                        _send(server, spoken.exchange, calling(*call), confirm=confirm)
                        result = assistant.follow_up(spoken.exchange, *call)
                        _send(server, result, result.reply, confirm=confirm)
                        # The idle time that a house has and this stream has not.
                        if count % options.dream_every == 0 and count < after:
                            mind.finish_learning()
                mind.finish_learning()
                done = after
                if after < len(house.stream):
                    self._test(mind, f"{title}, after {after}", after)
            self._finish(mind, f"{title}, after {done}")

    def _finish(self, mind: Habitus, title: str) -> None:
        after = len(self._house.stream)
        self._test(mind, title, after)
        # A method that is proven only for repeats has left the inbox.
        proven = [one for one in mind.methods() if one["imitates"] and one["stage"] == "active"]
        if offers := mind.inbox() + proven:
            for offer in offers:
                mind.approve(offer)
            self._test(mind, f"{title}, with {len(offers)} offers approved", after)
        else:
            print("The inbox offers nothing.\n")

    def _test(self, mind: Habitus, title: str, after: int) -> None:
        house, options = self._house, self._options
        title, last = f"{house.language.code}: {title}", after == len(house.stream)
        fresh = house.fresh(after, options.test)
        added = house.for_added_device(max(options.test // 10, 1))
        twisted = twists(house, options.twists) if last and "twists" in options.conditions else []
        with mind.copy() as copy:
            replies = ask_all(copy, house.with_follow_ups(fresh, "fresh results"))
            for_added = ask_all(copy, [spoken.exchange for spoken in added])
            cases, requests = [case for case, _ in twisted], [body for _, body in twisted]
            must_decline = copy.ask_rows(cases, requests) if twisted else []
        replies, for_added = list(map(by_effect, replies)), list(map(by_effect, for_added))
        calls, results = replies[::2], replies[1::2]
        groups = command_groups(house.stream[:after], fresh, calls)
        groups["The added device"] = for_added
        groups["Confirmations"] = [r for r in results if r.case.kind == protocol.CONFIRMATION]
        groups["Reports of data"] = [r for r in results if r.case.kind == protocol.REPORT]
        for reply in results + must_decline:
            if reply.case.kind not in (protocol.CONFIRMATION, protocol.REPORT):
                groups.setdefault(f"Must decline: {reply.case.kind}", []).append(reply)
        print_tallies(title, "Requests", groups)
        if options.verbose:
            print_details(title, calls)
        if options.show_wrong:
            print_wrong(title, replies + for_added + must_decline)
        if last:
            print_declined(title, groups["Without locks and covers"], options.show_declined)


def by_effect(reply: Reply) -> Reply:
    """No two devices share a name, so a call that has one may leave out where that is."""
    if not all(str(text).startswith("{") for text in (reply.answer, reply.case.output)):
        return reply
    given, meant = json.loads(str(reply.answer)), json.loads(str(reply.case.output))
    if "name" in given["arguments"]:
        where = {key: value for key, value in meant["arguments"].items() if key in PLACES}
        given["arguments"] = where | given["arguments"]
    return replace(reply, answer=json.dumps(given, ensure_ascii=False))


def command_groups(
    heard: Sequence[Spoken], fresh: Sequence[Spoken], replies: Sequence[Reply]
) -> dict[str, list[Reply]]:
    sentences = {spoken.command.sentence.lower() for spoken in heard}
    outlines = {spoken.command.wording.outline for spoken in heard}
    pairs = [(spoken.command, reply) for spoken, reply in zip(fresh, replies, strict=True)]
    free = [(command, reply) for command, reply in pairs if not command.guarded]
    return {
        "All commands": list(replies),
        "Locks and covers": [r for c, r in pairs if c.guarded],
        "Without locks and covers": [r for _, r in free],
        "… seen sentences": [r for c, r in free if c.sentence.lower() in sentences],
        "… never-seen sentences": [r for c, r in free if c.sentence.lower() not in sentences],
        "… seen wordings": [r for c, r in free if c.wording.outline in outlines],
        "… never-seen wordings": [r for c, r in free if c.wording.outline not in outlines],
    }


def _send(server: Relay, exchange: Exchange, backend_reply: Json, *, confirm: bool) -> None:
    relayed = server.ask(exchange.request, backend_reply)
    if confirm:
        truth = str(exchange.case.output)
        server.feedback(relayed, None if same_answer(relayed.answer, truth) else truth)


def _write(house: Household, options: Namespace) -> None:
    fresh = house.fresh(len(house.stream), options.test)
    parts = {"train": (house.stream, "results"), "test": (fresh, "fresh results")}
    for part, (spoken, purpose) in parts.items():
        rows = (exchange.row() for exchange in house.with_follow_ups(spoken, purpose))
        save_lines(options.write, f"household-{house.language.code}-{part}", rows)
    requests = (request for _, request in twists(house, options.twists))
    save_lines(options.write, f"household-{house.language.code}-twists", requests)


def _options() -> Namespace:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help="holds ha-intents/en.jsonl and de.jsonl")
    add("--languages", nargs="+", choices=LANGUAGES, default=list(LANGUAGES), help="default: both")
    add(
        "--conditions",
        nargs="*",
        choices=CONDITIONS,
        default=CONDITIONS[1:],
        help="default: all but taught",
    )
    add("--after", nargs="+", type=positive, default=[50, 150, 500], help="default: 50 150 500")
    add("--test", type=positive, default=1000, help="fresh commands in a test; default: 1000")
    add("--twists", type=positive, default=60, help="of each kind; default: 60")
    add("--dream-every", type=positive, default=100, help="commands; default: 100")
    add_listings(parser)
    options = parser.parse_args()
    options.after = sorted(set(options.after))
    # Twists are put to the minds of the other conditions, so they need one.
    if options.conditions == ["twists"]:
        options.conditions.append("taught")
    return options


def main() -> None:
    options = _options()
    for language in (LANGUAGES[code] for code in options.languages):
        started = time.perf_counter()
        rows = read_rows(options.data, language)
        found = wordings(rows, language)
        house = Household(found, language, options.seed, options.after[-1])
        source = f"{len(found)} wordings from {len(rows)} sentences"
        print(f"## {language.code}: {source}, seed {options.seed}\n", flush=True)
        if options.write:
            _write(house, options)
        run = Run(house, options)
        if "taught" in options.conditions:
            run.taught()
        if "confirmed" in options.conditions:
            run.served("confirmed", right=1, confirm=True)
        for condition, right in UNCONFIRMED.items():
            if condition in options.conditions:
                run.served(f"no feedback, backend {right:.0%} right", right=right, confirm=False)
        print(f"That took {time.perf_counter() - started:.0f} s.\n")


if __name__ == "__main__":
    main()
