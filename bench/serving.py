"""A procedure's answer over HTTP, beside a hit in GPTCache."""

import time
from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from harness.backend import scripted_backend
from harness.cases import Case
from harness.chat import Chat
from harness.driver import Habitus, fresh_mind
from harness.load import press
from harness.options import common_options, positive
from harness.report import percentile, print_table
from harness.script import Script
from problems import maths
from problems.shapes import bare

TAUGHT = 200
WARM_UP = 200
CACHE_HITS = 300


def _chat(case: Case) -> Chat:
    return Chat(bare(case.input), case.output or "", case.kind)


def _answered(mind: Habitus, taught: Sequence[Case], seed: int, count: int) -> list[Chat]:
    """Problems that were not taught, and that a procedure answers. Few come twice."""
    known = {case.input for case in taught}
    drawn = (case for n in range(count // 150 + 1) for case in maths.unseen(seed + 1000 + n))
    with mind.copy() as other:
        replies = other.ask([case for case in drawn if case.input not in known])
    return [_chat(reply.case) for reply in replies if reply.without_model][:count]


def _cache_hits(taught: Sequence[Case], chats: Sequence[Chat]) -> list[float]:
    """In this process, so the cache pays for no HTTP. Whether a hit is right does not matter."""
    from harness.embedding_cache import EmbeddingCache

    cache, millis = EmbeddingCache(None), []
    for case in taught:
        cache[bare(case.input)] = case.output or ""
    for messages in list(dict.fromkeys(chat.messages for chat in chats))[:CACHE_HITS]:
        started = time.perf_counter()
        if cache.get(messages) is not None:
            millis.append(1000 * (time.perf_counter() - started))
    return millis


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("--runs", type=positive, default=5, help="default: 5")
    parser.add_argument("--requests", type=positive, default=10_000, help="default: 10000")
    parser.add_argument("--no-peer", action="store_true", help="leave out GPTCache")
    options = parser.parse_args()
    taught, runs = maths.taught(options.seed, TAUGHT), defaultdict(list)
    with fresh_mind(options.binary) as mind, scripted_backend(Script({}), 20) as backend:
        mind.teach(taught)
        chats = _answered(mind, taught, options.seed, options.requests)
        for _ in range(options.runs):
            with mind.copy() as other, other.serve(backend.url) as url:
                press(url, chats[:WARM_UP], 1)
                load = press(url, chats[WARM_UP:], 1)
            if load.with_model:
                raise SystemExit(f"{load.with_model} requests went to the backend")
            runs["habitus"].append((load.millis, load.rate))
            if not options.no_peer:
                hits = _cache_hits(taught, chats)
                runs["GPTCache, a hit"].append((hits, 1000 * len(hits) / sum(hits)))
    middles = {name: median(median(own) for own, _ in each) for name, each in runs.items()}
    print_table(
        f"Medians of {options.runs} runs of {len(chats) - WARM_UP} requests, seed {options.seed}",
        ["Answered by", "Median", "p99", "A second", "Median against the first row"],
        [
            [
                name,
                f"{middles[name]:.3f} ms",
                f"{median(percentile(own, 99) for own, _ in each):.2f} ms",
                f"{median(rate for _, rate in each):.0f}",
                f"{middles[name] / next(iter(middles.values())):.1f}",
            ]
            for name, each in runs.items()
        ],
    )


if __name__ == "__main__":
    main()
