"""Checks of the numbers that callers give."""

import operator
from typing import SupportsIndex


def whole_number(name: str, value: SupportsIndex, least: int = 1, most: int = 2**63 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r}, but must be a whole number.") from None
    if not least <= number <= most:
        bound = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{name} is {number}, but must be {bound}.")
    return number
