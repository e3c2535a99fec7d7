"""The rules and the stdio protocol, for bot.py. You should not need to change this file."""

import random
import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

Square = tuple[int, int]  # (0, 0) is a1, at the bottom left.

WHITE, BLACK, ARROW, EMPTY = "Q", "q", "*", "."
START = "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w"
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
COLUMNS = [first + chr(ord("a") + n) for first in ("", "a") for n in range(26)]


class Move(NamedTuple):
    origin: Square
    target: Square
    arrow: Square

    @staticmethod
    def parse(text: str) -> "Move":
        squares = re.findall(r"([a-z]+)(\d+)", text)
        return Move(*((COLUMNS.index(column), int(rank) - 1) for column, rank in squares))

    def __str__(self) -> str:
        return "{}-{}/{}".format(*(f"{COLUMNS[x]}{y + 1}" for x, y in self))


class Position:
    def __init__(self, fen: str = START) -> None:
        ranks, side = fen.split()[:2]
        rows = re.sub(r"\d+", lambda run: EMPTY * int(run[0]), ranks).split("/")[::-1]
        self.board: dict[Square, str] = {
            (x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)
        }
        self.to_move, self.opponent = (WHITE, BLACK) if side == "w" else (BLACK, WHITE)

    def amazons(self, side: str) -> list[Square]:
        return [square for square, cell in self.board.items() if cell == side]

    def reach(self, origin: Square, vacated: Square) -> Iterator[Square]:
        """The squares a queen move from `origin`, with `vacated` counted as empty."""
        for dx, dy in DIRECTIONS:
            square = (origin[0] + dx, origin[1] + dy)
            while self.board.get(square) == EMPTY or square == vacated:
                yield square
                square = (square[0] + dx, square[1] + dy)

    def legal_moves(self) -> Iterator[Move]:
        """Lazy, because a large board has more moves than Python can list in a turn."""
        for origin in self.amazons(self.to_move):
            for target in self.reach(origin, origin):
                for arrow in self.reach(target, origin):
                    yield Move(origin, target, arrow)

    def play(self, move: Move) -> None:
        self.board[move.origin] = EMPTY
        self.board[move.target] = self.to_move
        self.board[move.arrow] = ARROW
        self.to_move, self.opponent = self.opponent, self.to_move

    def undo(self, move: Move) -> None:
        self.to_move, self.opponent = self.opponent, self.to_move
        self.board[move.arrow] = self.board[move.target] = EMPTY
        self.board[move.origin] = self.to_move


def read_position(arguments: str) -> Position:
    start, _, moves = arguments.partition("moves")
    position = Position(start[len("fen") :] if start.startswith("fen") else START)
    for move in moves.split():
        position.play(Move.parse(move))
    return position


def seconds_to_think(arguments: str, side: str) -> float:
    limits = {name: int(value) for name, value in re.findall(r"(\w+) (\d+)", arguments)}
    clock = limits.get("wtime" if side == WHITE else "btime")
    return 0.8 * limits.get("movetime", 100 if clock is None else clock / 20) / 1000


def serve(name: str, choose_move: Callable[[Position, float], Move]) -> None:
    position = Position()
    for line in sys.stdin:
        command, _, arguments = line.strip().partition(" ")
        if command == "uci":
            print(f"id name {name}")
            print("option name Seed type spin default 0 min 0 max 2147483647")
            print("uciok", flush=True)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "setoption" and arguments.startswith("name Seed value "):
            random.seed(int(arguments.split()[-1]))
        elif command == "position":
            position = read_position(arguments)
        elif command == "go" and not any(position.legal_moves()):
            print("bestmove none", flush=True)
        elif command == "go":
            move = choose_move(position, seconds_to_think(arguments, position.to_move))
            print("bestmove", move, flush=True)
        elif command == "quit":
            break
