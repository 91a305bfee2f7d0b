"""The time added to a forwarded request on one connection, and that of a label's answer."""

import json
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from statistics import median

from harness.cases import Case, seeded, shuffled
from harness.chat import Chat, request_body
from harness.client import Client
from harness.driver import Habitus, fresh_mind
from harness.report import percentile, print_table
from problems import intents
from problems.shapes import bare
from proxying import texts
from proxying.minds import serving
from proxying.peers import bytes_received, instant_backend, nginx_proxy

WARM_UP, REQUESTS = 20, 300
EXAMPLES = 100
LABEL_EXAMPLES = 3000


@dataclass(frozen=True)
class Run:
    millis: Sequence[float]
    amended: int = 0
    """The requests that reached the backend with examples."""


def measure(options: Namespace) -> Iterator[str]:
    known = list(islice(texts.prompts(options.seed, "examples"), EXAMPLES))
    fresh, replies = texts.prompts(options.seed, "delay"), texts.prompts(options.seed, "replies")
    runs: dict[str, list[Run]] = defaultdict(list)
    with ExitStack() as stack:
        backend = stack.enter_context(instant_backend()).url
        nginx = stack.enter_context(nginx_proxy(backend))
        taught, labeller = (stack.enter_context(fresh_mind(options.binary)) for _ in range(2))
        taught.teach([Case(_text(chat), _text(next(replies)), "") for chat in known])
        unlabelled = _teach_labels(labeller, options) if options.data else []
        for _ in range(options.runs):
            runs["Added by nginx"].append(_added(nginx.url, backend, fresh))
            with fresh_mind(options.binary) as mind, serving(mind, backend) as served:
                url = served.server.url
                runs["Added with no examples"].append(_added(url, backend, fresh))
                served.confirm(known[0])
                near = (_like(known[0], chat) for chat in fresh)
                runs["Added with one confirmed answer"].append(_added(url, backend, near))
            with taught.copy() as mind, serving(mind, backend) as served:
                near = (_like(known[at % EXAMPLES], chat) for at, chat in enumerate(fresh))
                runs[f"Added with {EXAMPLES} examples"].append(
                    _added(served.server.url, backend, near)
                )
            if unlabelled:
                with labeller.copy() as mind, serving(mind, backend) as served:
                    runs["A label's answer"].append(_labelled(served.server.url, unlabelled))
    print_table(
        f"One connection, medians of {options.runs} runs",
        ["Time", "Median", "p99", "Timed", "Sent with examples"],
        [[name, *_cells(own)] for name, own in runs.items()],
    )
    for name in ("Added with one confirmed answer", f"Added with {EXAMPLES} examples"):
        if not any(run.amended for run in runs[name]):
            yield f"{name}: the backend was shown no example"


def _text(chat: Chat) -> str:
    return chat.messages[-1].content


def _like(example: Chat, other: Chat) -> Chat:
    """Near enough for the example to be recalled. Shuffled, so that the two share no wording."""
    words = [*_text(example).split(), *_text(other).split()[:6]]
    return Chat(bare(" ".join(shuffled(words, seeded(0, _text(other))))), "", other.kind)


def _added(url: str, backend: str, chats: Iterable[Chat]) -> Run:
    added, amended = [], []
    with Client(url) as through, Client(backend) as straight:
        for turn, chat in enumerate(islice(chats, WARM_UP + REQUESTS)):
            # Take turns to go first: what a proxy does after a reply may slow the next request.
            order = (through, straight) if turn % 2 else (straight, through)
            outcomes = {client: client.ask(chat) for client in order}
            added.append(outcomes[through].millis - outcomes[straight].millis)
            sent = len(json.dumps(request_body(chat.messages)))
            amended.append(bytes_received(outcomes[through].answer) > sent)
    return Run(added[WARM_UP:], sum(amended[WARM_UP:]))


def _teach_labels(mind: Habitus, options: Namespace) -> list[Chat]:
    """Returns requests that were not taught."""
    taught, asked = intents.split(options.data, "banking77", options.seed)
    mind.teach(taught[:LABEL_EXAMPLES])
    return [Chat(bare(c.input), c.output or "", c.kind) for c in asked[: WARM_UP + 2 * REQUESTS]]


def _labelled(url: str, chats: Sequence[Chat]) -> Run:
    with Client(url) as client:
        outcomes = [client.ask(chat) for chat in chats][WARM_UP:]
    if not (millis := [outcome.millis for outcome in outcomes if outcome.without_backend]):
        raise SystemExit("no label method answered, so there is nothing to time")
    return Run(millis)


def _cells(runs: Sequence[Run]) -> list[object]:
    middles = [median(run.millis) for run in runs]
    return [
        f"{median(middles):.2f} ms ({min(middles):.2f} to {max(middles):.2f})",
        f"{median(percentile(run.millis, 99) for run in runs):.2f} ms",
        sum(len(run.millis) for run in runs),
        sum(run.amended for run in runs),
    ]
