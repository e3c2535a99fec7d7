#!/usr/bin/env python3
"""Estimates the nodes of a proof that White wins, from a sample. It needs the Python package."""

import argparse
import os
import random
import statistics

import amazons
from measuring import HOST

NODES_TO_CHOOSE = 100_000


def sample(start, replies, chooser, chance):
    """Returns a position after that many random replies, and how many such it stands for."""
    board, count = amazons.Board(start), 1
    for _ in range(replies):
        board.push(chooser.play(board, nodes=NODES_TO_CHOOSE).move)
        count *= len(board.legal_moves)
        board.push(chance.choice(board.legal_moves))
    return board, count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("--replies", type=int, default=3, help="Black's random moves in a sample")
    parser.add_argument("--samples", type=int, default=40)
    parser.add_argument("--nodes", type=int, default=20_000_000, help="At most, for a sample")
    arguments = parser.parse_args()
    os.environ["AMAZONS_HOST"] = str(HOST)
    chance, counts, costs, unproven = random.Random(1), [], [], 0
    with amazons.Engine("otrera") as chooser:
        for _ in range(arguments.samples):
            board, count = sample(arguments.board, arguments.replies, chooser, chance)
            with amazons.Engine("otrera,option.Solve=true") as solver:
                line = solver.analyse(board, nodes=arguments.nodes)[0]
            unproven += (line.score.mate or 0) <= 0
            counts.append(count)
            costs.append(line.nodes)
    total = statistics.fmean(count * cost for count, cost in zip(counts, costs, strict=True))
    print(f"{statistics.fmean(counts):.2g} positions, and {total:.2g} nodes in all.")
    print(f"A sample's median is {statistics.median(costs):.2g}; {unproven} were not proven won.")


if __name__ == "__main__":
    main()
