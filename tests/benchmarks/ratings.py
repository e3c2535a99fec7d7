#!/usr/bin/env python3
"""Calibrates Otrera's Rating option, and writes plugins/otrera/search/ratings.inc.

`rate` measures Otrera at each row's own rating, and the row moves by the difference. Then build
again. The games go by nodes, so the machine need not be idle. With --check, it only measures.
"""

import argparse
import itertools
import json
import re
import subprocess
import sys
import tempfile

from measuring import HERE, HOST

TABLE = HERE.parents[1] / "plugins/otrera/search/ratings.inc"
ROW = re.compile(r"\{(.*), \{(-?\d+), (-?\d+)\}\},")
BOARDS = ("10x10", "8x8")
LOWEST, HIGHEST = 200, 2800


def miss_at(rating: int, board: str, flags: list[str]) -> int:
    """How much stronger it plays than it is asked to."""
    words = ["rate", f"otrera,option.Rating={rating}", "--nodes", "1000000", "--board", board]
    with tempfile.TemporaryDirectory() as folder:
        command = [HOST, *words, *flags, "--out", folder, "--json"]
        result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    print(f"{board}: {rating} plays at {result['rating']} +/- {result['error']}", flush=True)
    return round(result["rating"]) - rating


def calibrate(column: list[int], board: str, flags: list[str]) -> list[int]:
    asked = [min(max(rating, LOWEST), HIGHEST) for rating in column]
    misses = {rating: miss_at(rating, board, flags) for rating in sorted(set(asked))}
    column = [rating + misses[near] for rating, near in zip(column, asked, strict=True)]
    if any(low >= high for low, high in itertools.pairwise(column)):
        sys.exit(f"The rows do not rise on {board}: {column}. Play more games, or take a row out.")
    return column


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", type=int, nargs="+", metavar="RATING")
    parser.add_argument("--games", default="1000", help="for each rating and board")
    parser.add_argument("--seed", default="1")
    arguments, flags = parser.parse_known_args()  # The others go to `rate`.
    flags += ["--games", arguments.games, "--seed", arguments.seed]
    if arguments.check:
        for rating, board in itertools.product(arguments.check, BOARDS):
            miss_at(rating, board, flags)
        return
    lines = TABLE.read_text().splitlines(keepends=True)
    rows = {i: found for i, line in enumerate(lines) if (found := ROW.match(line))}
    columns = [
        calibrate([int(row[2 + i]) for row in rows.values()], board, flags)
        for i, board in enumerate(BOARDS)
    ]
    for (i, row), large, small in zip(rows.items(), *columns, strict=True):
        lines[i] = f"{{{row[1]}, {{{large}, {small}}}}},\n"
    TABLE.write_text("".join(lines))


if __name__ == "__main__":
    main()
