"""A tree search that is guided by the caller's net."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ._arguments import flag, items_of, seed_of, whole_number
from ._batcher import DEFAULT_SIMULATIONS, Batcher, Evaluate, most_simulations
from ._board import Board, as_starts
from ._core import MOST_CONSIDERED, Move, Position
from ._turn import Search


@dataclass(frozen=True, eq=False)
class SearchResult:
    """What `search` has found, with a row for each board.

    `actions`, of shape (N, 3), are those of the `moves`. `policies`, of shape (N, 3, squares), has
    the improved policy before each of them, which is what a net should learn. `values` are from -1
    to 1 for the side to move, and are exactly that where the search has seen to the game's end.
    """

    moves: list[Move]
    actions: NDArray[np.int64]
    policies: NDArray[np.float32]
    values: NDArray[np.float32]


def _simulations_under(clock: Search, positions: list[Position], asked: int | None) -> int:
    if not isinstance(clock, Search):
        raise TypeError(f"clock is {clock!r:.40}, but must be the `search` that `serve` gives.")
    if asked is None:
        is_by_depth = clock.seconds is None and clock.nodes is None and clock.depth is not None
        # All boards are searched at once, since those that came later would get no time.
        most = max((most_simulations(positions) + 1) // len(positions) - 2, 1)
        asked = DEFAULT_SIMULATIONS if is_by_depth else most
    return asked if clock.nodes is None else min(asked, max(clock.nodes // (3 * len(positions)), 1))


def search(
    boards: Iterable[Board | str],
    evaluate: Evaluate,
    *,
    simulations: int | None = None,
    seed: int | None = None,
    noise: bool = True,
    batch_size: int | None = None,
    clock: Search | None = None,
) -> SearchResult:
    """Finds a move on each board, by Gumbel AlphaZero's search.

    `evaluate(observations, masks)` gets a batch as VectorEnv gives it, of up to `batch_size` rows.
    That is the number of boards by default, or 16 if they are fewer. It returns logits of shape
    (rows, squares), and values of shape (rows,), which are -1 to 1 for the side that acts.

    Each of a move's three actions gets `simulations` (64). With `noise`, the candidates are drawn
    at random, as training needs; without it, the move is the best found. In a bot of `serve`, give
    its `search` as `clock`, and the time or the nodes of that move are the limit.

    >>> def evaluate(observations, masks):
    ...     return np.zeros(masks.shape), np.zeros(len(masks))
    >>> found = search([Board("Q3q w"), Board("Q*2q b")], evaluate, seed=1)
    >>> found.values.tolist(), found.policies.shape
    ([1.0, 1.0], (2, 3, 5))
    """
    positions = as_starts(dict(enumerate(items_of("boards", boards))))
    if not positions:
        raise ValueError("boards is empty, but a search needs at least one.")
    if simulations is not None:
        simulations = whole_number("simulations", simulations)
    if clock is not None:
        simulations = _simulations_under(clock, positions, simulations)
    count, base_seed = len(positions), seed_of(seed)
    batcher = Batcher(
        evaluate,
        positions,
        simulations or DEFAULT_SIMULATIONS,
        max(count, MOST_CONSIDERED) if batch_size is None else batch_size,
        flag("noise", noise),
        None if clock is None else clock._seconds_left(),
    )
    actions = np.empty((count, 3), np.int64)
    policies = np.empty((count, 3, positions[0].width * positions[0].height), np.float32)
    values = np.empty(count, np.float32)
    begun = 0
    while begun < count or batcher.searches:
        for _ in range(min(batcher.room(), count - begun)):
            batcher.searches.add(begun, positions[begun], base_seed)
            begun += 1
        if clock is not None and clock.should_stop():
            batcher.searches.stop()
        for row, chosen, policy, (value, _, _) in batcher.step():
            actions[row], policies[row], values[row] = chosen, policy, value
    moves = [at.move_of(*chosen) for at, chosen in zip(positions, actions.tolist(), strict=True)]
    return SearchResult(moves, actions, policies, values)
