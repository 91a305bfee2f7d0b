"""A stream of requests with no feedback, through `habitus serve` and through two caches."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence

from harness import stream_report as report
from harness.backend import Backend, scripted_backend
from harness.caches import Cache, through_cache
from harness.cases import save_lines
from harness.chat import Chat, Json, completion, request_body
from harness.client import Client
from harness.driver import Habitus, fresh_mind
from harness.offers import offered_kind
from harness.options import add_backend_delay, common_options, fraction, positive
from harness.report import print_table
from harness.stream_report import WINDOW, Window
from problems import traffic

UNSEEN_PER_KIND = 50


class Workload:
    def __init__(self, seed: int, requests: int, backend_right: float) -> None:
        routines = traffic.routines(seed)
        self.chats = traffic.stream(seed, routines, requests)
        seen = {chat.messages for chat in self.chats}
        self.unseen = {
            routine.source.name: traffic.unseen(seed, routine, seen, UNSEEN_PER_KIND)
            for routine in routines
        }
        self.labels = {routine.source.name: routine.label for routine in routines}
        self.labels |= {kind: kind for kind in (traffic.LOOKALIKE, traffic.PROSE)}
        later = [chat for chats in self.unseen.values() for chat in chats]
        self.script = traffic.script(seed, self.chats + later, backend_right)

    def windows(self) -> list[list[Chat]]:
        """Any short window comes first, so that the last is always the last 1,000."""
        ends = reversed(range(len(self.chats), 0, -WINDOW))
        return [self.chats[max(end - WINDOW, 0) : end] for end in ends]

    def log(self) -> list[Json]:
        """What the client would have recorded with no habitus in between."""
        return [
            {
                "request": request_body(chat.messages),
                "response": completion(chat.messages, self.script.answers[chat.messages]),
            }
            for chat in self.chats
        ]


def run_habitus(workload: Workload, options: Namespace) -> None:
    with (
        fresh_mind(options.binary) as mind,
        scripted_backend(workload.script, options.backend_millis) as backend,
        mind.serve(backend.url) as url,
    ):
        with Client(url) as client:
            windows = [_send(chats, client, backend) for chats in workload.windows()]
        _print_run("habitus", windows, workload, details=True, mistakes=options.verbose)
        counted, reported = _counted_savings(windows, backend), mind.savings()
        if options.backend_right < 1:
            _approve_and_ask(mind, url, workload, verbose=options.verbose)
            return
    with fresh_mind(options.binary) as mind:
        report.print_savings(counted, reported, mind.assess(workload.log()))


def _send(chats: Sequence[Chat], client: Client, backend: Backend) -> Window:
    before = backend.calls()
    outcomes = [client.ask(chat) for chat in chats]
    calls = backend.calls() - before
    if calls["unscripted"]:
        warning = f"the script did not recognize {calls['unscripted']} forwarded requests"
        print(f"warning: {warning}, so habitus had less to learn from", file=sys.stderr)
    return Window(outcomes, calls["own"])


def _counted_savings(windows: Sequence[Window], backend: Backend) -> Json:
    outcomes = [outcome for window in windows for outcome in window.outcomes]
    calls = backend.calls()
    return {
        "requests": len(outcomes),
        "without_model": sum(outcome.without_backend for outcome in outcomes),
        "own_calls": calls["own"],
        "calls_saved": len(outcomes) - calls.total(),
    }


def _approve_and_ask(mind: Habitus, url: str, workload: Workload, *, verbose: bool) -> None:
    mind.finish_learning()
    offers = mind.inbox()
    kinds = [offered_kind(offer["wordings"], workload.chats) for offer in offers]
    rows = (
        [offer["name"], kind or "(none)", offer["checks"], offer["agreed"], offer["code"]]
        for offer, kind in zip(offers, kinds, strict=True)
    )
    print_table("Offered for approval", ["Method", "Kind", "Checks", "Agreed", "Code"], rows)
    for offer in offers:
        mind.approve(offer)
    with Client(url) as client:
        asked = {kind: list(map(client.ask, chats)) for kind, chats in workload.unseen.items()}
    title = "Unseen requests, with every offer approved"
    print_table(
        title,
        ["Kind", "Offered", *report.COUNT_HEADER],
        (
            [workload.labels[kind], "yes" if kind in kinds else "no", *report.counts(outcomes)]
            for kind, outcomes in asked.items()
        ),
    )
    if verbose:
        report.print_wrong_answers(title, [one for group in asked.values() for one in group])


def run_caches(workload: Workload, options: Namespace) -> None:
    for name, cache in _caches(options.similarity):
        windows = [
            Window(through_cache(cache, chats, workload.script)) for chats in workload.windows()
        ]
        # A cache's wrong answers run to thousands, so they are never listed.
        _print_run(name, windows, workload, details=options.verbose, mistakes=False)


def _caches(similarity: float | None) -> Iterator[tuple[str, Cache]]:
    yield "Exact-match cache", {}
    try:
        from harness.embedding_cache import EmbeddingCache
    except ModuleNotFoundError as error:
        print(f"GPTCache was not run ({error}): `pip install -r bench/requirements-peers.txt`\n")
        return
    setting = "default similarity" if similarity is None else f"similarity {similarity}"
    yield f"GPTCache, {setting}, a cache per system prompt", EmbeddingCache(similarity)


def _print_run(
    name: str, windows: Sequence[Window], workload: Workload, *, details: bool, mistakes: bool
) -> None:
    report.print_windows(name, windows)
    if details:
        last = windows[-1].outcomes
        report.print_kinds(f"{name}: the last {len(last)} by kind", workload.labels, last)
    if mistakes:
        outcomes = [outcome for window in windows for outcome in window.outcomes]
        report.print_wrong_answers(name, outcomes)


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("--requests", type=positive, default=5000, help="default: 5000")
    add("--backend-right", type=fraction, default=1.0, help="how often it is right; default: 1")
    add_backend_delay(parser)
    add("--similarity", type=fraction, help="GPTCache's threshold; default: its own, 0.8")
    add("--peers-only", action="store_true", help="run the caches without habitus")
    options = parser.parse_args()
    workload = Workload(options.seed, options.requests, options.backend_right)
    save_lines(options.write, "stream-log", workload.log())
    right = f"a backend that is {options.backend_right:.0%} right"
    print(f"## {options.requests} requests, seed {options.seed}, {right}\n", flush=True)
    if not options.peers_only:
        run_habitus(workload, options)
    run_caches(workload, options)


if __name__ == "__main__":
    main()
