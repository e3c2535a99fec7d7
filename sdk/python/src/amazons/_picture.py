"""A position as SVG, for a notebook."""

import numpy as np
from numpy.typing import NDArray

from ._core import Position, column_name

SQUARE = 36
MARGIN = 20
LIGHT, DARK, LAST_MOVE = "#f0d9b5", "#b58863", "#cdd26a"
CROWN = "M7 29 L4 10 L12 18 L18 6 L24 18 L32 10 L29 29 Z"
# In the order of the SDK's cells.
PIECES = (
    "",
    '<circle cx="18" cy="18" r="9" fill="#a8322d"/>',
    f'<path d="{CROWN}" fill="#fff" stroke="#222" stroke-linejoin="round"/>',
    f'<path d="{CROWN}" fill="#222" stroke="#222" stroke-linejoin="round"/>',
)


def label(text: str, x: float, y: float) -> str:
    return f'<text x="{x}" y="{y}" fill="#888" text-anchor="middle">{text}</text>'


def to_svg(position: Position, marked: tuple[int, ...]) -> str:
    cells: NDArray[np.int8] = position.cells()
    height, width = cells.shape
    parts = [f"<title>{position.fen()}</title>"]
    for (row, column), cell in np.ndenumerate(cells):
        plain = DARK if (height - row + column) % 2 else LIGHT
        fill = LAST_MOVE if row * width + column in marked else plain
        parts.append(
            f'<g transform="translate({MARGIN + SQUARE * column} {SQUARE * row})">'
            f'<rect width="{SQUARE}" height="{SQUARE}" fill="{fill}"/>{PIECES[cell]}</g>'
        )
    for row in range(height):
        parts.append(label(str(height - row), MARGIN / 2, SQUARE * (row + 0.6)))
    for column in range(width):
        x = MARGIN + SQUARE * (column + 0.5)
        parts.append(label(column_name(column), x, SQUARE * height + 0.7 * MARGIN))
    right, bottom = MARGIN + SQUARE * width, MARGIN + SQUARE * height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {right} {bottom}" '
        f'width="{min(right, 720)}" font-family="sans-serif" font-size="12">{"".join(parts)}</svg>'
    )
