#!/usr/bin/env python3
"""Times the board's server on the clicks of a move, and fails on a regression.

The first click needs no request: its targets come with the position. The second asks for the
arrows, and the third plays the move. Each is timed from connecting to the last byte of the answer,
while another connection listens for events as a browser's tab would. It speaks HTTP to the server
directly, so it needs no browser and runs none of the page's scripts.
"""

import argparse
import http.client
import json
import random
import re
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from measuring import HOST, Figure, at_most, report, serving

THINKER = "mcts,movetime=600000,name=thinker"
PATIENCE_S = 30

Json = Any


class Board:
    """The page's side of the conversation."""

    def __init__(self, address: str) -> None:
        self.server = urlsplit(address).netloc
        self.key = address.rpartition("key=")[2]
        self.times_ms: list[float] = []
        self.turn_to("open")

    def turn_to(self, route: str, body: str = "") -> None:
        self.state: Json = json.load(self.open("POST", f"/api/{route}", body))
        self.moves: list[str] = []
        self.news = b""
        events = self.open("GET", f"/api/events?game={self.state['id']}")
        threading.Thread(target=self.listen, args=(events,), daemon=True).start()

    def listen(self, events: http.client.HTTPResponse) -> None:
        with suppress(http.client.IncompleteRead, ConnectionError):  # The server has stopped.
            for line in events:
                if line.startswith(b"data: "):
                    self.news = line

    def open(self, method: str, path: str, body: str = "") -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection(self.server, timeout=PATIENCE_S)
        connection.request(method, path, body or None, {"Authorization": f"Bearer {self.key}"})
        response = connection.getresponse()
        if response.status != http.HTTPStatus.OK:
            raise RuntimeError(f"{path}: {response.read().decode()}")
        return response

    def call(self, method: str, route: str, query: Json, body: str = "") -> tuple[Json, float]:
        turn = {"revision": self.state["revision"], "game": self.state["id"]}
        start = time.perf_counter()
        answer = self.open(method, f"/api/{route}?{urlencode(turn | query)}", body).read()
        elapsed_ms = 1000 * (time.perf_counter() - start)
        return json.loads(answer), elapsed_ms

    def command(self, route: str, body: str = "", **query: object) -> float:
        self.state, elapsed_ms = self.call("POST", route, query, body)
        return elapsed_ms

    def play_a_move(self, rng: random.Random) -> None:
        origin, targets = rng.choice(sorted(self.state["position"]["steps"].items()))
        step = {"from": origin, "to": rng.choice(targets.split())}
        line = " ".join(self.moves)
        arrows, elapsed_ms = self.call("POST", "arrows", step, line)
        self.times_ms += [elapsed_ms, self.command("move", line, **step, arrow=rng.choice(arrows))]
        self.moves.append(self.state["position"]["lastMove"])

    def await_search(self) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            news = json.loads(self.news.removeprefix(b"data: ") or "null")
            current = news and news["revision"] == self.state["revision"]
            if current and news["seats"]["black"]["thinking"]:
                return
            time.sleep(0.002)
        raise RuntimeError("the bot did not start to think")


@contextmanager
def board_on(host: Path, fen: str, black: str) -> Iterator[Board]:
    with serving(host, "serve", "--board", fen, "--black", black) as (address, _):
        yield Board(address)


def crowded_board(rng: random.Random, size: int = 52, amazons: int = 40) -> str:
    cells = ["Q", "q"] * amazons + ["."] * (size * size - 2 * amazons)
    rng.shuffle(cells)
    ranks = "/".join("".join(cells[at : at + size]) for at in range(0, size * size, size))
    return re.sub(r"\.+", lambda run: str(len(run.group())), ranks) + " w"


def between_people(host: Path, fen: str, moves: int) -> list[float]:
    rng = random.Random(1)
    with board_on(host, fen, "human") as board:
        for _ in range(moves):
            if board.state["outcome"]:
                board.turn_to("new", fen)
            board.play_a_move(rng)
        return board.times_ms


def while_a_bot_thinks(host: Path, fen: str, moves: int) -> list[float]:
    """A person has no move to make then, so the clicks are on the move list and on Undo."""
    rng = random.Random(1)
    with board_on(host, fen, THINKER) as board:
        board.command("tempo", delay=0, think=100)
        for _ in range(moves):
            board.play_a_move(rng)
            board.await_search()
            board.times_ms += [board.call("POST", "position", {})[1], board.command("undo")]
            board.moves.clear()
        return board.times_ms


def measure(host: Path) -> Iterator[Figure]:
    crowded = crowded_board(random.Random(1))
    for name, clicks, fen, moves in (
        ("10x10", between_people, "10x10", 500),
        ("10x10, a bot thinking", while_a_bot_thinks, "10x10", 100),
        ("52x52, 40 a side", between_people, crowded, 2000),
        ("52x52, a bot thinking", while_a_bot_thinks, crowded, 100),
    ):
        times = clicks(host, fen, moves)
        # The median carries the limit, because a busy machine delays the slowest clicks at random.
        median, high = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        yield Figure(f"{name}: median of {len(times)} clicks, ms", median, limit=at_most(4))
        yield Figure(f"{name}: 99th percentile, ms", high, target=at_most(20))
        yield Figure(f"{name}: slowest, ms", max(times))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host", nargs="?", type=Path, default=HOST)
    return report(measure(parser.parse_args().host))


if __name__ == "__main__":
    sys.exit(main())
