"""A position and the moves that led to it."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import items_of, whole_number
from ._core import NAMED_STARTS, Move, Position, column_name
from ._picture import to_svg
from ._symmetry import Grid, Transform, images_of

Color: TypeAlias = Literal["white", "black"]
WHITE: Final = "white"
BLACK: Final = "black"
LETTERS = bytes.maketrans(bytes(range(4)), b".*Qq")  # For the SDK's cells.


def opponent(color: Color) -> Color:
    return BLACK if color == WHITE else WHITE


def as_move(move: Move | str) -> Move:
    return move if isinstance(move, Move) else Move(move)


def as_start(board: Board | str) -> Board:
    start = board.copy() if isinstance(board, Board) else Board(board)
    if start.is_game_over():
        raise ValueError(f"{start.fen()!r} has no legal move. Start from another position.")
    return start


def as_starts(
    boards: Mapping[int, Board | str], size: tuple[int, int] | None = None
) -> list[Position]:
    """The positions of numbered boards, which must have a move, and this size or the first's."""
    positions = []
    for number, board in boards.items():
        position = board._position.copy() if isinstance(board, Board) else _parse_start(board)
        size = size or (position.width, position.height)
        if (position.width, position.height) != size:
            raise ValueError(
                f"boards[{number}] is {position.width}x{position.height}, but all must be "
                f"{size[0]}x{size[1]}."
            )
        if not position.has_move():
            raise ValueError(f"boards[{number}], {position.fen()!r}, has no legal move.")
        positions.append(position)
    return positions


def board_at(position: Position) -> Board:
    board = object.__new__(Board)
    board._position, board._moves = position, []
    return board


def _numbers_of(actions: Iterable[int]) -> list[int]:
    return [whole_number("an action", action, 0) for action in items_of("actions", actions)]


def _parse_start(start: str) -> Position:
    if not isinstance(start, str):
        raise TypeError(f"{start!r} is not a board. Give a name such as '8x8', or a FEN.")
    name = start.strip().lower().replace("startpos", "10x10")
    try:
        return Position(NAMED_STARTS.get(name, start))
    except ValueError as error:
        raise ValueError(
            f"{start[:80]!r} is neither a board's name ({', '.join(NAMED_STARTS)}) nor a FEN. "
            f"As a FEN, {error}."
        ) from None


def _squares_of(width: int, height: int) -> NDArray[np.int64]:
    return np.arange(height * width).reshape(height, width).view(Grid)


@functools.lru_cache
def _images_of_squares(width: int, height: int) -> list[NDArray[np.int64]]:
    return [np.array(image, order="C") for image in images_of(_squares_of(width, height))]


class LegalMoves:
    """The moves of a board as it is now. `len` and `in` do not list them."""

    def __init__(self, position: Position) -> None:
        self._position = position

    def __iter__(self) -> Iterator[Move]:
        return iter(self._position.legal_moves())

    def __len__(self) -> int:
        return self._position.count_moves()

    def __bool__(self) -> bool:
        return self._position.has_move()

    def __contains__(self, move: Move | str) -> bool:
        return self._position.is_legal(as_move(move))

    def count(self) -> int:
        return len(self)

    def __getitem__(self, index: int) -> Move:
        """So that `random.choice` works. To take many, make a list."""
        if isinstance(index, slice):
            return self._position.legal_moves()[index]
        return self._position.nth_move(whole_number("the index", index, -(2**63) + 1))

    def __repr__(self) -> str:
        return f"<{len(self)} legal moves>"


class Board:
    """A game on a board of any size, from a start's name or a FEN.

    Boards are equal, and hash alike, if they have the same position and the same side to move.

    >>> board = Board("6x6")
    >>> board.push("b1-b4/d4")
    >>> print(board)
    . q . . q .
    q . . . . q
    . Q . * . .
    . . . . . .
    Q . . . . Q
    . . . . Q .
    >>> board.turn, board.pop(), len(board.legal_moves)
    ('black', Move('b1-b4/d4'), 544)
    >>> board.push("b1-b6/a6")
    Traceback (most recent call last):
    ValueError: b1-b6/a6 is illegal: the amazon is blocked at b6.
    """

    def __init__(self, start: str = "10x10") -> None:
        self._position = _parse_start(start)
        self._moves: list[Move] = []

    @property
    def width(self) -> int:
        return self._position.width

    @property
    def height(self) -> int:
        return self._position.height

    @property
    def turn(self) -> Color:
        return self._position.turn

    @property
    def legal_moves(self) -> LegalMoves:
        return LegalMoves(self._position)

    @property
    def move_stack(self) -> list[Move]:
        """A copy of the moves that have been pushed."""
        return self._moves.copy()

    def fen(self) -> str:
        return self._position.fen()

    def piece_at(self, square: str) -> str | None:
        """As in a FEN: "Q" for a white amazon, "q" for a black one, "*" for an arrow, or None.

        >>> [Board("Q*1q w").piece_at(square) for square in ("a1", "b1", "c1", "D1")]
        ['Q', '*', None, 'q']
        """
        if (cell := self._position.cell_at(str(square))) is None:
            last = f"{column_name(self.width - 1)}{self.height}"
            raise ValueError(f"{square!r} is no square from a1 to {last}.")
        return (None, "*", "Q", "q")[cell]

    def is_legal(self, move: Move | str) -> bool:
        return self._position.is_legal(as_move(move))

    def push(self, move: Move | str) -> None:
        """Plays a move. An illegal one is a ValueError that says why."""
        move = as_move(move)
        self._position.play(move)
        self._moves.append(move)

    def peek(self) -> Move:
        """The last move."""
        if not self._moves:
            raise IndexError("no move has been pushed.")
        return self._moves[-1]

    def pop(self) -> Move:
        """Takes the last move back, and returns it."""
        self._position.undo(self.peek())
        return self._moves.pop()

    def is_game_over(self) -> bool:
        return not self._position.has_move()

    def winner(self) -> Color | None:
        """None while the side to move has a move.

        >>> Board("Q*q1 w").winner()
        'black'
        """
        return opponent(self.turn) if self.is_game_over() else None

    def result(self) -> str:
        """As in PGN: "1-0", "0-1", or "*" while the game goes on."""
        return {WHITE: "1-0", BLACK: "0-1", None: "*"}[self.winner()]

    def copy(self) -> Board:
        board = object.__new__(type(self))
        board.__dict__.update(
            self.__dict__, _position=self._position.copy(), _moves=self.move_stack
        )
        return board

    def root(self) -> Board:
        """The board before its first move."""
        board = self.copy()
        for move in reversed(self._moves):
            board._position.undo(move)
        board._moves.clear()
        return board

    def territory(self, metric: Literal["queen", "king"] = "queen") -> NDArray[np.int8]:
        """Who reaches each empty square first: 1 for the side to move, -1 for the other, else 0.

        The top rank comes first. The sum is the mover's lead.

        >>> Board("Q4q w").territory("king").tolist()
        [[0, 1, 1, -1, -1, 0]]
        """
        if not isinstance(metric, str) or metric not in ("queen", "king"):
            raise ValueError(f"metric is {metric!r}, but must be 'queen' or 'king'.")
        return self._position.territory(metric == "king")

    def actions_of(self, move: Move | str) -> tuple[int, int, int]:
        """The three actions of a legal move. Each is row * width + column, from the top left.

        >>> Board().actions_of("d1-d7/g7")
        (93, 33, 36)
        """
        return self._position.actions_of(as_move(move))

    def move_of(self, actions: Sequence[int]) -> Move:
        """The legal move that three actions make.

        >>> Board().move_of((93, 33, 36))
        Move('d1-d7/g7')
        """
        numbers = _numbers_of(actions)
        if len(numbers) != 3:
            raise ValueError(f"a move has 3 actions, not {len(numbers)}.")
        return self._position.move_of(*numbers)

    def planes(self, actions: Sequence[int] = ()) -> NDArray[np.uint8]:
        """The observation of VectorEnv after these further actions, of shape (6, height, width).

        The planes are the mover's amazons, the other side's, the arrows, the empty squares, the
        amazon who has been chosen to move, and the one who has landed and is to shoot.

        >>> Board("Q2q w").planes([0, 1])[:, 0].tolist()
        [[0, 1, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]]
        """
        return self._position.planes_after(_numbers_of(actions))

    def action_mask(self, actions: Sequence[int] = ()) -> NDArray[np.bool_]:
        """Which actions are legal after these further actions.

        >>> Board("Q2q w").action_mask([0]).tolist()
        [False, True, True, False]
        """
        return self._position.mask_after(_numbers_of(actions))

    def transform(self, function: Transform) -> Board:
        """The game, flipped or turned by a function that does so to arrays.

        >>> from amazons import flip_horizontal
        >>> Board("Q1*/2q w").transform(flip_horizontal)
        Board('*1Q/q2 w')
        """
        if not callable(function):
            raise TypeError(f"{function!r:.80} is not a function. Give one like flip_vertical.")
        image = np.asarray(function(_squares_of(self.width, self.height)))
        for known in _images_of_squares(self.width, self.height):
            if image.shape == known.shape and (image == known).all():
                return self._image(known)
        raise ValueError(f"{function!r} is no symmetry. It must only flip or turn the array.")

    def symmetries(self) -> list[Board]:
        """This game and its images on a board of the same shape: 8 if it is square, else 4.

        >>> [board.fen() for board in Board("Q2/2q w").symmetries()]
        ['Q2/2q w', '2Q/q2 w', '2q/Q2 w', 'q2/2Q w']
        """
        images = _images_of_squares(self.width, self.height)
        return [self._image(image) for image in images[: 8 if self.width == self.height else 4]]

    def _image(self, sources: NDArray[np.int64]) -> Board:
        height, width = sources.shape
        board = self.copy()
        board._position, board._moves = self._position.image(
            self._moves, width, height, sources.ravel()
        )
        return board

    def __eq__(self, other: object) -> bool:
        return self._position == other._position if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.fen())

    def __copy__(self) -> Board:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_position": self.fen()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _position=Position(state["_position"]))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r})"

    def __str__(self) -> str:
        rows = (row.tobytes().translate(LETTERS).decode() for row in self._position.cells())
        return "\n".join(map(" ".join, rows))

    def _repr_svg_(self) -> str:
        before = self.copy()
        return to_svg(self._position, before.actions_of(before.pop()) if self._moves else ())
