#!/usr/bin/env python3
"""Calibrates the ladder of `rate`, and writes the ratings into host/core/ratings/ladder.inc.

Each rung plays the next two, by nodes, so the machine need not be idle. The matches are kept in
FOLDER: a run that is stopped goes on, and a larger --games plays them on.
"""

import argparse
import itertools
import json
import math
import re
import subprocess
from pathlib import Path

from measuring import HERE, HOST

LADDER = HERE.parents[1] / "host/core/ratings/ladder.inc"
ROW = re.compile(r'\{"(.*?)", "(.*?)", \{-?\d+, -?\d+\}\},')
BOARDS = ("10x10", "8x8")
ANCHOR, ANCHOR_RATING = "greedy", 1000
LARGEST_STEP = 220


def wins_of(first, second, board, games, folder):
    out = folder / board / f"{first} {second}"
    words = ["resume", out]
    if not (out / "games.jsonl").exists():
        words = ["match", first, second, "--board", board, "--seed", "1", "--out", out]
    done = subprocess.run(
        [HOST, *words, "--games", str(games), "--json"], capture_output=True, text=True, check=True
    )
    players = json.loads(done.stdout)["players"]
    assert not any(player["forfeits"] for player in players), out
    return [player["wins"] for player in players]


def fit(count, results):
    """Bradley-Terry, by Zermelo's iteration. Half a win each keeps a clean sweep finite."""
    strengths = [1.0] * count
    for _ in range(50_000):
        wins, expected = [0.0] * count, [0.0] * count
        for pair, score in results.items():
            for rung, won in zip(pair, score, strict=True):
                wins[rung] += won + 0.5
                expected[rung] += (sum(score) + 1) / sum(strengths[one] for one in pair)
        strengths = [won / share for won, share in zip(wins, expected, strict=True)]
    return [400 * math.log10(strength) for strength in strengths]


def is_slow(player):
    searches_far = "otrera" in player and not re.search(r"Level=[1-8]", player)
    return searches_far and int(player.rpartition("nodes=")[2]) > 5000


def calibrate(rungs, board, games, folder):
    results = {}
    for low in range(len(rungs)):
        for high in range(low + 1, min(low + 3, len(rungs))):
            # The strong rungs are slow, and a rung two steps up tells less.
            share = (0.2 if is_slow(rungs[high][1]) else 1) / (high - low)
            count = 2 * math.ceil(games * share / 2)
            results[low, high] = wins_of(rungs[low][1], rungs[high][1], board, count, folder)
            print(board, rungs[low][0], "-", rungs[high][0], results[low, high], flush=True)
    ratings = fit(len(rungs), results)
    anchor = ratings[[rung[0] for rung in rungs].index(ANCHOR)]
    return [round(rating - anchor + ANCHOR_RATING) for rating in ratings]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=400, help="of each pair of neighbours")
    arguments = parser.parse_args()
    lines = LADDER.read_text().splitlines(keepends=True)
    rows = {i: found for i, line in enumerate(lines) if (found := ROW.match(line))}
    rungs = [found.groups() for found in rows.values()]
    ratings = [calibrate(rungs, board, arguments.games, arguments.folder) for board in BOARDS]
    for i, (name, player), large, small in zip(rows, rungs, *ratings, strict=True):
        lines[i] = f'{{"{name}", "{player}", {{{large}, {small}}}}},\n'
    LADDER.write_text("".join(lines))
    for board, column in zip(BOARDS, map(sorted, ratings), strict=True):
        step = max(high - low for low, high in itertools.pairwise(column))
        print(f"{board}: the largest step is {step}", "" if step <= LARGEST_STEP else "(too large)")


if __name__ == "__main__":
    main()
