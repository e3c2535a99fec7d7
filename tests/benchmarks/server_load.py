#!/usr/bin/env python3
"""Measures the servers of the board and of a league under load, and fails on a regression."""

import asyncio
import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from measuring import HERE, HOST, Figure, at_most, peak_mib_of, run_benchmarks, serving
from tab import Tab

PIECE = 8 * 2**20


def random_games(count: int) -> Path:
    """The folder of a run."""
    folder = Path(f"results/{count}")
    bot = "random,in-process=true"
    flags = ["--games", str(count), "--seed", "1", "--out", str(folder)]
    subprocess.run([HOST, "match", bot, bot, *flags], capture_output=True, check=True)
    return folder


def moves_in(run: Path, most: int) -> list[list[str]]:
    with open(run / "games.jsonl") as lines:
        next(lines)
        return [json.loads(line)["moves"] for _, line in zip(range(most), lines, strict=False)]


async def stall(port: int | None) -> None:
    """Sends a byte a second, and comes back when it is sent away."""
    while True:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"GET / HTTP/1.1\r\nX: ")
        while not writer.is_closing():
            writer.write(b"x")
            await asyncio.sleep(1)


async def set_table(owner: Tab) -> tuple[list[Tab], list[Tab]]:
    """Two guests, and their tabs with those of five watchers."""
    game = (await owner.ask("new", b"10x10", clock="600+5"))["id"]
    for role in ("white", "black", "watch"):
        await owner.ask("invite", b"", game=game, role=role)
    links = await owner.ask("links", game=game)
    tabs = [Tab(links[role], game) for role in ("white", "black", *["watch"] * 5)]
    return [Tab(links[role], game) for role in ("white", "black")], tabs


async def play(
    players: list[Tab], news: list[asyncio.StreamReader], moves: list[str]
) -> list[float]:
    """A move about once a second. Gives the milliseconds until the opponent has had each."""
    rng, times = random.Random(moves[0] + moves[-1]), []
    for ply, move in enumerate(moves[:40]):
        await asyncio.sleep(2 * rng.random())
        squares = dict(zip(("from", "to", "arrow"), move.replace("/", "-").split("-"), strict=True))
        start = time.perf_counter()
        body = " ".join(moves[:ply]).encode()
        answer = asyncio.create_task(players[ply % 2].ask("move", body, 200, **squares))
        arrival = f'"lastMove":"{move}"'.encode()
        await news[1 - ply % 2].readuntil(arrival)
        times.append(1000 * (time.perf_counter() - start))
        await answer
        for watcher in news[2:]:
            await watcher.readuntil(arrival)
    return times


async def crowd(address: str, games: list[list[str]]) -> list[float]:
    owner = Tab(address)
    tables = [await set_table(owner) for _ in games]
    news = [[await tab.follow() for tab in tabs] for _, tabs in tables]
    stalled = [asyncio.create_task(stall(owner.port)) for _ in range(500)]
    await asyncio.sleep(2)
    times = await asyncio.gather(*map(play, [players for players, _ in tables], news, games))
    if any(task.done() for task in stalled):
        raise RuntimeError("a stalled client could not connect")
    return [time_ms for game in times for time_ms in game]


def tables() -> Iterator[Figure]:
    """200 games between guests, with 1,000 watching tabs and 500 stalled clients."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    games = moves_in(random_games(200), 200)
    with serving(HOST, "serve", "--black", "human") as (address, pid):
        times = asyncio.run(crowd(address, games))
        yield Figure(f"median of {len(times)} moves, ms", statistics.median(times), at_most(5))
        high = statistics.quantiles(times, n=100)[-1]
        yield Figure("99th percentile, ms", high, at_most(20), at_most(20))
        yield Figure("200 tables, MiB", peak_mib_of(pid), at_most(100), at_most(190))


def uploads() -> Iterator[Figure]:
    named = json.dumps({"white": "a" * 4_000_000, "black": "b" * 4_000_000, "moves": []}).encode()
    empty = b"{}," * (PIECE // 3 - 9)
    for what, body, count, status in (
        ("60 games with 4 MB names", named, 60, 400),
        ("60 games of 0.9 MB", json.dumps({"event": "a" * 900_000, "moves": []}).encode(), 60, 200),
        ("8 MiB of empty games", b"[" + empty + b"{}]", 3, 400),
        ("8 MiB of empty moves", b'{"moves":[' + empty + b"{}]}", 3, 400),
    ):
        with serving(HOST, "serve", "--black", "human") as (address, pid):
            asyncio.run(upload_at_once(address, body, count, status))
            yield Figure(f"{what}, MiB", peak_mib_of(pid), at_most(150))


async def upload_at_once(address: str, body: bytes, count: int, status: int) -> None:
    tabs = [Tab(address) for _ in range(count)]
    await asyncio.gather(*(tab.ask("load", body, status, name="a", number=1) for tab in tabs))


async def seconds_for(tab: Tab, route: str, body: bytes | None = None, **query: object) -> float:
    start = time.perf_counter()
    await tab.ask(route, body, 200, **query)
    return time.perf_counter() - start


def runs() -> Iterator[Figure]:
    shutil.rmtree("results", ignore_errors=True)
    first, seconds = random_games(2), []
    with serving(HOST, "serve") as (address, _):
        for count in (500, 5000):
            for number in range(len(list(Path("results").iterdir())), count):
                Path(f"results/run-{number}").mkdir()
                shutil.copy(first / "games.jsonl", f"results/run-{number}")
            seconds.append(min(asyncio.run(seconds_for(Tab(address), "runs")) for _ in range(5)))
    yield Figure("the list of 5,000 runs, s", seconds[1])
    yield Figure("5,000 runs against 500", seconds[1] / seconds[0], at_most(13), at_most(11))


async def explore(address: str, run: Path) -> list[Figure]:
    tab = Tab(address)
    tab.game = (await tab.ask("open", b""))["id"]
    seconds = {"a run": await seconds_for(tab, "explorer/run", b"", run=run.name)}
    for kind in ("pgn", "sgf"):
        words = [str(HOST), "convert", str(run / "games.jsonl"), "--to", kind]
        text = subprocess.run(words, capture_output=True, check=True).stdout
        tab, start = Tab(address, tab.game), time.perf_counter()
        for at in range(0, len(text), PIECE):
            await tab.ask("explorer/piece", text[at : at + PIECE], at=at, tab=1)
        await tab.ask("explorer/file", b"", name=kind, tab=1)
        seconds[kind.upper()] = time.perf_counter() - start
    lines = [" ".join(moves[:ply]).encode() for moves in moves_in(run, 50) for ply in range(10)]
    slowest = max([await seconds_for(tab, "explorer/moves", line) for line in lines])
    return [
        *(
            Figure(f"100,000 games of {kind}, s", value, at_most(10), at_most(10))
            for kind, value in seconds.items()
        ),
        Figure("the slowest of 500 positions, ms", 1000 * slowest, at_most(50), at_most(50)),
    ]


def explorer() -> Iterator[Figure]:
    run = random_games(100_000)
    with serving(HOST, "serve") as (address, pid):
        yield from asyncio.run(explore(address, run))
        yield Figure("the explorer, MiB", peak_mib_of(pid))


async def poll(tab: Tab, rng: random.Random) -> list[float]:
    """As an open page does, every 3 s."""
    times = []
    await asyncio.sleep(3 * rng.random())
    for _ in range(10):
        times.append(1000 * await seconds_for(tab, "standings"))
        await asyncio.sleep(3)
    return times


async def crowd_of_league(links: list[str]) -> list[float]:
    source = (HERE.parents[1] / "sdk/templates/c/bot.c").read_bytes()
    for link in links:
        await Tab(link).ask("versions", source, 202, file="bot.c")
    while len((await Tab(links[0]).ask("standings"))["standings"]) < len(links) + 9:
        await asyncio.sleep(1)
    rng = random.Random(1)
    pages = await asyncio.gather(*(poll(Tab(link), rng) for link in 2 * links))
    return [time_ms for page in pages for time_ms in page]


def league() -> Iterator[Figure]:
    """300 open pages of 150 members, while the ladder's games use every core."""
    with serving(HOST, "league", "club") as (_, pid):
        words = [str(HOST), "invite", "club", "--json", *map(str, range(150))]
        members = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)[
            "members"
        ]
        times = asyncio.run(crowd_of_league([member["link"] for member in members]))
        yield Figure(f"median of {len(times)} standings, ms", statistics.median(times), at_most(20))
        high = statistics.quantiles(times, n=100)[-1]
        yield Figure("99th percentile, ms", high, at_most(100), at_most(100))
        yield Figure("the league, MiB", peak_mib_of(pid))


if __name__ == "__main__":
    sys.exit(run_benchmarks(__doc__, tables, uploads, runs, explorer, league))
