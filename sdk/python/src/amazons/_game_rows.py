"""What all games of `selfplay` share: their openings, their arrays, and that none repeats."""

import hashlib
import random
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ._board import Board

MOST_REPEATS = 1000  # In a row.

Arrays: TypeAlias = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Openings:
    start: Board
    plies: int
    seed: int

    def of_game(self, number: int) -> tuple[Board, random.Random]:
        """The board after its random moves, and the chance for the rest of that game."""
        board, chance = self.start.copy(), random.Random(f"{self.seed} {number}")
        for _ in range(self.plies):
            if board.is_game_over():
                break
            board.push(board._position.random_move(chance.getrandbits(64)))
        return board, chance


def arrays_of(
    start: Board, actions: list[int], policies: NDArray[Any], scores: NDArray[Any]
) -> Arrays:
    """The side that made the last move has won."""
    observations, masks, turns = start._position.observe_along(actions)
    return {
        "observations": observations,
        "action_masks": masks,
        "turns": turns,
        "actions": np.array(actions, np.int64),
        "policies": policies.astype(np.float32, copy=False),
        "scores": scores.astype(np.float32),
        "results": np.where(turns == turns[-1], 1, -1).astype(np.float32),
    }


class Repeats:
    """Tells new games from those that have been played, and gives up once no new ones come."""

    def __init__(self) -> None:
        self.seen: set[bytes] = set()
        self._in_a_row = 0

    def is_new(self, game: Arrays | None) -> TypeGuard[Arrays]:
        if game:
            key = game["observations"][0].tobytes() + game["actions"].tobytes()
            if (digest := hashlib.sha256(key).digest()) not in self.seen:
                self.seen.add(digest)
                self._in_a_row = 0
                return True
        self._in_a_row += 1
        if self._in_a_row == MOST_REPEATS:
            raise ValueError(
                f"after {len(self.seen)} games, {MOST_REPEATS} in a row were repeats or had no "
                "move of the player. Ask for fewer games, or more opening_plies."
            )
        return False
