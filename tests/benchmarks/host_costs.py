#!/usr/bin/env python3
"""Measures the host's time and memory, and fails on a regression.

Ratios and sizes have tight limits. A time depends on the machine, so its limit is about twice the
figure in docs/performance.md.
"""

import json
import random
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from click_latency import crowded_board
from measuring import HERE, HOST, Cost, Figure, Range, at_least, at_most, run_benchmarks

FLOOD = """
while read -r word _; do
  case $word in uci) echo uciok ;; isready) echo readyok ;; go) {} ;; esac
done
"""


def games_played() -> list[dict[str, list[int]]]:
    return list(json.loads(Path("output").read_text())["games"])


def random_match(games: int, *flags: object, one_core: bool = False) -> Cost:
    return Cost.of(HOST, "match", "random", "random", "--games", games, *flags, one_core=one_core)


def move() -> Iterator[Figure]:
    subprocess.run(["cc", "-O2", HERE / "pipe_round_trip.c", "-o", "pipes"], check=True)
    trips, moves = [], []
    for _ in range(5):
        trips.append(Cost.of("./pipes", 200_000, one_core=True).cpu_seconds / 200_000)
        cost = random_match(4000, "--concurrency", 1, "--json", one_core=True)
        moves.append(cost.cpu_seconds / sum(len(game["moves"]) for game in games_played()))
    yield Figure("a raw pipe round trip, µs", 1e6 * statistics.median(trips))
    yield Figure("a refereed, recorded move, µs", 1e6 * statistics.median(moves))
    ratios = [move / trip for move, trip in zip(moves, trips, strict=True)]
    yield Figure(
        "a move in round trips", statistics.median(ratios), limit=at_most(3), target=at_most(2.5)
    )


def guards() -> Iterator[Figure]:
    """What the CPU clock and the sandbox add. Starting the players is left out of a move's cost."""
    starts = {}
    for name, flags in {
        "the default flags": (),
        "--clock cpu": ("--clock", "cpu"),
        "--sandbox": ("--sandbox", "--memory", 256),
    }.items():
        flags = (*flags, "--concurrency", 1, "--json")
        start = statistics.median(random_match(1, *flags).seconds for _ in range(5))
        starts[name], moves = start, []
        for _ in range(3):
            seconds = random_match(1000, *flags, one_core=True).seconds - start
            moves.append(seconds / sum(len(game["moves"]) for game in games_played()))
        yield Figure(f"a move with {name}, µs", 1e6 * statistics.median(moves), limit=at_most(200))
        yield Figure(f"a match of one game with {name}, ms", 1e3 * start)
    ratio = starts["--sandbox"] / starts["the default flags"]
    yield Figure("a sandboxed match of one game, times as long", ratio, target=at_most(2))


def perft() -> Iterator[Figure]:
    """The target is a fifth of Fairy-Stockfish's 118 s, which was measured on another machine."""
    seconds = Cost.of(HOST, "perft", 3).cpu_seconds
    yield Figure("perft 3, s of CPU time", seconds, limit=at_most(34), target=at_most(118 / 5))


def flood() -> Iterator[Figure]:
    floods = {"stdout": "yes info string x", "stderr": "yes >&2", "one line": "cat /dev/zero"}
    for name, command in floods.items():
        Path("flood.sh").write_text(FLOOD.format(command))
        cost = Cost.of(HOST, "match", "uci:sh flood.sh", "random", "--movetime", 2000, "--games", 2)
        yield Figure(
            f"memory in a flood of {name}, MiB",
            cost.peak_mib,
            limit=at_most(30),
            target=at_most(50),
        )


def scale() -> Iterator[Figure]:
    few, many = (random_match(games, "--concurrency", 1, "--json") for games in (20_000, 200_000))
    yield Figure("20,000 games, s", few.seconds)
    yield Figure(
        "200,000 games, times as long",
        many.seconds / few.seconds,
        limit=at_most(13),
        target=at_most(12),
    )
    yield Figure(
        "memory for 200,000 games, MiB", many.peak_mib, limit=at_most(50), target=at_most(50)
    )
    growth = (many.peak_mib - few.peak_mib) * 2**20 / 180_000
    yield Figure(
        "memory for each further game, bytes", growth, limit=Range(-100, 100), target=at_most(100)
    )


def convert() -> Iterator[Figure]:
    """Whole games on 10x10, with a time for each move. Each format is read and written.

    `convert` uses one thread, so the limit is twice the 10 s that two took, with room for noise.
    """
    random_match(1000, "--out", "run")
    header, *games = Path("run/games.jsonl").read_text().splitlines(keepends=True)
    with open("journal", "w") as journal:
        journal.writelines([header, *games * 100])
    for source, target in (("journal", "pgn"), ("pgn", "sgf"), ("sgf", "json"), ("json", "pgn")):
        cost = Cost.of(HOST, "convert", source, "--to", target)
        Path("output").rename(target)
        yield Figure(
            f"100,000 games from {source} to {target}, s",
            cost.seconds,
            limit=at_most(25),
            target=at_most(10),
        )
        yield Figure("memory for that, MiB", cost.peak_mib, limit=at_most(100), target=at_most(100))


def cores() -> Iterator[Figure]:
    words = (HOST, "match", "mcts", "greedy", "--nodes", 5000, "--games", 100, "--seed", 1)
    one, two = (Cost.of(*words, "--concurrency", count).seconds for count in (1, 2))
    yield Figure("two cores against one", one / two, limit=at_least(1.6), target=at_least(1.8))


def ratings() -> Iterator[Figure]:
    for count, most_seconds in ((600, 2.5), (2000, 5)):
        players = [f"random,in-process=true,name=p{number}" for number in range(count)]
        Cost.of(HOST, "tournament", *players, "--format", "swiss", "--nodes", 1, "--out", count)
        seconds = Cost.of(HOST, "report", count).seconds
        yield Figure(
            f"the report of {count} players, s", seconds, at_most(most_seconds), at_most(2)
        )


def ladder() -> Iterator[Figure]:
    for stronger, weaker in (("greedy", "random"), ("mcts", "greedy")):
        Cost.of(HOST, "match", stronger, weaker, "--movetime", 30, "--games", 100, "--json")
        wins = json.loads(Path("output").read_text())["players"][0]["wins"]
        yield Figure(
            f"{stronger} against {weaker}, wins in 100",
            wins,
            limit=at_least(90),
            target=at_least(80),
        )
    board = crowded_board(random.Random(1))
    Cost.of(
        HOST, "match", "mcts", "greedy", "--movetime", 30, "--games", 1, "--board", board, "--json"
    )
    slowest = max(filter(None, games_played()[0]["times_ms"]))
    in_time = at_most(30 + 200)  # A slower move would overstep the default margin, and forfeit.
    yield Figure("slowest move on 52x52 at 30 ms, ms", slowest, limit=in_time, target=in_time)


if __name__ == "__main__":
    sys.exit(
        run_benchmarks(__doc__, move, guards, perft, flood, scale, convert, cores, ratings, ladder)
    )
