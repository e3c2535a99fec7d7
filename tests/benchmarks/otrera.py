#!/usr/bin/env python3
"""Measures Otrera's solver, memory, strength and threads, and fails on a regression.

The solver's targets are in seconds, but its limits are in nodes, which do not depend on the
machine's speed.
"""

import json
import math
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from measuring import HOST, Cost, Figure, Range, at_least, at_most, run_benchmarks

NODE_BUDGET = 2_000_000  # About a second of the solver's time.

SMALL_BOARDS = {  # The start, its winner, the target in seconds, and the limit in million nodes.
    "4x4": ("1qq1/q2q/Q2Q/1QQ1 w", "black", 1, 0.05),
    "5x4": ("1q1q1/q3q/Q3Q/1Q1Q1 w", "white", 2, 0.05),
    "4x6": ("1qq1/q2q/4/4/Q2Q/1QQ1 w", "white", 20, 2),
    "5x5": ("1q1q1/q3q/5/Q3Q/1Q1Q1 w", "white", 30, 5),
}
LARGE_BOARDS = {
    "6x4": ("1q2q1/q4q/Q4Q/1Q2Q1 w", "black", 10.5, 120),
    "6x4 on its side": ("1Qq1/Q2q/4/4/Q2q/1Qq1 w", "black", 10.5, 120),
    "5x6": ("1q1q1/q3q/5/5/Q3Q/1Q1Q1 w", "white", 20.5, 150),
    "5x6 on its side": ("1Q2q1/Q4q/6/Q4q/1Q2q1 w", "white", 20.5, 150),
}
PROVEN_BOARDS = {
    "4x4": ("1qq1/q2q/Q2Q/1QQ1 w", "black"),
    "5x4": ("1q1q1/q3q/Q3Q/1Q1Q1 w", "white"),
    "4x5": ("1qq1/q2q/4/Q2Q/1QQ1 w", "black"),
    "4x6": ("1qq1/q2q/4/4/Q2Q/1QQ1 w", "white"),
    "5x5": ("1q1q1/q3q/5/Q3Q/1Q1Q1 w", "white"),
    "6x4": ("1q2q1/q4q/Q4Q/1Q2Q1 w", "black"),
    "4x7": ("1qq1/q2q/4/4/4/Q2Q/1QQ1 w", "white"),
    "5x6": ("1q1q1/q3q/5/5/Q3Q/1Q1Q1 w", "white"),
}
ODD_BOARDS = {
    "7x10, 6 a side": "1qqqqqq/7/7/7/7/7/7/7/7/QQQQQQ1 w",
    "9x8, 9 a side": "qqqqqqqqq/9/9/9/9/9/9/QQQQQQQQQ w",
    "12x12": "3q4q3/12/12/q10q/12/12/12/12/Q10Q/12/12/3Q4Q3 w",
}


def output() -> Any:
    return json.loads(Path("output").read_text())


def solve(board: str, seconds: int) -> tuple[str | None, float]:
    cost = Cost.of(HOST, "solve", "--board", board, "--movetime", 1000 * seconds, "--json")
    return output()["winner"], cost.seconds


def starts(boards: Mapping[str, tuple[str, str, float, float]]) -> Iterator[Figure]:
    for name, (start, winner, target, limit) in boards.items():
        found, seconds = solve(start, round(5 * target))
        assert found in (winner, None)
        yield Figure(f"solving {name}, s", seconds, target=at_most(target))
        nodes = nodes_to_solve(start, round(2e6 * limit))
        yield Figure(f"solving {name}, million nodes", nodes / 1e6, limit=at_most(limit))


def small_boards() -> Iterator[Figure]:
    return starts(SMALL_BOARDS)


def large_boards() -> Iterator[Figure]:
    """A worse order of moves may show only in proofs of this size."""
    return starts(LARGE_BOARDS)


def proofs() -> Iterator[Figure]:
    """Solving, writing and checking, through a pipe."""
    script = '"$0" solve --board "$1" --proof - 2>answer | "$0" verify - --json'
    for name, (start, winner) in PROVEN_BOARDS.items():
        cost = Cost.of("sh", "-c", script, HOST, start)
        assert output() == {"fen": start, "winner": winner}
        answer = Path("answer").read_text().splitlines()[-1]
        yield Figure(f"{name}, s: {answer}", cost.seconds, limit=at_most(90), target=at_most(300))


def start_engine(player: str, commands: str) -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    engine = subprocess.Popen([HOST, "engine", player], stdin=pipe, stdout=pipe, text=True)
    print(commands, file=engine.stdin, flush=True)
    return engine


def winner_of(position: str, seconds: int) -> tuple[str | None, float]:
    Path("position").write_text(position)
    return solve("position", seconds)


def ask(player: str, position: str, limit: str) -> list[str]:
    """Returns the engine's lines, up to and including its `bestmove`."""
    fen_and_moves = position.replace(" w ", " w moves ", 1)
    lines = []
    with start_engine(player, f"position fen {fen_and_moves}\ngo {limit}") as engine:
        for line in engine.stdout:
            lines.append(line)
            if line.startswith("bestmove"):
                return lines
    raise RuntimeError(f"{player} gave no move for {position}")


def move_in_a_second(position: str) -> str:
    return ask("otrera", position, "movetime 1000")[-1].split()[1]


def nodes_to_solve(position: str, budget: int) -> float:
    """Infinite if the budget of nodes is not enough."""
    lines = ask("otrera,option.Solve=true,option.Hash=1024", position, f"nodes {budget}")
    proof = re.search(r"score mate .*?nodes (\d+)", "".join(lines))
    return int(proof[1]) if proof else math.inf


def solved_within_budget(positions: list[str]) -> int:
    return sum(nodes_to_solve(position, NODE_BUDGET) < math.inf for position in positions)


def scatter(pieces: str, width: int, count: int) -> list[str]:
    rng, positions = random.Random(2), []
    for _ in range(count):
        cells = rng.sample(pieces + "." * 16, len(pieces) + 16)
        ranks = "/".join("".join(cells[at : at + width]) for at in range(0, len(cells), width))
        positions.append(re.sub(r"\.+", lambda run: str(len(run[0])), ranks) + " w")
    return positions


def open_endings() -> Iterator[Figure]:
    """Sixteen empty squares and no arrow, which is far harder than what games come to."""
    for name, pieces, width, limit in (("5x4", "QQqq", 5, 5), ("6x6", "Qq" * 10, 6, 1)):
        positions = scatter(pieces, width, 10)
        quick = sum(winner_of(at, 1)[0] is not None for at in positions)
        what = f"of 10 open {name} positions, solved in"
        yield Figure(f"{what} 1 s", quick, target=at_least(9))
        yield Figure(
            f"{what} {NODE_BUDGET:,} nodes", solved_within_budget(positions), limit=at_least(limit)
        )


def endings() -> Iterator[Figure]:
    """Sixteen empty squares: left by real games, or scattered over a small board."""
    Cost.of(HOST, "match", "otrera", "otrera", "--board", "6x6", "--nodes", 1000, "--games", 100,
            "--seed", 2, "--json")  # fmt: skip
    played = {" ".join([game["start"], *game["moves"][:12]]) for game in output()["games"]}
    scattered = scatter("QQQQqqqq" + "*" * 12, 6, 50)
    results = {position: winner_of(position, 60) for position in [*played, *scattered]}
    times = [seconds for _, seconds in results.values()]
    quick = sum(seconds <= 1 for seconds in times)
    yield Figure(f"of {len(times)} endings, solved in 1 s", quick, target=at_least(len(times)))
    yield Figure(
        f"of {len(times)} endings, solved in {NODE_BUDGET:,} nodes",
        solved_within_budget(list(results)),
        limit=at_least(len(times) - 6),
    )
    yield Figure("the slowest, s", max(times))
    won = [position for position, (winner, _) in results.items() if winner == "white"]
    kept = sum(winner_of(f"{at} {move_in_a_second(at)}", 60)[0] == "white" for at in won)
    yield Figure(
        f"of {len(won)} that are won, kept with a 1 s move",
        kept,
        limit=at_least(len(won) - 2),
        target=at_least(len(won)),
    )


def peak_mib(pid: int) -> float:
    """The sum over a process and its descendants, since the plugin may run in a child."""
    kib, children = 0, []
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError, KeyError):  # The process has ended.
            fields = dict(
                line.split(":", 1) for line in path.read_text(errors="replace").splitlines()
            )
            if int(fields["Pid"]) == pid:
                kib = int(fields["VmHWM"].split()[0])
            elif int(fields["PPid"]) == pid:
                children.append(int(fields["Pid"]))
    return kib / 1024 + sum(map(peak_mib, children))


def memory() -> Iterator[Figure]:
    """A tree of this size is full within seconds."""
    peaks = []
    for command, seconds in (("go nodes 1", 1), ("go infinite", 30)):
        with start_engine("otrera,option.Hash=8,option.Threads=2", command) as engine:
            time.sleep(seconds)
            peaks.append(peak_mib(engine.pid))
            engine.communicate("quit\n")
    yield Figure("MiB before a search", peaks[0])
    # With no growth at all, this would have measured a process that does not hold the tree.
    growth = peaks[1] - peaks[0]
    yield Figure("MiB more after 30 s with Hash=8", growth, limit=Range(1, 8), target=at_most(8))


def start_up() -> Iterator[Figure]:
    """From starting the process to its first move."""
    times = []
    for _ in range(21):
        began = time.perf_counter()
        ask("otrera", ODD_BOARDS["12x12"], "nodes 1")
        times.append(1000 * (time.perf_counter() - began))
    yield Figure("median ms", statistics.median(times), limit=at_most(50), target=at_most(50))


def levels() -> Iterator[Figure]:
    for level in range(2, 10):
        players = [f"otrera,option.Level={number}" for number in (level, level - 1)]
        Cost.of(HOST, "match", *players, "--board", "8x8", "--nodes", 200_000, "--games", 40,
                "--seed", 1, "--adjudicate", "--json")  # fmt: skip
        wins = output()["players"][0]["wins"]
        yield Figure(
            f"wins in 40 of level {level} against {level - 1}",
            wins,
            limit=at_least(21),
            target=at_least(21),
        )


def threads() -> Iterator[Figure]:
    """The fastest of ten runs each, since one run can be a third slower than the next."""
    speeds = {1: 0, 2: 0}
    for count in [*speeds] * 10:
        Cost.of(HOST, "bench", f"otrera,option.Threads={count}", "--nodes", 300_000)
        speeds[count] = max(speeds[count], int(Path("output").read_text().split()[2]))
    yield Figure("nodes a second, one thread", speeds[1])
    yield Figure(
        "two threads against one", speeds[2] / speeds[1], limit=at_least(1.5), target=at_least(1.7)
    )


def odd_boards() -> Iterator[Figure]:
    for name, start in ODD_BOARDS.items():
        Cost.of(HOST, "match", "otrera", "mcts", "--board", start, "--movetime", 10, "--games", 40,
                "--json")  # fmt: skip
        wins = output()["players"][0]["wins"]
        yield Figure(
            f"wins in 40 against mcts on {name}", wins, limit=at_least(28), target=at_least(21)
        )


def clock() -> Iterator[Figure]:
    """With more games than cores, which is harder on the clock."""
    Cost.of(HOST, "match", "otrera", "otrera", "--tc", "1+0.01", "--games", 1000,
            "--concurrency", 16, "--json")  # fmt: skip
    faults = sum(player["forfeits"] for player in output()["players"])
    yield Figure("forfeits in 1,000 games at 1+0.01", faults, limit=at_most(0), target=at_most(0))


if __name__ == "__main__":
    solving = (small_boards, large_boards, proofs, endings, open_endings)
    playing = (memory, start_up, levels, threads, odd_boards, clock)
    sys.exit(run_benchmarks(__doc__, *solving, *playing))
