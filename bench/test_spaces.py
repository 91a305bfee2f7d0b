import unittest

from harness.clustering import nmi, purity


class Clustering(unittest.TestCase):
    def test_scores_of_perfect_useless_and_shattered_clusters(self) -> None:
        for clusters, expected in {"xxyy": (1, 1), "xyxy": (0.5, 0), "wxyz": (1, 2 / 3)}.items():
            self.assertAlmostEqual(purity(clusters, "aabb"), expected[0])
            self.assertAlmostEqual(nmi(clusters, "aabb"), expected[1])
