"""Scripted children play Practice through the server's core, and the figures of docs/learning.md come out.

python -m tests.proofs.practice 20      so many children of each kind
"""

import sys
from collections import defaultdict

from tests.support.children import Child
from tests.support.rig import Rig
from war_server.learning.topics import LEVELS, TOPICS

PLACED = 60
WEAK = [("product", *pair) for pair in ((6, 7), (7, 8), (3, 4), (8, 9), (11, 12))]
PARTLY = [
    {"share": 0.5},
    {"share": 0.5, "by_size": True},
    {"share": 0.3, "learns": 0.2, "forgets": 0.3},
]


def climbing(best, seed, **partly):
    rig, child, level = Rig(seed=seed), Child(best, seed=seed, **partly), LEVELS[best]
    child.practises(rig, PLACED, seconds=seed % 2 * 4)
    placed = rig.hall.world.learner(1).level - level in (0, bool(partly))
    child.practises(rig, 200, a_day=50, seconds=seed % 2 * 4)
    return {
        "placed": placed,
        "right": child.share_of(lambda _, right: right, PLACED),
        "next topic": child.share_of(lambda fact, _: LEVELS[fact[0]] == level + 1, PLACED),
        "best or next": child.share_of(lambda fact, _: LEVELS[fact[0]] - level in (0, 1), PLACED),
    }


def weak_products(chance, seed):
    child = Child("product", weak=WEAK, weak_chance=chance, seed=seed)
    child.practises(Rig(seed=seed), 400, topic="product")
    return {"weak facts": child.share_of(lambda fact, _: fact in WEAK, 150)}


if __name__ == "__main__":
    figures = defaultdict(list)
    for seed in range(int(sys.argv[1])):
        runs = [("nothing of the next", climbing(best, seed)) for best in TOPICS]
        runs += [
            ("partly known", climbing(best, seed, **kind)) for best in list(TOPICS)[:-1] for kind in PARTLY
        ]
        runs += [("five weak products", weak_products(chance, seed)) for chance in (0, 0.25, 0.5)]
        for kind, run in runs:
            for name, value in run.items():
                figures[kind, name].append(value)
    for (kind, name), values in sorted(figures.items()):
        print(
            f"{kind}, {name}: mean {sum(values) / len(values):.1%}, "
            f"{min(values):.0%} to {max(values):.0%}, of {len(values)}"
        )
