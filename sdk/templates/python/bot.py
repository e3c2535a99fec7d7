"""An Amazons bot in Python. It prefers to shoot next to enemy amazons.

Standard output belongs to the protocol: print your own notes to sys.stderr.
"""

import random
import time

from amazons import Move, Position, serve


def choose_move(position: Position, seconds: float) -> Move:
    """Your strategy goes here. There is always a legal move."""
    deadline = time.monotonic() + seconds
    enemies = position.amazons(position.opponent)
    targets = {(x + dx, y + dy) for x, y in enemies for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    scored = []
    for move in position.legal_moves():
        scored.append((move.arrow in targets, random.random(), move))
        if time.monotonic() > deadline:
            break
    return max(scored)[2]


if __name__ == "__main__":
    serve("My Python bot", choose_move)
