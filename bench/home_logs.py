"""Two real models in Home Assistant: their agreement with themselves, and what habitus saves."""

from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path

from harness.cases import seeded
from harness.chat import Json
from harness.driver import fresh_mind
from harness.exchanges import answer_text, call_keys, parsed_calls
from harness.logs import SUFFIX, Logged, read_log
from harness.options import common_options, fraction, positive
from harness.playing import SAVING_HEADER, Turn, play, scores
from harness.report import print_table, share
from house.effects import Effect, effect
from replay import in_order

LOGS = ("home-gemini", "home-qwen")


def command(request: Json) -> Hashable:
    """The same words in the same home, in whatever order it lists its devices."""
    system, *turns = (message["content"] for message in request["messages"])
    return *sorted(system.splitlines()), *turns


def exact(request: Json) -> Hashable:
    return tuple(message["content"] for message in request["messages"])


def by_text(row: Logged) -> Hashable:
    functions = (call["function"] for call in row.reply.get("tool_calls") or [])
    return row.reply.get("content") or "", *((f["name"], f["arguments"]) for f in functions)


def by_call(row: Logged) -> Hashable:
    return tuple(call_keys(parsed_calls(row.reply)))


def by_effect(row: Logged) -> Effect:
    return effect(parsed_calls(row.reply), row.request)


def grouped(log: Iterable[Logged], key: Callable[[Json], Hashable]) -> dict[Hashable, list[Logged]]:
    groups = defaultdict(list)
    for row in log:
        groups[key(row.request)].append(row)
    return groups


def agreement(log: Sequence[Logged], key: Callable[[Json], Hashable]) -> list[object]:
    pairs = [pair for group in grouped(log, key).values() for pair in combinations(group, 2)]
    same = (sum(view(a) == view(b) for a, b in pairs) for view in (by_text, by_call, by_effect))
    return [len(pairs), *(share(count, len(pairs)) for count in same)]


def is_usual(message: Json, replies: Sequence[Logged]) -> bool:
    """Whether no effect is commoner among the model's replies to that command."""
    counts = Counter(map(by_effect, replies))
    return counts[effect(parsed_calls(message), replies[0].request)] == max(counts.values())


def _saving(name: str, log: Sequence[Logged], order: int, options: Namespace) -> list[object]:
    rows, groups = in_order(log, order, options.seed), grouped(log, command)
    peers = [groups[command(row.request)] for row in rows]
    rng = seeded(options.seed, name, str(order))
    turns = [
        Turn(row.request, row.reply, partial(rng.choice, [one.reply for one in group]))
        for row, group in zip(rows, peers, strict=True)
    ]
    with fresh_mind(options.binary, options.max_error) as mind:
        played, _ = play(mind, turns)
    unusual = [at for at in played.local if not is_usual(played.outcomes[at].message, peers[at])]
    if options.verbose and unusual:
        listed = (
            [
                rows[at].request["messages"][-1]["content"],
                Counter(answer_text(one.reply) for one in peers[at]).most_common(1)[0][0],
                played.outcomes[at].answer,
            ]
            for at in unusual
        )
        print_table(f"{name}, {order}: unusual", ["Request", "Commonest", "Answer"], listed)
    return [name, order, *scores(played, len(unusual))]


def main() -> None:
    parser = common_options(__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA_DIR", help=f"holds traffic/NAME{SUFFIX}")
    add("--logs", nargs="+", choices=LOGS, default=LOGS, help="default: both")
    add("--orders", type=positive, default=1, metavar="N", help="the log, then N - 1 shuffles")
    add("--max-error", type=fraction, help="default: habitus's own")
    options = parser.parse_args()
    files = {name: options.data / "traffic" / f"{name}{SUFFIX}" for name in options.logs}
    if not all(file.is_file() for file in files.values()):
        raise SystemExit(f"{options.data / 'traffic'} lacks the logs")
    logs = {name: read_log(file) for name, file in files.items()}
    keys = {"One command": command, "Identical messages": exact}
    print_table(
        "The model's agreement with itself",
        ["Log", "Replies to", "Pairs", "By text", "By call", "By effect"],
        (
            [name, to, *agreement(log, key)]
            for name, log in logs.items()
            for to, key in keys.items()
        ),
    )
    orders = range(1, options.orders + 1)
    rows = [_saving(name, log, order, options) for name, log in logs.items() for order in orders]
    print_table("Through habitus", ["Log", "Order", *SAVING_HEADER, "Unusual effect"], rows)


if __name__ == "__main__":
    main()
