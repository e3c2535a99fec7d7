"""Training data from an engine's games against itself."""

import hashlib
import itertools
import math
import os
import random
import threading
from collections import defaultdict, deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray
from tqdm.auto import tqdm

from ._arguments import whole_number
from ._board import Board, as_start
from ._client import Client, Limits, Report, position_line
from ._protocol import LARGEST_SEED

DEFAULT_NODES = 2000
MOST_REPEATS = 1000  # In a row.
GAMES_QUEUED_PER_ENGINE = 4

Arrays: TypeAlias = dict[str, NDArray[Any]]
Actions: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True)
class Settings:
    start: Board
    limits: Limits
    multipv: int
    opening_plies: int
    sampled_plies: int
    seed: int


class GameRows:
    """The rows of one game, three for each move."""

    def __init__(self, start: Board) -> None:
        self._start = start.copy()
        self._squares = start.width * start.height
        self.actions: list[int] = []
        self._cells: list[int] = []  # Places in the policies, as if those were one long row.
        self._weights: list[int] = []
        self._scores: list[float] = []

    def add(self, played: Actions, shares: dict[Actions, int], best: Report) -> None:
        """Each action's policy is over the moves that begin with the actions before it."""
        first = len(self.actions) * self._squares
        for move, share in shares.items():
            for stage in range(3):
                self._cells.append(first + stage * self._squares + move[stage])
                self._weights.append(share)
                if move[stage] != played[stage]:
                    break
        self.actions += played
        if best.score_kind == "mate":
            self._scores.append(self._squares if int(best.score_value) > 0 else -self._squares)
        else:
            self._scores.append(int(best.score_value) / 100 if best.score_kind else math.nan)

    def arrays(self) -> Arrays:
        """The side that made the last move has won."""
        rows = len(self.actions)
        observations, masks, turns = self._start._position.observe_along(self.actions)
        weights = np.bincount(self._cells, self._weights, rows * self._squares).reshape(rows, -1)
        return {
            "observations": observations[:rows],
            "action_masks": masks[:rows],
            "turns": turns[:rows],
            "actions": np.array(self.actions, np.int64),
            "policies": (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32),
            "scores": np.array(self._scores, np.float32).repeat(3),
            "results": np.where(turns[:rows] == turns[rows - 1], 1, -1).astype(np.float32),
        }


def _play_game(engine: Client, settings: Settings, number: int) -> Arrays | None:
    """None if the game was over before the engine had moved."""
    chance = random.Random(f"{settings.seed} {number}")
    board = settings.start.copy()
    for _ in range(settings.opening_plies):
        if board.is_game_over():
            break
        board.push(board._position.random_move(chance.getrandbits(64)))
    if largest := engine.largest("Seed"):
        engine.configure({"Seed": chance.randint(1, min(largest, LARGEST_SEED))})
    engine.new_game()
    rows, position = GameRows(board), position_line(board)
    while not board.is_game_over():
        reports = engine.search(board, position, settings.limits, settings.multipv)
        if not reports:
            break
        moves = [engine.actions_of(report, board) for report in reports]
        shares = {move: int(r.share) for move, r in zip(moves, reports, strict=True) if r.share}
        played = moves[0]
        if played not in shares:
            shares = {played: 1}
        if len(rows.actions) < 3 * settings.sampled_plies:
            [played] = chance.choices(list(shares), list(shares.values()))
        rows.add(played, shares, reports[0])
        move = board._position.move_of(*played)
        board.push(move)
        position += f" {move}"
    return rows.arrays() if rows.actions else None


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


class Repeats:
    """Tells new games from those that have been played, and gives up once no new ones come."""

    def __init__(self) -> None:
        self.seen: set[bytes] = set()
        self._in_a_row = 0

    def is_new(self, game: Arrays | None) -> TypeGuard[Arrays]:
        if game:
            key = game["observations"][0].tobytes() + game["actions"].tobytes()
            if (digest := hashlib.sha256(key).digest()) not in self.seen:
                self.seen.add(digest)
                self._in_a_row = 0
                return True
        self._in_a_row += 1
        if self._in_a_row == MOST_REPEATS:
            raise ValueError(
                f"after {len(self.seen)} games, {MOST_REPEATS} in a row were repeats or had no "
                "move of the engine. Ask for fewer games, or change opening_plies or sampled_plies."
            )
        return False


def _distinct_games(
    player: str, count: int, settings: Settings, workers: int, timeout: float
) -> Generator[Arrays, None, None]:
    """Game N depends only on the seed and on N, whichever engine plays it."""
    engines: dict[int, Client] = {}
    is_closing = threading.Event()
    failure: Future[Arrays | None] = Future()  # So that it need not wait for the games before it.

    def play(number: int) -> Arrays | None:
        thread = threading.get_ident()
        try:
            if is_first := thread not in engines:
                engines[thread] = Client(player, timeout)
            if is_closing.is_set():
                return None
            if is_first:
                engines[thread].connect()
            return _play_game(engines[thread], settings, number)
        except Exception as error:
            with suppress(InvalidStateError):
                failure.set_exception(error)
            raise

    pool, repeats, numbers = ThreadPoolExecutor(workers), Repeats(), itertools.count()
    queued: deque[Future[Arrays | None]] = deque()
    try:
        while wanted := count - len(repeats.seen):
            while len(queued) < min(wanted, GAMES_QUEUED_PER_ENGINE * workers):
                queued.append(pool.submit(play, next(numbers)))
            wait([queued[0], failure], return_when=FIRST_COMPLETED)
            game = (queued.popleft() if queued[0].done() else failure).result()
            if repeats.is_new(game):
                yield game
    finally:
        is_closing.set()
        pool.shutdown(wait=False, cancel_futures=True)
        for engine in list(engines.values()):
            engine.host.interrupt()
        pool.shutdown()
        for engine in engines.values():
            engine.host.close()


def selfplay(
    player: str | os.PathLike[str],
    games: int,
    *,
    board: Board | str = "10x10",
    nodes: int | None = None,
    depth: int | None = None,
    movetime: int | None = None,
    seed: int | None = None,
    multipv: int = 8,
    opening_plies: int = 2,
    sampled_plies: int = 6,
    concurrency: int | None = None,
    timeout: float = 60,
    progress: bool = True,
) -> Arrays:
    """Plays different games of a player against itself, and returns a row for each action.

    A game begins with `opening_plies` random moves, which get no rows. The next `sampled_plies`
    are drawn by their shares of the search, and the rest are the engine's choice. With no limit, a
    search has 2000 nodes. A player that repeats its searches gives the same data for a seed at any
    `concurrency`, which is the number of cores by default.

    The arrays are `observations`, `action_masks` and `turns`, as from VectorEnv; the `actions`
    played; `policies`, from the shares of the best `multipv` moves; the engine's `scores`, in
    squares; `results`, which are 1 or -1; and the number of each row's game, in `games`. Scores
    and results are for the side that acts. Where the player gives no score, it is NaN.

    If it is stopped by an exception, even by Ctrl-C, that exception's `data` has the games so far.

    >>> data = selfplay("otrera", games=2, board="6x6", seed=1, progress=False)
    >>> data["observations"].shape[1:], data["policies"].shape[1:], int(data["games"][-1])
    ((6, 6, 6), (36,), 1)
    """
    count = whole_number("games", games)
    if nodes is None and depth is None and movetime is None:
        nodes = DEFAULT_NODES
    settings = Settings(
        as_start(board),
        Limits.of(movetime, nodes, depth),
        whole_number("multipv", multipv),
        whole_number("opening_plies", opening_plies, 0),
        whole_number("sampled_plies", sampled_plies, 0),
        int.from_bytes(os.urandom(8), "big")
        if seed is None
        else whole_number("seed", seed, 0, 2**64),
    )
    cores = len(os.sched_getaffinity(0))
    workers = min(count, cores if concurrency is None else whole_number("concurrency", concurrency))
    table = Table()
    try:
        with closing(_distinct_games(os.fspath(player), count, settings, workers, timeout)) as new:
            for game in tqdm(new, total=count, unit="game", disable=not progress):
                table.add(game)
    except BaseException as error:
        vars(error)["data"] = table.arrays()
        raise
    return table.arrays()
