"""An engine's games against itself, on several cores."""

import itertools
import math
import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ._board import Board
from ._client import Client, Limits, Report, position_line
from ._game_rows import Arrays, Openings, Repeats, arrays_of
from ._protocol import LARGEST_SEED

GAMES_QUEUED_PER_ENGINE = 4

Actions: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True)
class Settings:
    openings: Openings
    limits: Limits
    multipv: int
    sampled_plies: int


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
        rows = len(self.actions)
        weights = np.bincount(self._cells, self._weights, rows * self._squares).reshape(rows, -1)
        policies = weights / weights.sum(axis=1, keepdims=True)
        return arrays_of(self._start, self.actions, policies, np.repeat(self._scores, 3))


def _play_game(engine: Client, settings: Settings, number: int) -> Arrays | None:
    """None if the game was over before the engine had moved."""
    board, chance = settings.openings.of_game(number)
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


def engine_games(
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
