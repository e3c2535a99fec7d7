"""Every call of the Python package: after 10 moves on 6x6, or after 100 on 20x20.

An environment or a file has 100 games. Sizes and moves both grow tenfold, so each group of calls
says what its job is.
"""

import copy
import pickle
import random
import re
import subprocess
import sys
import timeit
from collections.abc import Iterator

import amazons
import numpy as np

from .inputs import board_after
from .timing import Timing, require_cases

OF_ONE_POSITION = """
Board(fen); Move(text); str(move); hash(move); hash(board); board == board; board.fen(); str(board)
board.turn; board.width; board.height; board.piece_at("c3"); board.is_legal(move); board.peek()
(board.push(move), board.pop()); board.is_game_over(); board.result(); board.winner(); board.copy()
board.root(); board.move_stack; board.territory(); board.planes(); board.action_mask()
board.actions_of(move); board.move_of(actions); board.transform(flip_vertical); board.symmetries()
board._repr_svg_(); pickle.loads(pickle.dumps(board)); flip_vertical(masks, board).copy()
flip_horizontal(masks, board).copy(); flip_diagonal(masks, board).copy()
VectorEnv(100, board); env.reset(); (env.reset(), env.step(first)); env.board(0); env.boards()
env.reset(options={"boards": boards}); copy.copy(env); pickle.loads(pickle.dumps(env))
Game(start, moves); games[0].board(); games[0].end(); Variation(0, None, moves)
write_games(games, "games.pgn"); list(read_games("games.pgn"))
Engine("greedy").close(); Engine("greedy").quit(); engine.configure({}); engine.new_game()
search(boards, evaluate, simulations=16)
"""
OF_EVERY_MOVE = """
list(board.legal_moves); len(board.legal_moves); board.legal_moves.count()
random.choice(board.legal_moves); engine.play(board, nodes=1); engine.analyse(board, nodes=1)
"""
OF_MANY_GAMES = """
selfplay("greedy", board="6x6", games=20 * scale, nodes=20, progress=False)
selfplay(evaluate, board="6x6", games=20 * scale, simulations=16, progress=False)
serve_moves(200 * scale)
"""
BOT = """
import amazons

def choose(board, search):
    search.report(0)
    search.should_stop()
    return board.legal_moves[0]

amazons.serve(choose)
"""


def evaluate(_: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.zeros(masks.shape, np.float32), np.zeros(len(masks), np.float32)


def serve_moves(count: int) -> None:
    turns = "uci\n" + count * "position startpos\ngo nodes 1\n"
    subprocess.run(
        [sys.executable, "-c", BOT], input=turns.encode(), capture_output=True, check=True
    )


def public_calls() -> Iterator[str]:
    for name in amazons.__all__:
        if name.islower():
            yield name
    for kind in (
        amazons.Board,
        amazons.LegalMoves,
        amazons.Engine,
        amazons.Game,
        amazons.Search,
        amazons.VectorEnv,
    ):
        yield from (
            name for name, value in vars(kind).items() if callable(value) and name[0] != "_"
        )


def timings(scale: int, chance: random.Random) -> Iterator[Timing]:
    require_cases(
        public_calls(), re.findall(r"\w+", OF_ONE_POSITION + OF_EVERY_MOVE + OF_MANY_GAMES + BOT)
    )
    large = f"6q6q6/{'20/' * 5}q18q/{'20/' * 6}Q18Q/{'20/' * 5}6Q6Q6 w"
    board = board_after("6x6" if scale == 1 else large, 10 * scale, chance)
    move, env = board.legal_moves[0], amazons.VectorEnv(100, board)
    masks = env.reset()[1]["action_mask"]
    names = {
        **globals(),
        **vars(amazons),
        "copy": copy,
        "pickle": pickle,
        "scale": scale,
        "board": board,
        "fen": board.fen(),
        "start": board.root().fen(),
        "moves": board.move_stack,
        "move": move,
        "text": str(move),
        "actions": board.actions_of(move),
        "env": env,
        "boards": env.boards(),
        "masks": masks,
        "first": masks.argmax(axis=1),
        "games": [amazons.Game(board.root().fen(), board.move_stack)] * 100,
    }
    squares = board.width * board.height
    with amazons.Engine("random") as names["engine"]:
        for calls, job in (
            (OF_ONE_POSITION, squares),
            (OF_EVERY_MOVE, squares + len(board.legal_moves)),
            (OF_MANY_GAMES, scale),
        ):
            for call in calls.strip().replace("\n", "; ").split("; "):
                timer = timeit.Timer(call, globals=names)
                count = max(round(0.02 / min(timer.repeat(2, 1))), 1)
                yield Timing(call[:57], min(timer.repeat(3, count)) / count, job)
