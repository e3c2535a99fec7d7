"""Games from files, through `amazons-host convert`."""

import json
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ._board import Board, Color
from ._core import Move
from ._host import Host
from ._protocol import Score

BAD_INPUT = 2  # The host's exit status.


@dataclass(frozen=True)
class Game:
    """A recorded game. `start` is a FEN. What the file does not say is None.

    That holds for `winner` too. `end().winner()` tells whether the last position has one.
    """

    start: str
    moves: list[Move]
    winner: Color | None
    white: str | None
    black: str | None
    reason: str | None
    scores: list[Score | None]

    def board(self) -> Board:
        """The position before the first move."""
        return Board(self.start)

    def end(self) -> Board:
        """The position after the last move."""
        board = self.board()
        for move in self.moves:
            board.push(move)
        return board


def _game_of(fields: dict[str, Any]) -> Game:
    return Game(
        moves=[Move(text) for text in fields["moves"]],
        scores=[score and Score(**score) for score in fields["scores"]],
        **{key: fields[key] for key in ("start", "winner", "white", "black", "reason")},
    )


def read_games(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> Iterator[Game]:
    """Yields the games of a file in any format that the host reads, without holding them all.

    A game that cannot be read is a ValueError that names its line, or with `skip_bad` a warning.

    >>> from pathlib import Path
    >>> _ = Path("game.pgn").write_text("1. d1-d7/g7 g10-g8/e8 0-1")
    >>> [(game.moves, game.winner) for game in read_games("game.pgn")]
    [([Move('d1-d7/g7'), Move('g10-g8/e8')], 'black')]
    """
    flags = [
        f"--{key}={value}" for key, value in (("from", format), ("encoding", encoding)) if value
    ]
    os.stat(path)  # A missing file is the usual exception, and is raised at once.
    file = os.fspath(path)
    if file.startswith("-"):
        file = os.path.join(os.curdir, file)
    arguments = ["convert", file, "--to=json", *flags, *["--skip-bad"] * skip_bad]
    return _games_of(Host(arguments, stdin=None))  # The file may be this process's stdin.


def _games_of(host: Host) -> Iterator[Game]:
    try:
        # Each game has a line, between those that open and close the list.
        with open(host.output.fileno(), "rb", closefd=False) as lines:
            for line in lines:
                if line.startswith(b'{"id"'):
                    yield _game_of(json.loads(line.rstrip(b",\n")))
        status = host.wait()
        if status == BAD_INPUT:
            raise ValueError(host.errors().replace("error: ", "", 1))
        if status != 0:
            raise RuntimeError(f"amazons-host {host.describe_end()}. {host.errors()}")
        for note in host.errors().splitlines():
            warnings.warn(note.partition(": ")[2] or note, stacklevel=2)
    finally:
        host.close()
