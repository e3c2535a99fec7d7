"""A Botzone bot in simple interaction: it reads the game so far, prints one move, and exits."""

import random
from collections.abc import Iterator

Square = tuple[int, int]
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
FIRST_MOVER = {(0, 2), (2, 0), (5, 0), (7, 2)}
SECOND_MOVER = {(0, 5), (2, 7), (5, 7), (7, 5)}


def reach(taken: set[Square], origin: Square) -> Iterator[Square]:
    for dx, dy in DIRECTIONS:
        x, y = origin[0] + dx, origin[1] + dy
        while 0 <= x < 8 and 0 <= y < 8 and (x, y) not in taken:
            yield x, y
            x, y = x + dx, y + dy


def main() -> None:
    mover, other, arrows = FIRST_MOVER, SECOND_MOVER, set[Square]()
    for _ in range(2 * int(input()) - 1):
        x0, y0, x1, y1, x2, y2 = map(int, input().split())
        if x0 >= 0:  # The first mover's first request is six -1s.
            mover, other = other, mover - {(x0, y0)} | {(x1, y1)}
            arrows.add((x2, y2))

    taken = mover | other | arrows
    origin, target = random.choice([(at, to) for at in mover for to in reach(taken, at)])
    print(*origin, *target, *random.choice(list(reach(taken - {origin}, target))))


if __name__ == "__main__":
    main()
