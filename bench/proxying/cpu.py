"""The CPU time of a forwarded request, short or long, with all that it leaves to do."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import median

from harness.chat import Chat
from harness.client import Client
from harness.driver import fresh_mind
from harness.processes import cpu_seconds
from harness.report import print_table
from harness.server import Server
from proxying import texts
from proxying.minds import STILL_BUSY, serving, wait_until_idle
from proxying.peers import instant_backend, nginx_proxy

SIZES = (0, 20_000)
WARM_UP = 3
BATCHES = (10, 200, 4000)
PEER, EMPTY, CONFIRMED = "nginx", "habitus, no examples", "habitus, one confirmed answer"


def measure(options: Namespace) -> Iterator[str]:
    runs: dict[tuple[str, int], list[float]] = defaultdict(list)
    with instant_backend() as backend, nginx_proxy(backend.url) as nginx:
        for _ in range(options.runs):
            for size in SIZES:
                chats = texts.prompts(options.seed, "cpu", size)
                runs[PEER, size].append(_spent(nginx, chats, options.seconds)[0])
                for name in (EMPTY, CONFIRMED):
                    with fresh_mind(options.binary) as mind, serving(mind, backend.url) as served:
                        if name == CONFIRMED:
                            served.confirm(next(texts.prompts(options.seed, "examples")))
                        before = served.recorded()
                        micros, sent, went_idle = _spent(served.server, chats, options.seconds)
                        runs[name, size].append(micros)
                        if not went_idle:
                            yield f"{name}: {STILL_BUSY}"
                        if (recorded := served.recorded() - before) != {"guided": sent}:
                            yield f"{name}: {sent} were sent, and the mind has {dict(recorded)}"
    middles = {name: [median(runs[name, size]) for size in SIZES] for name, _ in runs}
    print_table(
        f"CPU time of a forwarded request, medians of {options.runs} runs",
        ["Through", "Short", "20 KB", "20 KB against short"],
        [[n, f"{a:.0f} µs", f"{b:.0f} µs", f"{b / a:.1f}"] for n, (a, b) in middles.items()],
    )


def _spent(server: Server, chats: Iterator[Chat], seconds: float) -> tuple[float, int, bool]:
    """The microseconds of a request, how many were sent in all, and whether the work ended."""

    def send(count: int) -> None:
        with Client(server.url) as client:
            for chat in islice(chats, count):
                client.ask(chat)

    send(WARM_UP)
    wait_until_idle(server)
    before, sent, spent = cpu_seconds(server.pid), 0, 0.0
    # A request may leave a second of work behind, so each batch is sized by those before it.
    for most in BATCHES:
        batch = min(most, int(sent * (seconds - spent) / spent)) if spent else most
        if batch <= 0:
            break
        send(batch)
        went_idle = wait_until_idle(server)
        sent, spent = sent + batch, cpu_seconds(server.pid) - before
    return 1e6 * spent / sent, WARM_UP + sent, went_idle
