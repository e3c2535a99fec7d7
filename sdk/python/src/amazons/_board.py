"""A position and the moves that led to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Final, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import whole_number
from ._core import NAMED_STARTS, Move, Position, column_name
from ._picture import to_svg
from ._symmetry import Transform, images_of

Color: TypeAlias = Literal["white", "black"]
WHITE: Final = "white"
BLACK: Final = "black"


def opponent(color: Color) -> Color:
    return BLACK if color == WHITE else WHITE


def as_move(move: Move | str) -> Move:
    if isinstance(move, Move):
        return move
    if not isinstance(move, str):
        raise TypeError(f"{move!r} is not a move. Give a Move, or text like 'd1-d7/g7'.")
    return Move(move.strip())


def as_start(board: Board | str) -> Board:
    start = board.copy() if isinstance(board, Board) else Board(board)
    if start.is_game_over():
        raise ValueError(f"{start.fen()!r} has no legal move. Start from another position.")
    return start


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
        return self._position.legal_moves()[index]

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
        name = str(square).lower()
        column = name.rstrip("0123456789")
        columns = [column_name(x) for x in range(self.width)]
        rank = int(name[len(column) :] or 0)
        if column not in columns or not 1 <= rank <= self.height:
            raise ValueError(f"{square!r} is no square from a1 to {columns[-1]}{self.height}.")
        cell: int = self._position.cells()[self.height - rank, columns.index(column)]
        return (None, "*", "Q", "q")[cell]

    def is_legal(self, move: Move | str) -> bool:
        return move in self.legal_moves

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
        while board._moves:
            board.pop()
        return board

    def territory(self, metric: Literal["queen", "king"] = "queen") -> NDArray[np.int8]:
        """Who reaches each empty square first: 1 for the side to move, -1 for the other, else 0.

        The top rank comes first. The sum is the mover's lead.

        >>> Board("Q4q w").territory("king").tolist()
        [[0, 1, 1, -1, -1, 0]]
        """
        if metric not in ("queen", "king"):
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
        if len(actions) != 3:
            raise ValueError(f"a move has 3 actions, not {len(actions)}.")
        self.action_mask(actions)
        return self._position.move_of(*actions)

    def planes(self, actions: Sequence[int] = ()) -> NDArray[np.uint8]:
        """The observation of VectorEnv after these further actions, of shape (6, height, width).

        The planes are the mover's amazons, the other side's, the arrows, the empty squares, the
        amazon who has been chosen to move, and the one who has landed and is to shoot.

        >>> Board("Q2q w").planes([0, 1])[:, 0].tolist()
        [[0, 1, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]]
        """
        planes: NDArray[np.uint8] = self._observe(actions)[0][-1]
        return planes

    def action_mask(self, actions: Sequence[int] = ()) -> NDArray[np.bool_]:
        """Which actions are legal after these further actions.

        >>> Board("Q2q w").action_mask([0]).tolist()
        [False, True, True, False]
        """
        mask: NDArray[np.bool_] = self._observe(actions)[1][-1]
        return mask

    def transform(self, function: Transform) -> Board:
        """The game, flipped or turned by a function that does so to arrays.

        >>> from amazons import flip_horizontal
        >>> Board("Q1*/2q w").transform(flip_horizontal)
        Board('*1Q/q2 w')
        """
        image = np.asarray(function(self._squares()))
        if not any(np.array_equal(image, known) for known in images_of(self._squares())):
            raise ValueError(f"{function!r} is no symmetry. It must only flip or turn the array.")
        return self._image(image)

    def symmetries(self) -> list[Board]:
        """This game and its images on a board of the same shape: 8 if it is square, else 4.

        >>> [board.fen() for board in Board("Q2/2q w").symmetries()]
        ['Q2/2q w', '2Q/q2 w', '2q/Q2 w', 'q2/2Q w']
        """
        images = images_of(self._squares())[: 8 if self.width == self.height else 4]
        return [self._image(image) for image in images]

    def _observe(self, actions: Sequence[int]) -> tuple[NDArray[Any], ...]:
        return self._position.observe_along([whole_number("an action", a, 0) for a in actions])

    def _squares(self) -> NDArray[np.int64]:
        return np.arange(self.height * self.width).reshape(self.height, self.width)

    def _image(self, sources: NDArray[np.int64]) -> Board:
        old = self.root()
        height, width = sources.shape
        new = old.copy()
        new._position = old._position.rearranged(width, height, sources.ravel().tolist())
        targets = np.argsort(sources, axis=None).tolist()
        for move in self._moves:
            new.push(new._position.move_of(*(targets[action] for action in old.actions_of(move))))
            old.push(move)
        return new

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
        return "\n".join(" ".join(".*Qq"[cell] for cell in row) for row in self._position.cells())

    def _repr_svg_(self) -> str:
        before = self.copy()
        return to_svg(self._position, before.actions_of(before.pop()) if self._moves else ())
