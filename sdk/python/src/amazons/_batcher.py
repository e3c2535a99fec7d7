"""Runs many searches in C++, and takes their positions to the caller's function in batches."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import array_of, whole_number
from ._core import Position, Searches

Evaluate: TypeAlias = Callable[[NDArray[np.uint8], NDArray[np.bool_]], tuple[Any, Any]]

DEFAULT_SIMULATIONS = 64
MOST_TREE_BYTES = 2**30  # Of all trees together.
MOST_BATCH_SQUARES = 2**26
ROUNDING = 1e-3  # By which a value may pass 1.


def most_simulations(positions: Sequence[Position]) -> int:
    """The most that fit into memory, if one position is searched at a time."""
    return MOST_TREE_BYTES // (3 * max(position.node_bytes() for position in positions)) - 1


def _checked(answer: object, rows: int, squares: int) -> list[NDArray[np.float32]]:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise TypeError(f"evaluate returned {answer!r:.60}, but must return (logits, values).")
    logits = array_of("evaluate's array of logits", answer[0], (rows, squares), "numbers")
    values = array_of("evaluate's array of values", answer[1], (rows,), "numbers")
    # The greatest of an array is NaN if any is.
    if np.isnan(logits.max()):
        row = np.isnan(logits).any(axis=1).argmax()
        raise ValueError(f"evaluate gave NaN as a logit, in row {row}. Has the net diverged?")
    if not -1 - ROUNDING <= values.min() <= values.max() <= 1 + ROUNDING:
        row = (np.abs(values.astype(float)) <= 1 + ROUNDING).argmin()
        raise ValueError(
            f"evaluate gave the value {values[row]!s:.20} in row {row}, but a value must be from "
            "-1 to 1, and not NaN."
        )
    return [np.ascontiguousarray(array, np.float32) for array in (logits, values)]


class Batcher:
    """`positions` are of one size, and have as many amazons as any that it will be given."""

    def __init__(
        self,
        evaluate: Evaluate,
        positions: Sequence[Position],
        simulations: int,
        batch_size: int,
        noise: bool = True,
        seconds: float | None = None,
    ) -> None:
        if not callable(evaluate):
            raise TypeError(f"evaluate is {evaluate!r:.40}, but must be a function.")
        most = most_simulations(positions)
        simulations = whole_number("simulations", simulations, most=most)
        self._evaluate = evaluate
        self._squares = positions[0].width * positions[0].height
        self._rows = min(
            whole_number("batch_size", batch_size), MOST_BATCH_SQUARES // self._squares
        )
        # A tree of few simulations still has its policies to hold.
        tree_bytes = MOST_TREE_BYTES * (simulations + 1) // (most + 1) + 12 * self._squares
        self._most_searches = max(min(self._rows, MOST_TREE_BYTES // tree_bytes), 1)
        self.searches = Searches(positions[0], simulations, noise, seconds)

    def room(self) -> int:
        """How many more searches may be added."""
        return self._most_searches - len(self.searches)

    def step(self) -> list[tuple[int, list[int], NDArray[np.float32], list[float]]]:
        """Evaluates one batch. Gives the id, actions, policies and values of each move found."""
        observations, masks = self.searches.next_batch(self._rows)
        if rows := len(masks):
            answer = self._evaluate(observations, masks)
            self.searches.evaluate(*_checked(answer, rows, self._squares))
        return self.searches.take_found()
