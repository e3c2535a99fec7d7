"""A function as a stdio engine."""

import inspect
import os
import queue
import random
import sys
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from ._arguments import by_name, items_of
from ._board import Board, as_move
from ._core import NAMED_STARTS, Move
from ._protocol import LARGEST_SEED, format_option_value
from ._turn import Request, Search

# A default, or a whole number's default, least and largest.
Declared: TypeAlias = bool | int | float | str | tuple[int, int, int]
Answer: TypeAlias = Move | str | None
Choose: TypeAlias = Callable[[Board], Answer] | Callable[[Board, "Search"], Answer]
Setup: TypeAlias = Callable[[], object] | Callable[[dict[str, Any]], object]

LONGEST_CAUSE = 300


def _declaration(name: str, declared: Declared) -> str:
    if isinstance(declared, bool):
        return f"check default {format_option_value(declared)}"
    if isinstance(declared, int):
        return _declaration(name, (declared, -LARGEST_SEED, LARGEST_SEED))
    if isinstance(declared, float | str):
        return f"string default {format_option_value(declared) or '<empty>'}"
    match declared:
        case (int(default), int(least), int(most)) if least <= default <= most:
            return f"spin default {default} min {least} max {most}"
    raise ValueError(
        f"the option {name} is {declared!r}. Give its default, or whole numbers for "
        "(default, least, most)."
    )


def _board_of(arguments: str) -> Board:
    start, _, moves = arguments.partition("moves")
    board = Board(start.removeprefix("fen"))
    for move in moves.split():
        board.push(move)
    return board


def _takes(function: Callable[..., object], place: int, name: str) -> bool:
    """A parameter with a default and with another name is the function's own business."""
    try:
        parameters = list(inspect.signature(function).parameters.values())[place : place + 1]
    except ValueError:  # Some compiled functions have no signature.
        return False
    return any(
        p.kind < p.VAR_POSITIONAL and (p.default is p.empty or p.name == name) for p in parameters
    )


class _Server:
    def __init__(
        self,
        choose: Choose,
        identity: list[str],
        options: Mapping[str, Declared],
        setup: Setup | None,
    ) -> None:
        self._choose: Callable[..., Answer] = choose
        self._takes_search = _takes(choose, 1, "search")
        self._identity = identity
        self._setup: Callable[..., object] | None = setup
        self._setup_takes_options = setup is not None and _takes(setup, 0, "options")
        self._needs_setup = True
        self._seed: int | None = None
        self._values = {k: v[0] if isinstance(v, tuple | list) else v for k, v in options.items()}
        self._position = "startpos"
        self._requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        # What the bot or its libraries print goes to stderr, and cannot be taken for an answer.
        self._out = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
        os.dup2(2, 1)
        sys.stdout = sys.stderr

    def run(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        while (request := self._requests.get()).word != "quit":
            try:
                self._obey(request)
            except BaseException as error:
                self._report_crash(error, request)
                raise SystemExit(1) from error

    def _obey(self, request: Request) -> None:
        if request.word in ("isready", "go") and self._setup and self._needs_setup:
            self._setup(*[dict(self._values)] * self._setup_takes_options)
            self._needs_setup = False
            self._reseed()
        if request.word == "uci":
            print(*self._identity, "uciok", sep="\n", file=self._out)
        elif request.word == "isready":
            print("readyok", file=self._out)
        elif request.word == "setoption":
            self._set_option(request.arguments)
        elif request.word == "position":
            self._position = request.arguments
        elif request.word == "go":
            print("bestmove", self._answer(request), file=self._out)

    def _report_crash(self, error: BaseException, request: Request) -> None:
        """Python may be slow to exit, or wait for a thread, which would be a loss on time."""
        traceback.print_exception(error)
        cause = " ".join(f"raised {type(error).__name__}: {error}".split())[:LONGEST_CAUSE]
        answer = "bestmove none" if request.word == "go" else "readyok"
        print("info error crash", cause.removesuffix(":"), file=self._out)
        print(answer, file=self._out)

    def _listen(self) -> None:
        """On a thread of its own, so that `stop` is heard during a search."""
        go = Request("")
        # Python would wait for the lock of sys.stdin when it exits.
        for line in os.fdopen(os.dup(0), encoding="utf-8", errors="replace"):
            request = Request(line)
            if request.word == "go":
                go = request
            if request.word in ("stop", "quit"):
                go.stop.set()
            self._requests.put(request)
        if go.is_endless():
            go.stop.set()
        self._requests.put(Request("quit"))

    def _set_option(self, arguments: str) -> None:
        wanted, _, text = arguments.removeprefix("name").partition(" value")
        text = text.strip().replace("<empty>", "")
        for name, old in self._values.items():
            if name.lower() != wanted.strip().lower():
                continue
            try:
                value = text.lower() == "true" if isinstance(old, bool) else type(old)(text)
            except ValueError:
                raise ValueError(f"the option {name} is {text!r}, but must be a number.") from None
            self._values[name] = value
            if name == "Seed":
                self._seed = int(value)
                self._reseed()
            elif value != old and self._setup_takes_options:
                self._needs_setup = True

    def _reseed(self) -> None:
        """This follows `setup` too, so that a process's first game is like its later ones."""
        if self._seed is not None:
            random.seed(self._seed)
            np.random.seed(self._seed)

    def _answer(self, go: Request) -> str:
        board = _board_of(self._position)
        if board.is_game_over():
            return "none"
        search = Search(self._values, go, board, self._out)
        answer = self._choose(board, search) if self._takes_search else self._choose(board)
        if go.is_endless():
            go.stop.wait()
        return "resign" if answer is None else str(as_move(answer))


def serve(
    choose: Choose,
    *,
    name: str | None = None,
    options: Mapping[str, Declared] | None = None,
    boards: Sequence[str] = (),
    setup: Setup | None = None,
) -> None:
    """Speaks the protocol on stdin and stdout, until the host says `quit`.

    `choose(board)` or `choose(board, search)` returns a move, or None to resign. `options` gives
    each option's default, or `(default, least, most)`. The option Seed seeds `random` and
    `numpy.random`. `boards` names the only starts that the bot plays. `setup()` or `setup(options)`
    is called before the first game, off the clock: load a model there, and run it once. The second
    form is called again when an option other than Seed has changed.

    >>> import sys
    >>> from pathlib import Path
    >>> from amazons import Engine
    >>> _ = Path("bot.py").write_text('''import amazons
    ... amazons.serve(lambda board: min(board.legal_moves, key=str))''')
    >>> with Engine(f"uci:{sys.executable} bot.py") as engine:
    ...     engine.play(Board("6x6")).move
    Move('a2-a1/a2')
    """
    for role, function in (("choose", choose), ("setup", setup or choose)):
        if not callable(function):
            raise TypeError(f"{role} is {function!r:.40}, but must be a function.")
    boards = items_of("boards", boards)
    if unknown := set(map(str, boards)) - set(NAMED_STARTS):
        raise ValueError(
            f"boards is {boards!r}, but {min(unknown)!r} is none of {list(NAMED_STARTS)}."
        )
    declared = {"Seed": (0, 0, LARGEST_SEED), **by_name("options", options or {})}
    if len({key.lower() for key in declared}) < len(declared):
        raise ValueError(
            f"two of the options {list(declared)} differ only in letter case, which the host "
            "ignores. Rename one."
        )
    identity = [f"id name {format_option_value(name or Path(sys.argv[0]).stem)}"]
    identity += [f"id boards {' '.join(boards)}"] if boards else []
    for key, value in declared.items():
        identity.append(f"option name {format_option_value(key)} type {_declaration(key, value)}")
    _Server(choose, identity, declared, setup).run()
