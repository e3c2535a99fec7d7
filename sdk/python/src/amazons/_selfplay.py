"""Training data from the games of an engine or a net against itself."""

import os
from collections import defaultdict
from contextlib import closing

import numpy as np
from tqdm.auto import tqdm

from ._arguments import flag, path_of, seed_of, whole_number
from ._batcher import DEFAULT_SIMULATIONS, Batcher, Evaluate
from ._board import Board, as_start
from ._client import Limits
from ._engine_games import Settings, engine_games
from ._game_rows import Arrays, Openings
from ._net_games import net_games

DEFAULT_BATCH_SIZE = 256
DEFAULT_NODES = 2000


class Table:
    """The rows of all games. They grow in place, so that the data is never held twice."""

    def __init__(self) -> None:
        self._bytes: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._last: Arrays = {}
        self._games = self._rows = 0

    def add(self, game: Arrays) -> None:
        self._last = {**game, "games": np.full(len(game["actions"]), self._games)}
        self._games += 1
        for key, array in self._last.items():
            self._bytes[key] += array.tobytes()
        self._rows += len(game["actions"])  # Last, since Ctrl-C may cut a game short.

    def arrays(self) -> Arrays:
        whole = {
            key: np.frombuffer(self._bytes[key], array.dtype).reshape(-1, *array.shape[1:])
            for key, array in self._last.items()
        }
        return {key: array[: self._rows] for key, array in whole.items()}


def _refuse(player: str, **arguments: object) -> None:
    if given := [name for name, value in arguments.items() if value is not None]:
        raise TypeError(f"{given[0]} means nothing when the player is {player}. Leave it out.")


def selfplay(
    player: str | os.PathLike[str] | Evaluate,
    games: int,
    *,
    board: Board | str = "10x10",
    seed: int | None = None,
    opening_plies: int = 2,
    progress: bool = True,
    simulations: int | None = None,
    batch_size: int | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    movetime: int | None = None,
    multipv: int | None = None,
    sampled_plies: int | None = None,
    concurrency: int | None = None,
    timeout: float | None = None,
) -> Arrays:
    """Plays different games of a player against itself, and returns a row for each action.

    A game begins with `opening_plies` random moves, which get no rows. The arrays are
    `observations`, `action_masks` and `turns`, as from VectorEnv; the `actions` played; the
    search's `policies` and `scores`; `results`, which are 1 or -1; and the number of each row's
    game, in `games`. Scores and results are for the side that acts. If an exception stops it, even
    Ctrl-C, that exception's `data` has the games so far.

    The player may be a function, as for `search`. It then has `simulations` for each action (64),
    and gets up to `batch_size` positions at a time (256). Its scores are values from -1 to 1.

    The other arguments are for an engine. With no limit, it searches 2000 nodes. Its policies are
    the shares of its best `multipv` moves (8), by which its first `sampled_plies` (6) are drawn.
    Its scores are in squares, or NaN if it gives none. If it repeats its searches, a seed gives the
    same data at any `concurrency` (the number of cores). `timeout` is as for Engine.

    >>> data = selfplay("otrera", games=2, board="6x6", seed=1, progress=False)
    >>> data["observations"].shape[1:], data["policies"].shape[1:], int(data["games"][-1])
    ((6, 6, 6), (36,), 1)
    """
    count = whole_number("games", games)
    start = as_start(board)
    openings = Openings(start, whole_number("opening_plies", opening_plies, 0), seed_of(seed))
    if callable(player):
        _refuse("a function", nodes=nodes, depth=depth, movetime=movetime, multipv=multipv)
        _refuse("a function", sampled_plies=sampled_plies, concurrency=concurrency, timeout=timeout)
        batcher = Batcher(
            player,
            [start._position],
            DEFAULT_SIMULATIONS if simulations is None else simulations,
            DEFAULT_BATCH_SIZE if batch_size is None else batch_size,
        )
        played = net_games(batcher, count, openings)
    else:
        _refuse("an engine", simulations=simulations, batch_size=batch_size)
        if nodes is None and depth is None and movetime is None:
            nodes = DEFAULT_NODES
        settings = Settings(
            openings,
            Limits.of(movetime, nodes, depth),
            8 if multipv is None else whole_number("multipv", multipv),
            6 if sampled_plies is None else whole_number("sampled_plies", sampled_plies, 0),
        )
        cores = len(os.sched_getaffinity(0)) if concurrency is None else concurrency
        workers = min(count, whole_number("concurrency", cores))
        name = path_of("player", player)
        played = engine_games(name, count, settings, workers, 60 if timeout is None else timeout)
    table = Table()
    try:
        with closing(played):
            for game in tqdm(
                played, total=count, unit="game", disable=not flag("progress", progress)
            ):
                table.add(game)
    except BaseException as error:
        vars(error)["data"] = table.arrays()
        raise
    return table.arrays()
