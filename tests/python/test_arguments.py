import inspect
import warnings
from pathlib import Path

import amazons
import numpy as np
from amazons import Board, Engine, Game, Move, VectorEnv
from helpers import FolderTest

FLIPS = (amazons.flip_vertical, amazons.flip_horizontal, amazons.flip_diagonal)
JUNK = (
    None, -1, 1.5, 2**70, float("nan"), "junk", "\udc80", b"d1-d7/g7", [], [None], [[1], [1, 2]],
    {1: 2}, {"a"}, object(), np.zeros((2, 2)), np.array(1.5), Move("a1-a2/a1"), Board("Q*q w"),
)  # fmt: skip


def knows_nothing(observations, masks):
    return np.zeros(masks.shape), np.zeros(len(masks))


class Arguments(FolderTest):
    def calls(self):
        board, env = Board("6x6"), VectorEnv(2, "6x6")
        Path("game.pgn").write_text("1. d1-d7/g7")
        engine = self.enterContext(Engine("greedy"))
        small = {"board": "Q2/2q w", "opening_plies": 0, "progress": False}
        yield Board, {}
        yield lambda text: Move(text), {"text": "a1-a2/a1"}
        yield lambda index: board.legal_moves[index], {"index": 0}
        yield lambda move: move in board.legal_moves, {"move": "a1-a2/a1"}
        for name, method in inspect.getmembers(board, inspect.ismethod):
            if not name.startswith("_"):
                yield method, {}
        for flip in FLIPS:
            yield flip, {"array": np.zeros((6, 6))}
        yield VectorEnv, {"num_envs": 1}
        yield from ((method, {}) for method in (env.reset, env.step, env.board, engine.configure))
        yield lambda boards: env.reset(options={"boards": boards}), {}
        yield Engine, {"player": "greedy"}
        yield engine.analyse, {"board": board, "nodes": 1}
        yield amazons.search, {"boards": [board], "evaluate": knows_nothing, "simulations": 1}
        yield amazons.selfplay, {"player": knows_nothing, "games": 1, **small}
        yield amazons.read_games, {"path": "game.pgn"}
        yield amazons.write_games, {"games": [board], "path": "out.pgn"}
        yield Game("6x6", []).end, {}

    def test_no_wrong_argument_gets_an_error_from_the_packages_inside(self):
        tried = 0
        for function, usual in self.calls():
            for name in inspect.signature(function).parameters:
                for junk in JUNK if name != "progress" else ():
                    tried += 1
                    with self.subTest(function=function, name=name, junk=junk):
                        self.check(function, {**usual, name: junk})
        self.assertGreater(tried, 1000)

    def check(self, function, arguments):
        try:
            with warnings.catch_warnings(action="error", category=RuntimeWarning):
                result = function(**arguments)
            getattr(result, "close", int)()
        except (TypeError, ValueError, IndexError, OSError, amazons.EngineError) as error:
            self.assertNotRegex(
                str(error),
                "incompatible|object is not|not supported|ambiguous|unhashable|has no len",
            )

    def test_flat_squares_are_flipped_with_their_board(self):
        for start in ("6x6", "10x10", "Q4/5/q4/5 w", "Q2q w", "Q18q/20 w"):
            board = Board(start)
            masks = np.stack([board.action_mask(), ~board.action_mask()])
            for flip in FLIPS:
                image = board.transform(flip)
                expected = np.stack([image.action_mask(), ~image.action_mask()])
                np.testing.assert_array_equal(flip(masks, start), expected)
                np.testing.assert_array_equal(flip(masks[None], board), expected[None])
                np.testing.assert_array_equal(flip(masks[0], board), expected[0])
                np.testing.assert_array_equal(flip(board.planes(), board), image.planes())

    def test_actions_are_refused_and_can_be_looked_up(self):
        board = Board("6x6")
        actions = np.array([board.actions_of(move) for move in list(board.legal_moves)[::50]])
        for flip in FLIPS:
            for given in (actions, actions.tolist(), actions.astype(np.int32), actions[None]):
                self.assertRaisesRegex(ValueError, "look like actions", flip, given)
            self.assertTrue(flip(board.planes()).flags.c_contiguous)
            image = board.transform(flip)
            for row in flip(np.arange(36), board)[actions].tolist():
                self.assertTrue(image.is_legal(image.move_of(row)))

    def test_a_move_takes_one_text(self):
        for parts in ((), ("d1", "d7"), ("d1", "d7", "g7")):
            self.assertRaisesRegex(TypeError, "one text", amazons.Move, *parts)

    def test_details_that_would_be_lost_are_refused(self):
        for key in ("event", "date"):
            with self.assertRaisesRegex(TypeError, f"game 1: details has '{key}'"):
                amazons.write_games([Game("6x6", [], details={key: 3})], "games.pgn")
        for key in ("simulations", "Round", "detail", "cause", "stderr"):
            with self.assertRaisesRegex(ValueError, f"game 1: details has '{key}'"):
                amazons.write_games([amazons.Game("6x6", [], details={key: 3})], "games.pgn")

    def test_flat_squares_without_their_board_are_refused(self):
        for flip in FLIPS:
            for squares in (16, 20, 36, 64, 100):
                for batch in ((), (1,), (6,), (squares,), (999,), (5, 3), (8, 6)):
                    with self.assertRaisesRegex(ValueError, "board='6x6'"):
                        flip(np.zeros((*batch, squares)))
            self.assertRaisesRegex(ValueError, r"end in \(8, 8\) or in 64", flip, [[0] * 36], "8x8")
            for shape in ((10, 10), (4, 5), (99, 6, 6), (5, 6, 8, 12), (2, 6, 20, 20)):
                self.assertEqual(flip(np.zeros(shape)).size, np.prod(shape))
