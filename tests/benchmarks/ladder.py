#!/usr/bin/env python3
"""Calibrates the ladder of `rate`, and writes the ratings into host/core/ratings/ladder.inc.

Each rung plays the next two, by nodes, so the machine need not be idle. The matches are kept in
FOLDER: a run that is stopped goes on, and a larger --games plays them on. When only Otrera's
level 10 has changed, --above "level 9" leaves the ratings up to that rung as they are.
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
ROW = re.compile(r'\{"(.*?)", "(.*?)", \{(.*?)\}\},')
BOARDS = ("10x10", "8x8", "6x6")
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


def calibrate(rungs, board, arguments):
    """Returns the ratings of the rungs, which are in their order of strength."""
    results = {}
    for low in range(len(rungs)):
        for high in range(low + 1, min(low + 3, len(rungs))):
            # The strong rungs are slow, and a rung two steps up tells less.
            players = rungs[low]["player"], rungs[high]["player"]
            share = (0.2 if any(map(is_slow, players)) else 1) / (high - low)
            count = 2 * math.ceil(arguments.games * share / 2)
            results[low, high] = wins_of(*players, board, count, arguments.folder)
            print(board, *players, results[low, high], flush=True)
    ratings = fit(len(rungs), results)
    anchor = [rung["name"] for rung in rungs].index(arguments.above or ANCHOR)
    anchor_rating = rungs[anchor][board] if arguments.above else ANCHOR_RATING
    return [round(rating - ratings[anchor] + anchor_rating) for rating in ratings]


def rung_in(row):
    ratings = zip(BOARDS, map(int, row[3].split(",")), strict=True)
    return {"name": row[1], "player": row[2], **dict(ratings)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=400, help="of each pair of neighbours")
    parser.add_argument("--boards", nargs="+", choices=BOARDS, default=BOARDS)
    parser.add_argument("--above", metavar="RUNG")
    arguments = parser.parse_args()
    lines = LADDER.read_text().splitlines(keepends=True)
    rows = {i: rung_in(found) for i, line in enumerate(lines) if (found := ROW.match(line))}
    rungs = list(rows.values())
    names = [rung["name"] for rung in rungs]
    measured = rungs[names.index(arguments.above) :] if arguments.above else rungs
    for board in arguments.boards:
        for rung, rating in zip(measured, calibrate(measured, board, arguments), strict=True):
            rung[board] = rating
        column = sorted(rung[board] for rung in rungs)
        step = max(high - low for low, high in itertools.pairwise(column))
        print(f"{board}: the largest step is {step}", "" if step <= LARGEST_STEP else "(too large)")
    for i, rung in rows.items():
        ratings = ", ".join(str(rung[board]) for board in BOARDS)
        lines[i] = f'{{"{rung["name"]}", "{rung["player"]}", {{{ratings}}}}},\n'
    LADDER.write_text("".join(lines))


if __name__ == "__main__":
    main()
