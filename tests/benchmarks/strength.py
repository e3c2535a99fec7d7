#!/usr/bin/env python3
"""How often the interval of `rate` holds, and what `tune` costs beyond its games."""

import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from measuring import HOST, Cost, Figure, at_least, at_most, run_benchmarks

OFF_THE_LADDER = ("greedy,nodes=24", "otrera,option.Level=9,nodes=150")
SEEDS = 20


def intervals() -> Iterator[Figure]:
    """A player's true rating is taken to be the mean over all seeds."""
    inside, errors = 0, []
    for player in OFF_THE_LADDER:
        results = []
        for seed in range(SEEDS):
            Cost.of(HOST, "rate", player, "--board", "8x8", "--seed", seed, "--json")
            results.append(json.loads(Path("output").read_text()))
        truth = statistics.mean(result["rating"] for result in results)
        inside += sum(abs(result["rating"] - truth) <= result["error"] for result in results)
        errors += [result["error"] for result in results]
    yield Figure(f"of {len(errors)} intervals, holding the truth", inside, limit=at_least(35))
    yield Figure("the largest error", max(errors), limit=at_most(110), target=at_most(100))


def tuning() -> Iterator[Figure]:
    """With a player that thinks for a tenth of a millisecond, and an option that changes little."""
    terms = ("--nodes", 100, "--games", 1000, "--seed", 1)
    player = "otrera,option.Level=9"
    tuned = Cost.of(HOST, "tune", player, "--param", "Hash=63:64", *terms)
    matched = Cost.of(HOST, "match", player, player, *terms)
    ratio = tuned.seconds / matched.seconds
    yield Figure("a tuning's time against a match's", ratio, at_most(1.2), at_most(1.1))


if __name__ == "__main__":
    sys.exit(run_benchmarks(__doc__, intervals, tuning))
