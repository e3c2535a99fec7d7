"""Any player, behind `amazons-host engine`."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from ._arguments import whole_number
from ._board import Board
from ._core import Move
from ._host import LAST_WORDS, EngineError, Host
from ._protocol import WHOLE_SHARE, Score, format_option_value

# The host writes the fields of every engine in this order.
INFO = re.compile(
    r"\ninfo(?: depth (\d+))?(?: multipv (\d+))?(?: score (cp|mate) (-?\d+))?(?: nodes (\d+))?"
    r"(?: nps \d+)?(?: time \d+)?(?: share (\d+))?(?: pv ((?:[a-z]+\d+-\S+ ?)+))?"
)


class Report(NamedTuple):
    """An `info` line as text, in which a field that was not given is empty."""

    depth: str = ""
    rank: str = ""
    score_kind: str = ""
    score_value: str = ""
    nodes: str = ""
    share: str = ""
    pv: str = ""

    def score(self) -> Score | None:
        return Score(**{self.score_kind: int(self.score_value)}) if self.score_kind else None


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


@dataclass(frozen=True)
class Limits:
    go: str
    seconds: float

    @staticmethod
    def of(movetime: int | None, nodes: int | None, depth: int | None) -> Limits:
        given = {"movetime": movetime, "nodes": nodes, "depth": depth}
        words = [f"{key} {whole_number(key, n)}" for key, n in given.items() if n is not None]
        return Limits(" ".join(["go", *words]), (movetime or 0) / 1000 if words else 1)


def _last_round(answer: str, best: str) -> list[Report]:
    """An engine reports its lines in rounds, best first. Its own choice is put first."""
    by_move: dict[str, Report] = {}
    chosen = Report(pv=best)
    for report in map(Report._make, INFO.findall(answer)):
        is_first = report.rank in ("", "1")
        if report.pv:
            if is_first:
                by_move = {}
            by_move.setdefault(report.pv.partition(" ")[0], report)
        elif is_first and report.score_kind:
            chosen = report._replace(pv=best)
    return [by_move.pop(best, chosen), *by_move.values()]


class Engine:
    """A running player, named as on the host's command line.

    `timeout` is the seconds that it may take to start, or to answer beyond its `movetime`. A fault
    of the player is an EngineError with its last words, and closes the engine.

    >>> board = Board("8x8")
    >>> with Engine("otrera") as engine:
    ...     lines = engine.analyse(board, nodes=2000, multipv=8)
    >>> len(lines), 0 < sum(line.share for line in lines) <= 1
    (8, True)
    """

    def __init__(self, player: str | os.PathLike[str], *, timeout: float = 60) -> None:
        if not 0 < timeout <= 86_400:
            raise ValueError(f"timeout is {timeout}, but must be over 0 and at most 86400 seconds.")
        self._player, self._timeout = os.fspath(player), timeout
        self._host = Host(["engine", "--timeout", str(math.ceil(1000 * timeout)), self._player])
        # The player may have to be built first, for which the host has its own limit.
        answer = self._ask("uci\n", "uciok", None)
        #: What the player says of itself, such as its "name" and "author".
        self.id: dict[str, str] = dict(re.findall(r"\nid (\S+) (.*)", answer))
        #: The declaration of each option by its name, such as "spin default 1 min 1 max 64".
        self.options: dict[str, str] = dict(re.findall(r"\noption name (.*?) type (.*)", answer))
        self._multipv = 0
        self.new_game()

    def configure(self, options: Mapping[str, object]) -> None:
        """Sets the player's options. An unknown name or an unfit value is a ValueError."""
        lines = [
            f"setoption name {format_option_value(name)} value {format_option_value(value)}\n"
            for name, value in options.items()
        ]
        if any(name.lower() == "multipv" for name in options):
            self._multipv = 0
        answer = self._ask("".join(lines) + "isready\n", "readyok", self._timeout)
        if refused := re.findall(r"\ninfo string option ignored: (.*)", answer):
            raise ValueError(f"{self._player}: {' '.join(refused)}")

    def new_game(self) -> None:
        """Tells the player to forget the game so far."""
        self._ask("ucinewgame\nisready\n", "readyok", self._timeout)

    def play(
        self,
        board: Board,
        *,
        movetime: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> PlayResult:
        """Asks for a move. `movetime` is in milliseconds, and is 1000 if there is no limit."""
        reports = self._search(board, Limits.of(movetime, nodes, depth), 1)
        if not reports:
            return PlayResult(None, None)
        line = self._line_of(reports[0], board)
        return PlayResult(line.move, line.score)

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
        count = whole_number("multipv", multipv)
        reports = self._search(board, Limits.of(movetime, nodes, depth), count)
        return [self._line_of(report, board) for report in reports]

    def close(self) -> None:
        """Ends the player, and all that it has started."""
        self._host.close()

    quit = close

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _largest(self, option: str) -> int | None:
        """None if the player has no such whole number."""
        for name, declaration in self.options.items():
            if name.lower() == option.lower() and declaration.startswith("spin"):
                bound = re.search(r" max (\d+)", declaration)
                return int(bound[1]) if bound else 2**31 - 1
        return None

    def _search(
        self, board: Board, limits: Limits, multipv: int, position: str | None = None
    ) -> list[Report]:
        """`position` is the board's line, if the caller has it at hand."""
        if not isinstance(board, Board):
            raise TypeError(f"{board!r} is not a Board. Make one with amazons.Board(...).")
        if board.is_game_over():
            raise ValueError(f"the game is over: {board.turn} has no move in {board.fen()!r}.")
        if multipv != self._multipv:
            if most := self._largest("MultiPV"):
                self.configure({"MultiPV": min(multipv, most)})
            self._multipv = multipv
        request = f"{position or position_line(board)}\n{limits.go}\n"
        answer = self._ask(request, "bestmove", limits.seconds + self._timeout)
        best = answer[answer.rindex(" ") + 1 : -1]
        return [] if best == "resign" else _last_round(answer, best)[:multipv]

    def _actions_of(self, report: Report, board: Board) -> tuple[int, int, int]:
        try:
            return board.actions_of(report.pv.partition(" ")[0])
        except ValueError as error:
            self._fail(f"broke the rules in {board.fen()!r}: {error}")

    def _line_of(self, report: Report, board: Board) -> Line:
        self._actions_of(report, board)
        after, pv = Board(board.fen()), []
        for move in map(Move, report.pv.split()):
            if not after.is_legal(move):
                break
            after.push(move)
            pv.append(move)
        share = int(report.share) / WHOLE_SHARE if report.share else None
        depth, nodes = (int(text) if text else None for text in (report.depth, report.nodes))
        return Line(pv[0], report.score(), share, pv, depth, nodes)

    def _ask(self, request: str, last_word: str, seconds: float | None) -> str:
        if not self._host.close.alive:
            raise EngineError(f"{self._player} has been closed. Make a new Engine.")
        try:
            self._host.send(request)
            answer = self._host.read_through(last_word, seconds)
        except EOFError:
            self._fail(f"{self._host.describe_end()} before it sent '{last_word}'.")
        except TimeoutError:
            self._fail(f"sent no '{last_word}' in {seconds:g} s. If it needs more, raise timeout.")
        except BaseException:
            # Its late answer would be taken for that of the next request.
            self.close()
            raise
        if "\ninfo error " in answer:
            reason, detail = re.findall(r"\ninfo error (\S+) ?(.*)", answer)[0]
            self._fail(f"failed ({reason}): {detail}")
        return answer

    def _fail(self, cause: str) -> NoReturn:
        words = self._host.errors(LAST_WORDS)
        self.close()
        ending = f"\nIts stderr ends:\n{words}" if words else ""
        raise EngineError(f"{self._player} {cause}{ending}") from None


def position_line(board: Board) -> str:
    """Players get the whole game, since some of them follow it move by move."""
    return " ".join(["position fen", board.root().fen(), "moves", *map(str, board.move_stack)])
