"""Games from files and into them, through `amazons-host convert`."""

import json
import os
import shutil
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from ._arguments import flag, path_of
from ._board import Board
from ._game import Game, game_from_json, game_to_json
from ._host import Host

BAD_INPUT = 2  # The host's exit status.
WRITTEN_FORMATS = ("pgn", "sgf", "json")
STDIN = "/dev/stdin"


def read_games(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> Iterator[Game]:
    """Yields the games of a file in any format that the host reads, without holding them all.

    A game that cannot be read is a ValueError that names its line, or with `skip_bad` a warning.

    >>> _ = Path("game.pgn").write_text("1. d1-d7/g7 {Usual} g10-g8/e8 0-1")
    >>> [(game.moves, game.comments, game.winner) for game in read_games("game.pgn")]
    [([Move('d1-d7/g7'), Move('g10-g8/e8')], {1: 'Usual'}, 'black')]
    """
    options = {"from": format, "encoding": encoding}
    flags = [f"--{key}={value}" for key, value in options.items() if value is not None]
    flags += ["--skip-bad"] * flag("skip_bad", skip_bad)
    file = path_of("path", path)
    os.stat(file)  # A missing file is the usual exception, and is raised at once.
    if file.startswith("-"):
        file = os.path.join(os.curdir, file)
    arguments = ["convert", file, "--to=json", *flags]
    return _games_of(Host(arguments, stdin=None))  # The file may be this process's stdin.


def write_games(
    games: Iterable[Game | Board], path: str | os.PathLike[str], *, format: str | None = None
) -> None:
    """Writes games, with their comments and variations. A Board stands for its moves.

    `format` is "pgn", "sgf" or "json", and by default the end of the file's name. The file is
    replaced only once all is written, so the games may come from it. A warning tells of anything
    that the format cannot hold.

    >>> write_games([Game("6x6", ["b1-b4/d4"], comments={1: "Bold"})], "games.sgf")
    >>> [game.comments for game in read_games("games.sgf")]
    [{1: 'Bold'}]
    """
    file = Path(path_of("path", path))
    kind = str(file.suffix[1:] if format is None else format).lower()
    if kind not in WRITTEN_FORMATS:
        raise ValueError(f"{file} cannot be written as {kind!r}. Give format pgn, sgf or json.")
    if not isinstance(games, Iterable) or isinstance(games, str):
        raise TypeError(f"games is {games!r:.40}, but must be a list of games.")
    with _replacing(file) as out, tempfile.TemporaryFile() as lines:
        for number, game in enumerate(games, 1):
            try:
                text = json.dumps(game_to_json(game), ensure_ascii=False, default=_plain_value)
                lines.write(f"{text}\n".encode())
            except (TypeError, ValueError) as error:
                kind_of_error = TypeError if isinstance(error, TypeError) else ValueError
                raise kind_of_error(f"game {number}: {error}") from None
        if lines.tell() == 0:
            raise ValueError(f"there is no game to write, so {file} stays as it was.")
        lines.seek(0)
        with _output_of(Host(["convert", STDIN, "--from=json", f"--to={kind}"], lines)) as output:
            shutil.copyfileobj(output, out)


def _plain_value(value: object) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"{value!r:.40} is neither text nor a number.")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """Writes a file whole, or not at all. A pipe or a device is written as it is."""
    if path.exists() and not path.is_file():
        with path.open("wb") as out:
            yield out
        return
    target = path.resolve()
    target.parent.stat()  # So that the error names the folder that is missing.
    with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as folder:
        with (new := Path(folder, target.name)).open("wb") as out:
            yield out
        if target.exists():
            shutil.copymode(target, new)
        new.replace(target)


@contextmanager
def _output_of(host: Host) -> Iterator[IO[bytes]]:
    """Once that is read, the host's error is raised, and its notes become warnings."""
    try:
        with open(host.output.fileno(), "rb", closefd=False) as output:
            yield output
        status = host.wait()
        if status == BAD_INPUT:
            raise ValueError(host.errors().replace("error: ", "", 1).removeprefix(f"{STDIN}, "))
        if status != 0:
            raise RuntimeError(f"amazons-host {host.describe_end()}. {host.errors()}")
        for note in host.errors().splitlines():
            warnings.warn(note.partition(": ")[2] or note, stacklevel=4)
    finally:
        host.close()


def _games_of(host: Host) -> Iterator[Game]:
    with _output_of(host) as lines:
        # Each game has a line, between those that open and close the list.
        for line in lines:
            if line.startswith(b'{"id"'):
                yield game_from_json(json.loads(line.rstrip(b",\n")))
