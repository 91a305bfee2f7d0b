"""How long each section of the page takes in Chromium, with many requests stored. Linux only."""

import os
import shutil
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.server import ThreadingHTTPServer
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import Page, sync_playwright

from harness.backend import ChatHandler
from harness.cases import seeded
from harness.chat import MODEL, Json
from harness.client import Client
from harness.driver import Habitus
from harness.options import common_options, positive
from harness.processes import goes_quiet
from harness.report import print_table
from problems import estate, intents, prose

CONNECTIONS, USERS, PROSE_JOBS = 4, 2000, 12
# The labels come first and at a pace, so that they are taken over.
PACED, PACE, SETTLE_SECONDS = 2000, 200, 60
SLIP_SHARE = 0.02
LABEL_PROMPT = "Name the intent of the user's message."
VISITS = {
    "Jobs": "jobs",
    "Disagreements": "disagreements",
    "Requests": "requests",
    "Inbox": "inbox",
    "Methods": "methods",
    "Chat": "chat",
    "Memory": "memory",
    "Spaces": "spaces",
    "Mind": "mind",
    "A search for common words": "requests?search=weather+in",
    "A search that finds nothing": "requests?search=xylophonist",
    "One end user's requests": "requests?user=user-7",
    "An end user who sent none": "requests?user=nobody",
}
# From the change of address until the section has been drawn.
VISIT = """address => new Promise((done, fail) => {
    const [main, started] = [document.querySelector("main"), performance.now()];
    const end = () => main.querySelector(".error:not([hidden])")
        ? fail(new Error(main.textContent)) : done(performance.now() - started);
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(end));
    }).observe(main, { childList: true });
    location.hash = address;
})"""


@contextmanager
def backend(labels: dict[str, str]) -> Iterator[str]:
    rng, names = Random(0), sorted(set(labels.values()))

    class Handler(ChatHandler):
        def complete(self, request: Json, *, own: bool) -> None:
            asked = request["messages"][-1]["content"]
            text = labels.get(asked) or prose.reply(asked)
            if asked in labels and rng.random() < SLIP_SHARE:
                text = rng.choice(names)
            self._send_message(request, {"role": "assistant", "content": text})

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def traffic(world: estate.Estate, texts: list[str], rng: Random) -> Iterator[Json]:
    """After the first labels: 30% labels, 30% taught quotes, and 40% prose for the model."""
    for at in count():
        draw = rng.random()
        if at < PACED or draw < 0.3:
            turns = [("system", LABEL_PROMPT), ("user", texts[at % len(texts)])]
        elif draw < 0.6:
            turns = [(role, content) for role, content in world.quote(rng).messages]
        else:
            desk = f"You are the tutor of class {'ABCDEFGHIJKL'[rng.randrange(PROSE_JOBS)]}."
            turns = [("system", desk), ("user", " ".join(prose.question(rng) for _ in range(3)))]
        messages = [{"role": role, "content": content} for role, content in turns]
        yield {"model": MODEL, "user": f"user-{rng.randrange(USERS)}", "messages": messages}


def send(url: str, requests: list[Json]) -> None:
    with Client(url) as client:
        for request in requests:
            client.complete(request)


def fill(mind: Habitus, data: Path, seed: int, total: int) -> None:
    rng, cases = seeded(seed, "page"), [*intents.split(data, "snips", seed)[0]]
    world = estate.generate(seed, estate.words_in(data), 40, 100)
    mind.teach_rows(map(estate.as_row, world.examples(rng)))
    labels = {case.input: case.output or "" for case in cases}
    requests = islice(traffic(world, list(labels), rng), total)
    with backend(labels) as url, mind.server(url) as server:
        for _ in range(PACED // PACE):
            send(server.url, list(islice(requests, PACE)))
            goes_quiet(server.pid, SETTLE_SECONDS)
        rest = list(requests)
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            shares = [rest[at::CONNECTIONS] for at in range(CONNECTIONS)]
            list(pool.map(send, [server.url] * CONNECTIONS, shares))
        goes_quiet(server.pid, SETTLE_SECONDS)


@contextmanager
def browser_at(url: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=os.geteuid() != 0
        )
        page = browser.new_page()
        page.goto(f"{url}/#/chat")
        page.get_by_role("heading", level=1).wait_for()
        yield page


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_DIR")
    parser.add_argument("--requests", type=positive, default=100_000, help="default: 100000")
    parser.add_argument("--runs", type=positive, default=5, help="default: 5")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="reuse the mind in this folder")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(TemporaryDirectory()))
        folder.mkdir(exist_ok=True)
        mind = Habitus(options.binary, folder)
        if not (folder / "home").exists():
            fill(mind, options.data, options.seed, options.requests)
        stored = mind.status()["requests"]["total"]
        server = stack.enter_context(mind.server(stack.enter_context(backend({}))))
        is_quiet = goes_quiet(server.pid, SETTLE_SECONDS)
        page = stack.enter_context(browser_at(server.url))
        times: dict[str, list[float]] = {name: [] for name in VISITS}
        for _ in range(options.runs):
            for name, address in VISITS.items():
                times[name].append(page.evaluate(VISIT, f"#/{address}"))
    rows = [
        [name, f"{statistics.median(own):.0f}", f"{max(own):.0f}"] for name, own in times.items()
    ]
    title = f"{stored} requests stored, {'idle' if is_quiet else 'still learning'}"
    print_table(title, ["Visit", "Median ms", "Slowest ms"], rows)


if __name__ == "__main__":
    main()
