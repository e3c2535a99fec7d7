"""Uses each public name of the Python package. With the argument `bot`, it is an engine."""

import pickle
import sys
from pathlib import Path

import amazons
import numpy as np


def choose(board: amazons.Board, search: amazons.Search) -> amazons.Move:
    assert (search.nodes, search.depth, search.seconds) == (5, 2, None) and search.should_stop(5)
    move = min(board.legal_moves, key=str)
    search.report(search.options["Lead"], pv=[move], multipv=1, share=0.5, nodes=5, depth=2)
    return move


if sys.argv[1:] == ["bot"]:
    amazons.serve(choose, name="Lowest", options={"Lead": (1, 0, 9)}, boards=["6x6"], setup=dict)
    sys.exit()

HERE = Path(__file__).parent
board, move = amazons.Board("6x6"), amazons.Move.from_uci("b1-b4/d4")
legal: amazons.LegalMoves = board.legal_moves
turn: amazons.Color = board.turn
assert (board.width, board.height, turn, legal.count()) == (6, 6, amazons.WHITE, 544)
assert (move.uci(), move.from_square, move.to_square, move.arrow_square) == (
    "b1-b4/d4",
    "b1",
    "b4",
    "d4",
)
assert board.is_legal(move) and board.actions_of(move) == (31, 13, 15)
assert board.move_of([31, 13, 15]) == move and board.action_mask([31]).sum() == 10
board.push(move)
assert board.fen() == "1q2q1/q4q/1Q1*2/6/Q4Q/4Q1 b" and board.turn == amazons.BLACK
assert (board.peek(), board.move_stack, board.root()) == (move, [move], amazons.Board("6x6"))
assert (board.is_game_over(), board.winner(), board.result()) == (False, None, "*")
assert board.planes()[1, 2, 1] == 1 and board.piece_at("d4") == "*"
assert board.territory("king").shape == (6, 6) and board.copy().pop() == move
for flip in (amazons.flip_vertical, amazons.flip_horizontal, amazons.flip_diagonal):
    assert board.transform(flip) in board.symmetries()
stored = pickle.loads((HERE / "board.pickle").read_bytes())
assert (stored, stored.move_stack) == (board, [move])

env = amazons.VectorEnv(2, board="Q2q w")
observations, info = env.reset(seed=1)
assert observations.shape == (2, 6, 1, 4) and info["action_mask"][0].tolist() == [1, 0, 0, 0]
for actions in ([0, 0], [1, 1], [2, 0]):
    observations, rewards, terminated, truncated, info = env.step(np.array(actions))
assert (rewards.tolist(), info["turn"].tolist(), env.board(1).fen()) == ([1, 0], [0, 1], "*Q1q b")
assert info["final_obs"][0].shape == (6, 1, 4)

with amazons.Engine(f"uci:{sys.executable} {__file__} bot", timeout=600) as engine:
    assert engine.id["name"] == "Lowest" and engine.options["Lead"].startswith("spin")
    engine.configure({"Lead": 3})
    engine.new_game()
    line: amazons.Line = engine.analyse(board, nodes=5, depth=2, multipv=2)[0]
    result: amazons.PlayResult = engine.play(board, nodes=5, depth=2, movetime=None)
    engine.quit()
    engine.close()
assert (line.move, line.pv, line.share, line.depth, line.nodes) == (
    result.move,
    [line.move],
    0.5,
    2,
    5,
)
assert line.score == result.score == amazons.Score(cp=300) and not result.resigned
assert amazons.Score(mate=1).is_mate()
assert issubclass(amazons.EngineError, RuntimeError)
assert issubclass(amazons.HostNotFoundError, FileNotFoundError)

data = amazons.selfplay(
    "greedy",
    games=2,
    board="6x6",
    nodes=9,
    depth=None,
    movetime=None,
    seed=1,
    multipv=2,
    opening_plies=1,
    sampled_plies=1,
    concurrency=1,
    timeout=600,
    progress=False,
)
names = "observations action_masks turns actions policies scores results games".split()
assert len({len(data[name]) for name in names}) == 1 and data["policies"].shape[1] == 36

games = amazons.read_games(HERE / "saved-game.json", format="json", encoding=None, skip_bad=False)
game: amazons.Game = next(games)
assert (game.start, game.moves, game.board(), game.end()) == (
    board.root().fen(),
    [move],
    board.root(),
    board,
)
assert (game.white, game.black) == ("human", "Novice (otrera)")
assert (game.winner, game.reason, game.scores) == (None, None, [None])
