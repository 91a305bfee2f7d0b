"""Spaces from unlabelled requests: recognition, purity beside k-means, and pruning."""

import json
from argparse import Namespace
from collections.abc import Hashable, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen

from harness.cases import Case, seeded, shuffled
from harness.clustering import majorities, nmi, purity
from harness.driver import Habitus, fresh_mind
from harness.options import common_options, positive
from harness.report import print_table, share
from harness.scoring import tally
from problems import intents, maths

EACH = 20
TOPICS = 10
PRUNED = 150
# One question with two names, in wordings that differ by a word.
KIN = {"gcd": "lcm", "lcm": "gcd"}


def _hear(mind: Habitus, cases: Sequence[Case]) -> float:
    """The requests come with no answer and no kind. Returns the seconds of the dream after them."""
    mind.ask(cases)
    return mind.dream("deep")


def _homes(mind: Habitus, cases: Sequence[Case]) -> list[str | None]:
    found = mind.find_spaces(cases)
    return [near[0]["id"] if near and near[0]["belongs"] else None for near in found]


def _mixed(options: Namespace, seed: int) -> list[object]:
    train, val = map(intents.in_scope, intents.split(options.data, "clinc150", seed))
    topics = seeded(seed, "topics").sample(sorted({case.kind for case in train}), TOPICS)
    everyday = intents.few_of_each([case for case in train if case.kind in topics], EACH, seed)
    heard = shuffled([*maths.taught(seed, EACH * len(maths.KINDS)), *everyday], seeded(seed, "mix"))
    unseen = [*maths.unseen(seed), *(case for case in val if case.kind in topics)]
    with fresh_mind(options.binary) as mind:
        _hear(mind, heard)
        majority = majorities(_homes(mind, heard), [case.kind for case in heard])
        homes, spaces = _homes(mind, unseen), mind.status()["spaces"]
    found = [
        (case, majority.get(home) if home else None)
        for case, home in zip(unseen, homes, strict=True)
    ]
    own = sum(kind == case.kind for case, kind in found)
    missed = [(c, kind) for c, kind in found if kind not in (c.kind, KIN.get(c.kind, c.kind))]
    if options.verbose:
        rows = ([case.input, case.kind, kind] for case, kind in missed)
        print_table(f"Seed {seed}: missed", ["Request", "Kind", "Its space's majority"], rows)
    with_kin = share(len(unseen) - len(missed), len(unseen))
    return [seed, spaces, len(unseen), with_kin, share(own, len(unseen)), homes.count(None)]


def _vectors(mind: Habitus, cases: Sequence[Case]) -> list[list[float]]:
    vectors = []
    with mind.server(None) as server:
        for start in range(0, len(cases), 500):
            texts = [case.input for case in cases[start : start + 500]]
            body = json.dumps({"model": mind.status()["embedder"], "input": texts}).encode()
            with urlopen(f"{server.url}/v1/embeddings", body) as reply:
                vectors += [row["embedding"] for row in json.load(reply)["data"]]
    return vectors


def _beside_k_means(options: Namespace) -> None:
    train, val = map(intents.in_scope, intents.split(options.data, "clinc150", options.seed))
    heard = [replace(case, output=None) for case in intents.few_of_each(train, EACH, options.seed)]
    kinds = [case.kind for case in val]
    with fresh_mind(options.binary) as mind:
        seconds, spaces = _hear(mind, heard), mind.status()["spaces"]
        homes = _homes(mind, val)
        # Those that no space holds count as one cluster.
        results: dict[str, Sequence[Hashable]] = {f"habitus, {spaces} spaces": homes}
        if find_spec("sklearn"):
            fitted, asked = _vectors(mind, heard), _vectors(mind, val)
            for count in (len(set(kinds)), spaces):
                peer = import_module("sklearn.cluster").KMeans(count, n_init=3, random_state=0)
                results[f"k-means, k = {count}"] = peer.fit(fitted).predict(asked).tolist()
    print_table(
        f"clinc150: {len(heard)} heard, a dream of {seconds:.1f} s, {len(val)} others scored, "
        f"of which no space holds {homes.count(None)}",
        ["Clusters", "Purity", "NMI"],
        ([n, f"{purity(own, kinds):.1%}", f"{nmi(own, kinds):.3f}"] for n, own in results.items()),
    )


def _pruned(options: Namespace, seed: int) -> list[object]:
    def standing(mind: Habitus) -> list[object]:
        with mind.copy() as copy:
            score = tally(copy.ask(maths.unseen(seed)))
        return [mind.status()["in_play"], share(score.right, score.asked), score.wrong]

    with fresh_mind(options.binary) as mind:
        mind.teach(maths.taught(seed, PRUNED))
        before, seconds = standing(mind), mind.dream("deep")
        return [seed, *before, f"{seconds:.1f}", *standing(mind)]


def main() -> None:
    parser = common_options(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_DIR")
    parser.add_argument("--seeds", type=positive, default=3, help="default: 3")
    parts = ("mixed", "pruning", "clinc150")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.seeds)
    if "mixed" in options.only:
        header = ["Seed", "Spaces", "Unseen", "Own kind or kin", "Own kind", "In no space"]
        print_table("Maths and everyday topics", header, [_mixed(options, own) for own in seeds])
    if "pruning" in options.only:
        state = ["In play", "Right", "Wrong"]
        print_table(
            f"{PRUNED} maths problems, before and after a deep dream",
            ["Seed", *state, "Dream's seconds", *state],
            [_pruned(options, own) for own in seeds],
        )
    if "clinc150" in options.only:
        _beside_k_means(options)


if __name__ == "__main__":
    main()
