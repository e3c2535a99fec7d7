"""Every route of `serve`, with a game of 40 moves, a library of 300 and a folder of 50 runs."""

import json
import random
import shutil
from collections.abc import Iterator
from pathlib import Path

import amazons
from measuring import HOST, serving
from tab import Json, Tab

from .inputs import annotated, game_in_progress, output_of, run_of
from .route_clock import RouteClock, route_clock
from .timing import Timing


def line_of(board: amazons.Board) -> bytes:
    return " ".join(map(str, board.move_stack)).encode()


def squares_of(move: amazons.Move) -> dict[str, str]:
    return dict(zip(("from", "to", "arrow"), str(move).replace("/", "-").split("-"), strict=True))


def load(clock: RouteClock, owner: Tab, record: Json) -> Json:
    state = clock.ask(owner, "POST load", json.dumps(record).encode(), name="a.json", number=1)
    owner.game = state["id"]
    return state


def play(clock: RouteClock, owner: Tab, board: amazons.Board, chance: random.Random) -> None:
    line, move = line_of(board), chance.choice(board.legal_moves)
    clock.ask(owner, "POST position", line)
    clock.ask(owner, "POST arrows", line, **squares_of(move))
    state = clock.ask(owner, "POST move", line, **squares_of(move))
    for route in ("POST undo", "POST redo", "POST undo"):
        state = clock.ask(owner, route, revision=state["revision"])
    clock.ask(owner, "POST tempo", delay=0, think=100)
    clock.ask(owner, "POST mode", mode="paused")
    clock.ask(owner, "POST seat", side="black", player=0)
    for name in ("json", "pgn", "sgf"):
        clock.fetch(owner, f"GET save as {name}", format=name)
    clock.fetch(owner, "GET download", id=owner.game, format="pgn")


def study(clock: RouteClock, owner: Tab, board: amazons.Board, chance: random.Random) -> None:
    other = board.copy()
    other.pop()
    other.push(chance.choice([move for move in other.legal_moves if move != board.peek()]))
    line = line_of(other)
    clock.ask(owner, "POST line", line)
    clock.ask(owner, "POST comment", line + b"\nA comment")
    clock.ask(owner, "POST mark", line, mark=1)
    clock.ask(owner, "POST promote", line)
    clock.ask(owner, "POST play-on", line_of(board))
    clock.ask(owner, "POST delete-line", line)


def engines(clock: RouteClock, owner: Tab, board: amazons.Board) -> None:
    """They search for a fixed time, so only the wait for a first answer is the host's."""
    line = line_of(board)
    clock.poll(
        "POST analyse until a line", lambda: clock.ask(owner, "POST analyse", line, tab=1)["lines"]
    )
    clock.poll(
        "POST hint until it is done", lambda: clock.ask(owner, "POST hint", line, tab=1)["done"]
    )
    clock.poll(
        "POST judge until it is done", lambda: clock.ask(owner, "POST judge", line, tab=1)["done"]
    )
    clock.poll("POST review until 5 moves", lambda: clock.ask(owner, "POST review")["points"][5:])


def offers(
    clock: RouteClock, guests: list[Tab], board: amazons.Board, chance: random.Random
) -> None:
    """The first guest is to move."""
    clock.follow(Tab(guests[0].address, guests[0].game))
    clock.ask(
        guests[0], "POST move", line_of(board), **squares_of(chance.choice(board.legal_moves))
    )
    state = clock.ask(guests[0], "POST offer", proposal="takeback")
    state = clock.ask(
        guests[1], "POST answer", proposal="takeback", accept=1, revision=state["revision"]
    )
    clock.ask(guests[0], "POST resign", side=board.turn, revision=state["revision"])


def with_guests(clock: RouteClock, owner: Tab, board: amazons.Board, chance: random.Random) -> None:
    sides = sorted(("white", "black"), key=lambda side: side != board.turn)
    for side in sides:
        clock.ask(owner, "POST invite", role=side)
    links = clock.ask(owner, "GET links")
    offers(clock, [Tab(links[side], owner.game) for side in sides], board, chance)
    clock.ask(owner, "POST withdraw", role="white")


def library(clock: RouteClock, owner: Tab, board: amazons.Board, file: bytes) -> None:
    game, fen = owner.game, board.fen().encode()
    clock.ask(owner, "POST read-fen", fen)
    clock.ask(owner, "POST read-file of 100 games", file, name="a.pgn")
    clock.ask(owner, "POST again")
    clock.ask(owner, "POST new", fen)
    clock.ask(owner, "POST open", id=game)
    clock.ask(owner, "GET library")
    clock.ask(owner, "GET library with a search", search="nobody")
    clock.ask(owner, "POST delete", id=game)


def watch(clock: RouteClock, owner: Tab, run: str) -> None:
    clock.poll(
        "GET run/news until the run is read",
        lambda: "summary" in clock.run(owner.ask("run/news", run=run, seen="")),
    )
    for _ in range(3):
        clock.ask(owner, "GET runs")
        clock.ask(owner, "GET run/news", run=run, seen="")
        clock.ask(owner, "GET run/games", run=run, skip=20, most=50)
        clock.ask(owner, "GET run/game", run=run, id=7)
        clock.ask(owner, "GET run/playing", run=run)


def explore(clock: RouteClock, owner: Tab, file: bytes) -> None:
    clock.ask(owner, "POST explorer/run of 2,000 games", run="long")
    clock.ask(owner, "POST explorer/piece of 100 games", file, at=0, tab=1)
    clock.ask(owner, "POST explorer/file of 100 games", name="a.pgn", tab=1)
    clock.ask(owner, "POST explorer/moves")


def timings(scale: int, chance: random.Random) -> Iterator[Timing]:
    run_of(2000 * scale, "results/long", chance)
    short = run_of(2, "short", chance)
    for number in range(50 * scale):
        Path(f"results/{number}").mkdir()
        shutil.copy(f"{short}/games.jsonl", f"results/{number}")
    file = output_of("convert", f"{run_of(100 * scale, 'file', chance)}/games.jsonl", "--to", "pgn")
    games = json.loads(output_of("convert", "file/games.jsonl", "--to", "json"))["games"]
    with serving(HOST, "serve", "--black", "human") as (address, _), route_clock() as clock:
        owner = Tab(address)
        for game in 3 * games:
            clock.run(owner.ask("load", json.dumps(game).encode(), name="a.json", number=1))
        owner.game = clock.run(owner.ask("new", b"10x10"))["id"]
        watch(clock, owner, "long")
        for _ in range(3):
            explore(clock, owner, file)
        board = game_in_progress(scale, chance)
        for turn in range(5):
            load(clock, owner, annotated(board, chance))
            play(clock, owner, board, chance)
            study(clock, owner, board, chance)
            if turn == 0:
                engines(clock, owner, board)
            with_guests(clock, owner, board, chance)
            library(clock, owner, board, file)
            owner.game = ""
        clock.require_every_route(owner)
        yield from clock.timings.values()
