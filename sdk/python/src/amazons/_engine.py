"""Plays and analyses with any player."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass

from ._arguments import path_of, whole_number
from ._board import Board, board_at
from ._client import Client, Limits, Report, position_line
from ._core import Move
from ._protocol import WHOLE_SHARE, Score


@dataclass(frozen=True)
class Line:
    """A move that an engine has looked at. What the engine did not report is None.

    `share` is the part of the search that went into the move, from 0 to 1. `pv` is the move and the
    play that is expected after it, as far as that is legal.
    """

    move: Move
    score: Score | None
    share: float | None
    pv: list[Move]
    depth: int | None
    nodes: int | None


@dataclass(frozen=True)
class PlayResult:
    """`move` is None if the engine resigned."""

    move: Move | None
    score: Score | None

    @property
    def resigned(self) -> bool:
        return self.move is None


class Engine:
    """A running player, named as on the host's command line.

    `timeout` is the seconds that it may take to start, or to answer beyond its `movetime`. A fault
    of the player is an EngineError with its last words, and closes the engine. Threads may share
    an engine, but processes may not.

    >>> board = Board("8x8")
    >>> with Engine("otrera") as engine:
    ...     lines = engine.analyse(board, nodes=2000, multipv=8)
    >>> len(lines), 0 < sum(line.share for line in lines) <= 1
    (8, True)
    """

    def __init__(self, player: str | os.PathLike[str], *, timeout: float = 60) -> None:
        self._client = Client(path_of("player", player), timeout)
        self._client.connect()
        #: What the player says of itself, such as its "name" and "author".
        self.id: dict[str, str] = self._client.id
        #: The declaration of each option by its name, such as "spin default 1 min 1 max 64".
        self.options: dict[str, str] = self._client.options
        self.new_game()

    def configure(self, options: Mapping[str, object]) -> None:
        """Sets the player's options. An unknown name or an unfit value is a ValueError."""
        self._client.configure(options)

    def new_game(self) -> None:
        """Tells the player to forget the game so far."""
        self._client.new_game()

    def play(
        self,
        board: Board,
        *,
        movetime: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> PlayResult:
        """Asks for a move. `movetime` is in milliseconds, and is 1000 if there is no limit."""
        lines = self.analyse(board, movetime=movetime, nodes=nodes, depth=depth)
        return PlayResult(lines[0].move, lines[0].score) if lines else PlayResult(None, None)

    def analyse(
        self,
        board: Board,
        *,
        movetime: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        multipv: int = 1,
    ) -> list[Line]:
        """Up to `multipv` lines, the engine's choice first. There are none if it resigns."""
        if not isinstance(board, Board):
            raise TypeError(f"{board!r} is not a Board. Make one with amazons.Board(...).")
        if board.is_game_over():
            raise ValueError(f"the game is over: {board.turn} has no move in {board.fen()!r}.")
        limits, count = Limits.of(movetime, nodes, depth), whole_number("multipv", multipv)
        reports = self._client.search(board, position_line(board), limits, count)
        return [self._line_of(report, board) for report in reports]

    def close(self) -> None:
        """Ends the player, and all that it has started."""
        self._client.host.close()

    quit = close

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _line_of(self, report: Report, board: Board) -> Line:
        self._client.actions_of(report, board)
        after, pv = board_at(board._position.copy()), []
        for move in map(Move, report.pv.split()):
            if not after.is_legal(move):
                break
            after.push(move)
            pv.append(move)
        share = int(report.share) / WHOLE_SHARE if report.share else None
        depth, nodes = (int(text) if text else None for text in (report.depth, report.nodes))
        return Line(pv[0], report.score(), share, pv, depth, nodes)
