#!/usr/bin/env python3
"""Measures the Python package, and fails on a regression. Run it with a Python that has it."""

import json
import os
import random
import runpy
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import amazons
import numpy as np
from measuring import HERE, HOST, Cost, Figure, at_least, at_most, peak_mib_of, run_benchmarks


def vector_env() -> Iterator[Figure]:
    """The actions are chosen first, and then played again against the clock."""
    env, chance, steps = amazons.VectorEnv(1024), np.random.default_rng(1), []
    info = env.reset()[1]
    for _ in range(2000):
        masks = info["action_mask"]
        steps.append((masks * (1 + chance.random(masks.shape))).argmax(axis=1))
        info = env.step(steps[-1])[-1]
    env.reset()
    start = time.perf_counter()
    for actions in steps:
        env.step(actions)
    speed = len(steps) * env.num_envs / (time.perf_counter() - start) / 1e6
    yield Figure("million steps a second", speed, limit=at_least(1), target=at_least(1))


def template() -> Iterator[Figure]:
    """It makes no observations or masks. A move counts as three steps."""
    rules = runpy.run_path(str(HERE.parents[1] / "sdk/templates/python/amazons.py"))
    moves, start = 0, time.perf_counter()
    for _ in range(50):
        position = rules["Position"]()
        while legal := list(position.legal_moves()):
            position.play(random.choice(legal))
            moves += 1
    yield Figure("the template's steps a second", 3 * moves / (time.perf_counter() - start))


def selfplay() -> Iterator[Figure]:
    """Against the time that the same engine takes for its moves in a match."""
    os.environ["AMAZONS_HOST"] = str(HOST)
    player, games = "otrera,option.MultiPV=8", 300
    Cost.of(HOST, "match", player, player, "--nodes", 2000, "--games", games, "--json")
    players = json.loads(Path("output").read_text())["players"]
    searches = sum(p["cpu_ms"] for p in players) / sum(p["moves"] for p in players)
    before = sum(os.times()[:4])
    data = amazons.selfplay("otrera", games=games, nodes=2000, seed=1, progress=False)
    in_all = 1000 * (sum(os.times()[:4]) - before) / (len(data["actions"]) / 3)
    yield Figure("the engine's CPU for a move of a match, ms", searches)
    yield Figure("all CPU for a move of selfplay, ms", in_all)
    yield Figure("the ratio", in_all / searches, limit=at_most(1.4), target=at_most(1.25))


def search() -> Iterator[Figure]:
    """The net's answers are random, and drawn beforehand. Only what it is asked for counts."""
    chance, asked = np.random.default_rng(1), []

    def evaluate(observations, masks):
        asked.append(len(masks))
        rows = slice(first := len(asked) * 37 % 4096, first + len(masks))
        return logits[rows], values[rows]

    for start, count, simulations, least in (
        ("8x8", 256, 64, 0.9),
        ("8x8", 1, 20_000, 0.18),
        ("10x10", 256, 800, 0.4),
    ):
        boards = [board_after(start, 2 + seed % 20, seed) for seed in range(count)]
        logits = chance.normal(size=(8192, boards[0].width ** 2)).astype(np.float32)
        values = chance.uniform(-1, 1, 8192).astype(np.float32)
        asked.clear()
        began = time.perf_counter()
        while time.perf_counter() < began + 1:
            amazons.search(boards, evaluate, simulations=simulations)
        speed = sum(asked) / (time.perf_counter() - began) / 1e6
        what = f"{count} x {start} at {simulations}, million simulations a second"
        yield Figure(what, speed, limit=at_least(least), target=at_least(0.5))
    yield Figure("peak memory, MiB", peak_mib_of(os.getpid()), limit=at_most(1024))
    asked.clear()
    began = time.perf_counter()
    amazons.selfplay(evaluate, 256, simulations=16, progress=False)
    speed = sum(asked) / (time.perf_counter() - began) / 1e6
    yield Figure("the same for selfplay on 10x10 at 16", speed, limit=at_least(0.6))


def board_after(start: str, plies: int, seed: int) -> amazons.Board:
    board, chance = amazons.Board(start), random.Random(seed)
    for _ in range(plies):
        board.push(chance.choice(board.legal_moves))
    return board


if __name__ == "__main__":
    sys.exit(run_benchmarks(__doc__, vector_env, template, selfplay, search))
