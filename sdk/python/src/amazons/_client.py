"""The host's end of the stdio protocol, for any player behind `amazons-host engine`."""

from __future__ import annotations

import math
import os
import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from ._arguments import by_name, number, whole_number
from ._board import Board
from ._core import NAMED_STARTS
from ._host import LAST_WORDS, EngineError, Host
from ._protocol import Score, format_option_value

# The host writes the fields of every engine in this order.
INFO = re.compile(
    r"\ninfo(?: depth (\d+))?(?: multipv (\d+))?(?: score (cp|mate) (-?\d+))?(?: nodes (\d+))?"
    r"(?: nps \d+)?(?: time \d+)?(?: share (\d+))?(?: pv ((?:[a-z]+\d+-\S+ ?)+))?"
)
LIMIT_KEY = re.compile(r",\s*(movetime|tc|nodes|depth)\s*=", re.IGNORECASE)


class Report(NamedTuple):
    """An `info` line as text, in which a field that was not given is empty."""

    depth: str = ""
    rank: str = ""
    score_kind: str = ""
    score_value: str = ""
    nodes: str = ""
    share: str = ""
    pv: str = ""

    def is_first(self) -> bool:
        return self.rank in ("", "1")

    def move(self) -> str:
        return self.pv.partition(" ")[0]

    def score(self) -> Score | None:
        return Score(**{self.score_kind: int(self.score_value)}) if self.score_kind else None


@dataclass(frozen=True)
class Limits:
    go: str
    seconds: float

    @staticmethod
    def of(movetime: int | None, nodes: int | None, depth: int | None) -> Limits:
        given = {"movetime": movetime, "nodes": nodes, "depth": depth}
        words = [f"{key} {whole_number(key, n)}" for key, n in given.items() if n is not None]
        return Limits(" ".join(["go", *words]), (movetime or 0) / 1000 if words else 1)


def _last_round(reports: list[Report]) -> list[Report]:
    """An engine reports its lines in rounds, in which no rank comes twice."""
    by_rank: dict[int, Report] = {}
    for report in (report for report in reports if report.pv):
        rank, first = int(report.rank or 1), by_rank.get(1)
        is_plain = not (report.rank or report.share)
        if is_plain and first and first.rank and first.move() == report.move():
            # It only sums the round up.
            by_rank[1] = Report._make(new or old for new, old in zip(report, first, strict=True))
            continue
        if rank in by_rank:
            by_rank = {}
        by_rank[rank] = report
    return [by_rank[rank] for rank in sorted(by_rank)]


def _lines_of(answer: str, best: str) -> list[Report]:
    """The engine's own choice is put first."""
    reports = list(map(Report._make, INFO.findall(answer)))
    by_move: dict[str, Report] = {}
    for report in _last_round(reports):
        by_move.setdefault(report.move(), report)
    scored = next((r for r in reversed(reports) if r.is_first() and r.score_kind), Report())
    # A score that came with another move says nothing of this one.
    scored = scored if scored.move() in ("", best) else Report()
    chosen = by_move.pop(best, None) or scored._replace(pv=best, share="")
    if chosen.is_first() and scored.score_kind:
        chosen = chosen._replace(score_kind=scored.score_kind, score_value=scored.score_value)
    return [chosen, *by_move.values()]


def position_line(board: Board) -> str:
    """Players get the whole game, since some of them follow it move by move."""
    return " ".join(["position fen", board.root().fen(), "moves", *map(str, board.move_stack)])


class Client:
    """A fault of the player is an EngineError, and closes the client. Threads take turns."""

    def __init__(self, player: str, timeout: float) -> None:
        if not 0 < number("timeout", timeout) <= 86_400:
            raise ValueError(f"timeout is {timeout}, but must be over 0 and at most 86400 seconds.")
        if key := LIMIT_KEY.search(player):
            raise ValueError(
                f"{player!r} has the key {key[1]}, which would clash with a search's own limits. "
                "Leave it out, and give movetime, nodes or depth as an argument."
            )
        self._player, self._timeout = player, timeout
        self._pid, self._lock = os.getpid(), threading.RLock()
        self._multipv = 0
        self._sizes: set[tuple[int, int]] = set()
        self.id: dict[str, str] = {}
        self.options: dict[str, str] = {}
        self.host = Host(["engine", "--timeout", str(math.ceil(1000 * timeout)), player])

    def connect(self) -> None:
        """The player may have to be built first, for which the host has its own limit."""
        answer = self._ask("uci\n", "uciok", None)
        self.id.update(re.findall(r"\nid (\S+) (.*)", answer))
        self.options.update(re.findall(r"\noption name (.*?) type (.*)", answer))
        starts = [Board(name) for name in self.id.get("boards", "").split() if name in NAMED_STARTS]
        self._sizes = {(start.width, start.height) for start in starts}

    def configure(self, options: Mapping[str, object]) -> None:
        lines = [
            f"setoption name {format_option_value(name)} value {format_option_value(value)}\n"
            for name, value in by_name("options", options).items()
        ]
        if any(name.lower() == "multipv" for name in options):
            self._multipv = 0
        answer = self._ask("".join(lines) + "isready\n", "readyok", self._timeout)
        if refused := re.findall(r"\ninfo string option ignored: (.*)", answer):
            raise ValueError(f"{self._player}: {' '.join(refused)}")

    def new_game(self) -> None:
        self._ask("ucinewgame\nisready\n", "readyok", self._timeout)

    def largest(self, option: str) -> int | None:
        """None if the player has no such whole number."""
        for name, declaration in self.options.items():
            if name.lower() == option.lower() and declaration.startswith("spin"):
                bound = re.search(r" max (\d+)", declaration)
                return int(bound[1]) if bound else 2**31 - 1
        return None

    def search(self, board: Board, position: str, limits: Limits, multipv: int) -> list[Report]:
        """`position` is the board's `position_line`. There is no report if the player resigns."""
        if self._sizes and (board.width, board.height) not in self._sizes:
            raise ValueError(
                f"{self._player} cannot play on {board.width}x{board.height}. "
                f"Give it one of its boards: {self.id['boards']}."
            )
        with self._turn():
            if multipv != self._multipv:
                if most := self.largest("MultiPV"):
                    self.configure({"MultiPV": min(multipv, most)})
                self._multipv = multipv
            request = f"{position}\n{limits.go}\n"
            answer = self._ask(request, "bestmove", limits.seconds + self._timeout)
        best = answer[answer.rindex(" ") + 1 : -1]
        return [] if best == "resign" else _lines_of(answer, best)[:multipv]

    def actions_of(self, report: Report, board: Board) -> tuple[int, int, int]:
        try:
            return board.actions_of(report.move())
        except ValueError as error:
            self._fail(f"broke the rules in {board.fen()!r}: {error}")

    def _turn(self) -> threading.RLock:
        """Forked processes would read each other's answers from the one pipe."""
        if os.getpid() != self._pid:
            raise EngineError(
                f"{self._player} was started by another process. Make an Engine in each process."
            )
        return self._lock

    def _ask(self, request: str, last_word: str, seconds: float | None) -> str:
        with self._turn():
            if not self.host.close.alive:
                raise EngineError(f"{self._player} has been closed. Make a new Engine.")
            try:
                self.host.send(request)
                answer = self.host.read_through(last_word, seconds)
            except EOFError:
                self._fail(f"{self.host.describe_end()} before it sent '{last_word}'.")
            except TimeoutError:
                self._fail(
                    f"sent no '{last_word}' in {seconds:g} s. If it needs more, raise timeout."
                )
            except BaseException:
                # Its late answer would be taken for that of the next request.
                self.host.close()
                raise
            if "\ninfo error " in answer:
                reason, detail = re.findall(r"\ninfo error (\S+) ?(.*)", answer)[0]
                self._fail(f"failed ({reason}): {detail}")
            return answer

    def _fail(self, cause: str) -> NoReturn:
        words = self.host.errors(LAST_WORDS)
        self.host.close()
        ending = f"\nIts stderr ends:\n{words}" if words else ""
        raise EngineError(f"{self._player} {cause}{ending}") from None
