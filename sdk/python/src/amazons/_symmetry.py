"""The symmetries of a board, as functions on an array whose last two axes are rows and columns."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Transform: TypeAlias = Callable[[NDArray[Any]], NDArray[Any]]


def flip_vertical(array: NDArray[Any]) -> NDArray[Any]:
    """Swaps top and bottom. Reshape masks and policies to (..., height, width) first."""
    return np.flip(array, -2)


def flip_horizontal(array: NDArray[Any]) -> NDArray[Any]:
    """Swaps left and right. Reshape masks and policies to (..., height, width) first."""
    return np.flip(array, -1)


def flip_diagonal(array: NDArray[Any]) -> NDArray[Any]:
    """Swaps columns and ranks, so that a1 stays where it is."""
    return np.flip(array, (-2, -1)).swapaxes(-2, -1)


def images_of(grid: NDArray[Any]) -> list[NDArray[Any]]:
    """All eight. The first is the grid itself, and the first four have its shape."""
    images = [grid]
    for flip in (flip_horizontal, flip_vertical, flip_diagonal):
        images += [flip(image) for image in images]
    return images
