"""Checks of what callers give."""

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")

KINDS = {"bools": "b", "whole numbers": "iu", "numbers": "iuf"}  # As numpy names them.


def whole_number(name: str, value: SupportsIndex, least: int = 1, most: int = 2**63 - 1) -> int:
    try:
        whole = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r:.40}, but must be a whole number.") from None
    if not least <= whole <= most:
        bound = f"at least {least}" if whole < least else f"at most {most}"
        raise ValueError(f"{name} is {whole}, but must be {bound}.")
    return whole


def number(name: str, value: SupportsFloat) -> float:
    try:
        if not isinstance(value, str | bytes):
            return float(value)
    except (TypeError, OverflowError):
        pass
    raise TypeError(f"{name} is {value!r:.40}, but must be a number.")


def flag(name: str, value: bool) -> bool:
    """Any text would be true, even "false"."""
    if not isinstance(value, int | np.bool_):
        raise TypeError(f"{name} is {value!r:.40}, but must be True or False.")
    return bool(value)


def seed_of(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8), "big")
    return whole_number("seed", seed, 0, 2**64 - 1)


def path_of(name: str, value: str | os.PathLike[str]) -> str:
    try:
        return os.fsdecode(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r:.40}, but must be text or a path.") from None


def items_of(name: str, items: Iterable[Item]) -> list[Item]:
    """Text would be taken letter by letter, and a set or a dict in an order that nobody meant."""
    try:
        iterator = None if isinstance(items, (str, bytes, set, dict)) else iter(items)
    except TypeError:
        iterator = None
    if iterator is None:
        raise TypeError(f"{name} is {items!r:.40}, but must be a list.")
    return list(iterator)


def by_name(name: str, values: Mapping[str, Item]) -> Mapping[str, Item]:
    if not isinstance(values, Mapping) or not all(isinstance(key, str) for key in values):
        raise TypeError(f"{name} is {values!r:.40}, but must be a dict with names as its keys.")
    return values


def array_of(
    name: str,
    given: object,
    shape: tuple[int, ...],
    kind: Literal["bools", "whole numbers", "numbers"],
) -> NDArray[Any]:
    try:
        array = np.asarray(given)
    except (TypeError, ValueError, RuntimeError) as error:  # Such as of a tensor on a GPU.
        raise TypeError(f"{name} cannot be read as a numpy array: {error}") from None
    if array.shape != shape:
        raise ValueError(f"{name} has the shape {array.shape}, but needs {shape}.")
    if array.dtype.kind not in KINDS[kind]:
        raise TypeError(f"{name} has the dtype {array.dtype}, but needs {kind}.")
    return array
