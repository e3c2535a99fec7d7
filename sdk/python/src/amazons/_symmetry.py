"""The symmetries of a board, as functions on arrays of its squares."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import MAX_BOARD_SIZE

if TYPE_CHECKING:
    from ._board import Board

Transform: TypeAlias = Callable[[NDArray[Any]], NDArray[Any]]

ACTIONS_OF_MOVE, SQUARES_OF_3X3, SQUARES_OF_4X4 = 3, 9, 16


class Grid(np.ndarray[Any, Any]):
    """An array that is known to be the rows and columns of a board."""


def _may_be_flat(shape: tuple[int, ...]) -> bool:
    """Whether its last axis is more likely all of a board's squares than one row of them."""
    if len(shape) < 2 or max(shape[-2:]) > MAX_BOARD_SIZE:
        return True
    *batch, rows, columns = shape
    if rows == columns:
        return not batch and columns >= SQUARES_OF_4X4
    # A search's policies have a row for each of a move's three actions.
    return columns >= (SQUARES_OF_4X4 if batch and rows != ACTIONS_OF_MOVE else SQUARES_OF_3X3)


def _may_be_actions(array: NDArray[Any]) -> bool:
    """Planes and territory hold nothing above 1, and come as bytes."""
    if array.shape[-1:] != (ACTIONS_OF_MOVE,) or array.dtype.kind not in "iu":
        return False
    return bool(array.dtype == np.int64 or (array > 1).any())


def _flipped(given: ArrayLike, board: "Board | str | None", flip: Transform) -> NDArray[Any]:
    from ._board import Board  # That module needs this one.

    array = np.asanyarray(given)
    if board is None:
        if not isinstance(array, Grid) and _may_be_actions(array):
            raise ValueError(
                "these look like actions, which are numbers of squares. Look them up in the "
                "flipped numbers, as in flip_vertical(np.arange(36), board='6x6')[actions]."
            )
        if not isinstance(array, Grid) and _may_be_flat(array.shape):
            raise ValueError(
                f"the shape {array.shape} does not show which axes are the board's rows and "
                "columns. Say which board it is of, as in board='6x6'."
            )
        return flip(array).copy()  # PyTorch takes no view that runs backwards.
    of = board if isinstance(board, Board) else Board(board)
    grid, squares = (of.height, of.width), of.height * of.width
    if array.shape[-2:] == grid:
        return flip(array).copy()
    if array.shape[-1:] == (squares,):
        return flip(array.reshape(*array.shape[:-1], *grid)).copy().reshape(array.shape)
    raise ValueError(
        f"the shape is {array.shape}, but for this board it must end in {grid} or in {squares}."
    )


def flip_vertical(array: ArrayLike, board: "Board | str | None" = None) -> NDArray[Any]:
    """Swaps top and bottom. The array's last two axes are the rows and the columns.

    With `board`, its last axis may instead be all the squares, as for masks and policies.

    >>> flip_vertical([[0, 1, 2, 3], [4, 5, 6, 7]], board="Q1/1q w").tolist()
    [[2, 3, 0, 1], [6, 7, 4, 5]]
    """
    return _flipped(array, board, lambda grid: grid[..., ::-1, :])


def flip_horizontal(array: ArrayLike, board: "Board | str | None" = None) -> NDArray[Any]:
    """Swaps left and right. The arguments are as for `flip_vertical`."""
    return _flipped(array, board, lambda grid: grid[..., ::-1])


def flip_diagonal(array: ArrayLike, board: "Board | str | None" = None) -> NDArray[Any]:
    """Swaps columns and ranks, so that a1 stays. The arguments are as for `flip_vertical`."""
    return _flipped(array, board, lambda grid: grid[..., ::-1, ::-1].swapaxes(-2, -1))


def images_of(grid: NDArray[Any]) -> list[NDArray[Any]]:
    """All eight. The first is the grid itself, and the first four have its shape."""
    images = [grid]
    for flip in (flip_horizontal, flip_vertical, flip_diagonal):
        images += [flip(image) for image in images]
    return images
