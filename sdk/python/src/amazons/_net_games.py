"""A net's games against itself. A new one begins whenever one ends, so the batches stay full."""

import itertools
from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from ._batcher import Batcher
from ._game_rows import Arrays, Openings, Repeats, arrays_of


class _Game:
    def __init__(self, openings: Openings, number: int) -> None:
        self._start, self.chance = openings.of_game(number)
        self.position = self._start._position.copy()
        self._actions: list[int] = []
        self._policies: list[NDArray[np.float32]] = []
        self._values: list[float] = []

    def play(self, actions: list[int], policies: NDArray[np.float32], values: list[float]) -> None:
        self.position.play(self.position.move_of(*actions))
        self._actions += actions
        self._policies.append(policies)
        self._values += values

    def arrays(self) -> Arrays | None:
        """None if the opening was the whole game."""
        if not self._actions:
            return None
        policies = np.concatenate(self._policies)
        return arrays_of(self._start, self._actions, policies, np.array(self._values))


def net_games(batcher: Batcher, count: int, openings: Openings) -> Generator[Arrays, None, None]:
    """In the order in which they end. Game N depends only on the seed and on N."""
    repeats, numbers = Repeats(), itertools.count()
    playing: dict[int, _Game] = {}

    def go_on(number: int) -> Generator[Arrays, None, None]:
        game = playing[number]
        if game.position.has_move():
            batcher.searches.add(number, game.position, game.chance.getrandbits(64))
        elif repeats.is_new(arrays := playing.pop(number).arrays()):
            yield arrays

    while len(repeats.seen) < count:
        while batcher.room() and len(repeats.seen) + len(playing) < count:
            number = next(numbers)
            playing[number] = _Game(openings, number)
            yield from go_on(number)
        for number, actions, policies, values in batcher.step():
            playing[number].play(actions, policies, values)
            yield from go_on(number)
