"""A bot of the old kind: it reads amazons.in, writes one move to amazons.out, and exits."""

import random
from collections.abc import Iterator
from pathlib import Path

Square = tuple[int, int]
EMPTY, WHITE, BLACK = "0", "2", "3"
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def reach(board: dict[Square, str], origin: Square) -> Iterator[Square]:
    for dx, dy in DIRECTIONS:
        square = (origin[0] + dx, origin[1] + dy)
        while board.get(square) == EMPTY:
            yield square
            square = (square[0] + dx, square[1] + dy)


def name(square: Square) -> str:
    return f"{'abcdefghij'[square[0]]}{square[1] + 1}"


def main() -> None:
    text = Path("amazons.in").read_text()
    lines = text.split()
    board = {(x, y): lines[y][x] for y in range(10) for x in range(10)}  # Rank 1 comes first.
    mine = WHITE if int(lines[10]) % 2 == 0 else BLACK

    chance = random.Random(text)
    amazons = [square for square, cell in board.items() if cell == mine]
    origin, target = chance.choice([(at, to) for at in amazons for to in reach(board, at)])
    board[origin] = EMPTY
    arrow = chance.choice(list(reach(board, target)))
    Path("amazons.out").write_text(f"{name(origin)}-{name(target)}/{name(arrow)}\n")


if __name__ == "__main__":
    main()
