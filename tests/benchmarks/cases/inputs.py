"""Boards, games and runs that are drawn by chance."""

import json
import random
import subprocess
from pathlib import Path

import amazons
from click_latency import crowded_board
from measuring import HOST
from tab import Json

QUICK_BOT = "random,in-process=true"


def output_of(*words: object) -> bytes:
    return subprocess.run([HOST, *map(str, words)], capture_output=True, check=True).stdout


def run_of(games: int, folder: str, chance: random.Random) -> str:
    seed = chance.randrange(10**6)
    output_of("match", QUICK_BOT, QUICK_BOT, "--games", games, "--seed", seed, "--out", folder)
    return folder


def board_after(start: str, plies: int, chance: random.Random) -> amazons.Board:
    """The game is not over, and can go on for a few moves more."""
    board = amazons.Board(start)
    while len(board.move_stack) < plies + 6:
        if board.is_game_over():
            board = board.root()
        board.push(chance.choice(board.legal_moves))
    for _ in range(6):
        board.pop()
    return board


def game_in_progress(scale: int, chance: random.Random) -> amazons.Board:
    """40 moves on 10x10, or ten times the moves on ten times the squares."""
    return board_after(crowded_board(chance, round(10 * scale**0.5), 4), 40 * scale, chance)


def annotated(board: amazons.Board, chance: random.Random) -> Json:
    """Its record, with a comment on each move and a variation at every other one."""
    moves, earlier, variations = board.move_stack, board.root(), []
    for ply, move in enumerate(moves):
        if ply % 2 and (other := chance.choice(earlier.legal_moves)) != move:
            variations.append({"parent": None, "ply": ply, "moves": [str(other)]})
        earlier.push(move)
    return {
        "start": board.root().fen(),
        "moves": list(map(str, moves)),
        "annotations": [{"ply": ply, "comment": f"{chance.random()}"} for ply in range(len(moves))],
        "variations": variations,
    }


def write_json(name: str, value: Json) -> str:
    Path(name).write_text(json.dumps(value))
    return name
