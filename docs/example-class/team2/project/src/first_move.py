"""A hand-in that lies some folders down. It plays the first move that it finds."""

from amazons import Move, Position, serve


def choose_move(position: Position, _seconds: float) -> Move:
    return next(iter(position.legal_moves()))


serve("First move", choose_move)
