"""An Amazons bot in Python. It prefers to shoot next to enemy amazons.

Standard output belongs to the protocol: print your own notes to sys.stderr.
"""

import random

from amazons import Move, Option, Position, search, serve

AIM = Option("Aim", default=100, low=0, high=200)  # How much it prefers those arrows.


def mobility(position: Position, side: str) -> int:
    return sum(1 for amazon in position.amazons(side) for _ in position.reach(amazon, amazon))


def choose_move(position: Position, seconds: float) -> Move:
    """Your strategy goes here. There is always a legal move."""
    enemies = position.amazons(position.opponent)
    targets = {(x + dx, y + dy) for x, y in enemies for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    scored = []
    for move in position.legal_moves():
        scored.append((AIM.value * (move.arrow in targets) + 100 * random.random(), move))
        if search.should_stop(nodes=len(scored)):
            break
    lead = mobility(position, position.to_move) - mobility(position, position.opponent)
    search.report(nodes=len(scored), score=20 * lead)
    return max(scored)[1]


if __name__ == "__main__":
    serve("My Python bot", choose_move)
