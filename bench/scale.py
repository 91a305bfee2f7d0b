"""A mind of 1,000 experiences beside one of 100,000: answers, start-up, memory and dreams."""

import time
from argparse import Namespace
from collections import defaultdict
from pathlib import Path
from statistics import median

from harness.backend import scripted_backend
from harness.cases import save_lines, seeded
from harness.chat import Json
from harness.driver import Habitus, fresh_mind
from harness.load import press
from harness.options import common_options, positive
from harness.report import percentile, print_table
from harness.script import Script
from problems import estate
from problems.estate import Estate

SMALL = 1000
QUOTES = 2000
QUESTIONS = 200
NEWS = (0, 100, 1000)

Figures = dict[str, float]


def _serve(mind: Habitus, world: Estate, seed: int, run: int) -> Figures:
    rng = seeded(seed, "asked", str(run))
    with scripted_backend(Script({}), 0) as backend:
        started = time.perf_counter()
        with mind.server(backend.url) as server:
            press(server.url, [world.quote(rng)], 1)
            first = time.perf_counter() - started
            # The embedder and the index of spaces load meanwhile.
            press(server.url, [world.question(rng)], 1)
            quotes = press(server.url, (world.quote(rng) for _ in range(QUOTES)), 1).millis
            questions = [world.question(rng) for _ in range(QUESTIONS)]
            guided = [1000 * press(server.url, [chat], 1).seconds for chat in questions]
            peak = server.megabytes("VmHWM")
    return {
        "Start to first answer, s": first,
        "A procedure's answer, ms": median(quotes),
        "A procedure's answer, p99, ms": percentile(quotes, 99),
        "A guided request, with the backend, ms": median(guided),
        "The server's peak memory, MB": peak,
    }


def _recognize(mind: Habitus, world: Estate, seed: int, run: int) -> Figures:
    rng = seeded(seed, "recognized", str(run))
    requests = [world.question(rng).messages[-1].content for _ in range(QUESTIONS)]
    millis = [micros / 1000 for micros in mind.time_asks(requests)]
    return {"Recognition, ms": median(millis), "Recognition, p95, ms": percentile(millis, 95)}


def _dream(mind: Habitus, news: list[Estate], seed: int) -> Figures:
    """The news are requests on new topics."""
    figures, rng = {}, seeded(seed, "news")
    mind.dream("deep")
    for count, world in zip(NEWS, news, strict=True):
        mind.time_asks([world.question(rng).messages[-1].content for _ in range(count)])
        figures[f"A deep dream after {count} requests, s"] = mind.dream("deep")
    return figures


def _teach(mind: Habitus, rows: list[Json], kept: Path | None) -> Figures:
    if kept and kept.exists():
        mind.restore(kept)
        return {}
    seconds = mind.teach_rows(rows)
    if kept:
        mind.back_up(kept)
    return {"Teaching, s": seconds}


def measure(options: Namespace, words: list[str], experiences: int) -> Figures:
    world = estate.generate(options.seed, words, experiences // 100, experiences // 10)
    rows = [estate.as_row(chat) for chat in world.examples(seeded(options.seed, "taught"))]
    save_lines(options.write, f"scale-{experiences}", rows)
    with fresh_mind(options.binary) as mind:
        once = _teach(mind, rows, options.keep and options.keep / f"{experiences}.db")
        once["The first dream, s"] = mind.dream("deep")
        status, runs = mind.status(), defaultdict(list)
        held = {name.title(): status[name] for name in ("examples", "spaces", "methods")}
        for run in range(options.runs):
            news = [estate.generate(-run * 10 - n - 1, words, 1, 300) for n in range(len(NEWS))]
            figures = _serve(mind, world, options.seed, run)
            figures |= _recognize(mind, world, options.seed, run) | _dream(mind, news, options.seed)
            for name, figure in figures.items():
                runs[name].append(figure)
        medians = {name: median(figures) for name, figures in runs.items()}
        return held | once | medians | {"The file, MB": mind.megabytes()}


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_DIR")
    parser.add_argument("--runs", type=positive, default=3, help="default: 3")
    parser.add_argument("--experiences", type=positive, default=100_000, help="default: 100000")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the taught minds for reuse")
    options = parser.parse_args()
    words = estate.words_in(options.data)
    small, large = (measure(options, words, size) for size in (SMALL, options.experiences))
    print_table(
        f"A small mind and a large one, medians of {options.runs} runs, seed {options.seed}",
        ["Measure", "Small", "Large", "Ratio"],
        [
            [name, *(f"{round(own, 2):g}" for own in (one, large[name], large[name] / one))]
            for name, one in small.items()
            if name in large
        ],
    )


if __name__ == "__main__":
    main()
