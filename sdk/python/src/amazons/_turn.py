"""What a served function is told of a move, and what it may report."""

import math
import re
import threading
import time
from collections.abc import Iterable, Mapping
from typing import Any, TextIO

from ._arguments import items_of, number, whole_number
from ._board import WHITE, Board, as_move
from ._core import Move
from ._protocol import WHOLE_SHARE, Score

SECONDS_OF_BARE_GO = 1
USABLE_TIME = 0.85  # The rest is for the answer to travel.
MOVES_LEFT = 20


class Search:
    """What `choose` may know of the move in hand, and how it reports on it.

    `seconds`, `nodes` and `depth` are its limits, or None. `options` has each option's value.
    """

    def __init__(
        self, options: Mapping[str, Any], go: "Request", board: Board, out: TextIO
    ) -> None:
        limits = {name: int(value) for name, value in re.findall(r"(\w+) (-?\d+)", go.arguments)}
        side = "w" if board.turn == WHITE else "b"
        times: list[float] = [limits["movetime"]] if "movetime" in limits else []
        if (clock := limits.get(f"{side}time")) is not None:
            times.append(min(clock / MOVES_LEFT + limits.get(f"{side}inc", 0), clock / 2))
        self.options = dict(options)
        self.nodes: int | None = limits.get("nodes")
        self.depth: int | None = limits.get("depth")
        if not times and self.nodes is None and self.depth is None and not go.is_endless():
            times.append(1000 * SECONDS_OF_BARE_GO)
        self.seconds: float | None = USABLE_TIME * max(min(times), 0) / 1000 if times else None
        self._go, self._out = go, out
        self._squares = board.width * board.height

    def should_stop(self, nodes: int = 0) -> bool:
        """True once the time or the nodes are spent, or an answer is wanted now.

        It knows nothing of `depth`, which the search must keep to by itself.
        """
        is_late = (left := self._seconds_left()) is not None and left < 0
        return is_late or self._go.stop.is_set() or (self.nodes is not None and nodes >= self.nodes)

    def report(
        self,
        score: Score | float | None = None,
        *,
        pv: Move | str | Iterable[Move | str] = (),
        multipv: int | None = None,
        share: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> None:
        """Tells the host of a line. A plain `score` is the mover's lead in squares.

        To report several moves, give each its `pv` and its rank as `multipv`, from 1 for the best.
        A `share` is the part of the search that went into such a move, from 0 to 1.
        """
        moves = list(map(as_move, [pv] if isinstance(pv, Move | str) else items_of("pv", pv)))
        if multipv is not None:
            whole_number("multipv", multipv)
        if share is not None and (multipv is None or not moves):
            raise ValueError("a share needs its move as pv, and that move's rank as multipv.")
        if share is not None and not 0 <= number("share", share) <= 1:
            raise ValueError(f"share is {share}, but must be from 0 to 1. Divide by the total.")
        if score is not None and not isinstance(score, Score):
            score = self._score_of(number("score", score))
        fields = {
            "depth": depth,
            "multipv": multipv,
            "score cp": score.cp if score else None,
            "score mate": score.mate if score else None,
            "nodes": nodes,
            "share": share and round(WHOLE_SHARE * float(share)),
        }
        words = [
            f"{key} {int(number(key, value))}" for key, value in fields.items() if value is not None
        ]
        print("info", *words, *(["pv", *moves] if moves else []), file=self._out)

    def _seconds_left(self) -> float | None:
        return None if self.seconds is None else self._go.time + self.seconds - time.monotonic()

    def _score_of(self, lead: float) -> Score | None:
        """Searches often value a win as infinity, which is a lead of the whole board."""
        if math.isinf(lead):
            lead = math.copysign(self._squares, lead)
        return None if math.isnan(lead) else Score(cp=round(100 * lead))


class Request:
    def __init__(self, line: str) -> None:
        self.word, self.arguments = [*line.split(None, 1), "", ""][:2]
        self.time = time.monotonic()
        self.stop = threading.Event()

    def is_endless(self) -> bool:
        return "infinite" in self.arguments.split()
