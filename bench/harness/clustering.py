"""How well clusters follow the true kinds."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence


def majorities(clusters: Sequence[Hashable], kinds: Sequence[str]) -> dict[Hashable, str]:
    counts: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for cluster, kind in zip(clusters, kinds, strict=True):
        counts[cluster][kind] += 1
    return {cluster: own.most_common(1)[0][0] for cluster, own in counts.items()}


def purity(clusters: Sequence[Hashable], kinds: Sequence[str]) -> float:
    majority = majorities(clusters, kinds)
    return sum(majority[own] == kind for own, kind in zip(clusters, kinds, strict=True)) / len(
        kinds
    )


def _entropy(labels: Sequence[Hashable]) -> float:
    shares = (count / len(labels) for count in Counter(labels).values())
    return -sum(share * math.log(share) for share in shares)


def nmi(clusters: Sequence[Hashable], kinds: Sequence[str]) -> float:
    """Mutual information over the mean of the two entropies."""
    apart = _entropy(clusters) + _entropy(kinds)
    return 2 * (apart - _entropy(list(zip(clusters, kinds, strict=True)))) / apart
