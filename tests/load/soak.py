#!/usr/bin/env python3
"""Plays a long tournament among bots that crash, hang and flood at random.

It fails if a game is lost or doubled, if an honest bot is blamed, or if the host's descriptors,
threads, processes, temporary files or memory grow.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import permutations
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HOST = Path(os.environ.get("AMAZONS_HOST", ROOT / "build/bin/amazons-host"))
TABLES = 6
HONEST = "random"
ENTRIES = {
    HONEST: HONEST,
    "file": "legacy:bot/unruly,timeout=50",
    **{f"engine{i}": "uci:bot/unruly,timeout=50" for i in range(10)},
    **{f"plugin{i}": "./unruly.so,timeout=50" for i in range(9)},
}
GAMES_A_PAIRING = 20  # In each round, so that every bot plays both early and late.
GAMES_A_ROUND = GAMES_A_PAIRING * math.comb(len(ENTRIES), 2)
# What one more pair of players at a table, or in the middle of starting, accounts for.
SLACK = {"descriptors": 10, "threads": 0, "processes": 6, "temporary files": 2}
BYTES_A_GAME = 100
SETTLING_BYTES = 4 << 20  # The allocator keeps what the largest logs so far have needed.


def build_bots():
    Path("bot").mkdir()
    source = Path(__file__).with_name("unruly.cpp")
    for output in (["bot/unruly", "-static"], ["unruly.so", "-shared", "-fPIC"]):
        flags = ["-std=c++20", "-O2", "-I", ROOT / "sdk/include", "-o", *output]
        subprocess.run(["c++", source, *flags], check=True)


def processes(temporary):
    """Those of this run, known by its own TMPDIR, and their zombies, which have no environment."""
    mark, marked, parents = f"TMPDIR={temporary}\0".encode(), set(), {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parents[process.name] = (process / "stat").read_text().rpartition(")")[2].split()[1]
            if mark in (process / "environ").read_bytes():
                marked.add(process.name)
    return marked | {child for child, parent in parents.items() if parent in marked}


def sample(host, temporary):
    folder = Path(f"/proc/{host.pid}")
    return {
        "descriptors": len(os.listdir(folder / "fd")),
        "threads": len(os.listdir(folder / "task")),
        "processes": len(processes(temporary)),
        "temporary files": len(os.listdir(temporary)),
        "memory": int((folder / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE"),
    }


def play(rounds, temporary):
    players = [f"{player},name={name}" for name, player in ENTRIES.items()]
    flags = ["--games", GAMES_A_PAIRING, "--rounds", rounds, "--nodes", 1, "--concurrency", TABLES]
    samples = []
    with open("result", "w") as result, open("errors", "w") as errors:
        host = subprocess.Popen(
            [HOST, "tournament", *players, *map(str, flags), "--out", "run", "--json"],
            stdout=result,
            stderr=errors,
            env={**os.environ, "TMPDIR": str(temporary)},
        )
        while host.poll() is None:
            with suppress(OSError):
                samples.append(sample(host, temporary))
            time.sleep(0.5)
    if host.returncode != 0:
        sys.exit(Path("errors").read_text()[-3000:])
    return [sample for sample in samples if sample["threads"] > TABLES]


def faults_in_games(rounds):
    games = json.loads(Path("result").read_text())["games"]
    with open("run/games.jsonl") as journal:
        written = [line["id"] for line in map(json.loads, journal) if "moves" in line]
    print(f"{len(games)} games: {dict(Counter(game['reason'] for game in games))}")
    ids = list(range(rounds * GAMES_A_ROUND))
    if sorted(written) != ids or [game["id"] for game in games] != ids:
        yield "a game is lost or doubled"
    played = Counter((game["white"], game["black"]) for game in games)
    if played != dict.fromkeys(permutations(ENTRIES, 2), rounds * GAMES_A_PAIRING // 2):
        yield "a pairing has too many games or too few"
    if len({game["reason"] for game in games}) < 5:
        yield "the bots did not fail in every way"
    for game in games:
        loser = game["black" if game["winner"] == "white" else "white"]
        if loser == HONEST and game["reason"] != "no-moves":
            yield f"{HONEST} is blamed in game {game['id']}: {game['detail']}"


def faults_in_use(samples, games):
    fifth = len(samples) // 5
    for what, slack in {**SLACK, "memory": games * BYTES_A_GAME + SETTLING_BYTES}.items():
        values = [sample[what] for sample in samples]
        early, late = statistics.median(values[:fifth]), statistics.median(values[-fifth:])
        print(f"{what}: {early:,.0f} early, {late:,.0f} late, {max(values):,} at most")
        if late > early + slack:
            yield f"the {what} grew"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    rounds = math.ceil(parser.parse_args().games / GAMES_A_ROUND)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        temporary = Path(folder, "temporary")
        temporary.mkdir()
        build_bots()
        samples = play(rounds, temporary)
        faults = [*faults_in_games(rounds), *faults_in_use(samples, rounds * GAMES_A_ROUND)]
        if left := [*processes(temporary), *os.listdir(temporary)]:
            faults.append(f"these processes and files are left: {left}")
    return "\n".join(f"FAILED: {fault}" for fault in faults) or 0


if __name__ == "__main__":
    sys.exit(main())
