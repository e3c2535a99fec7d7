import re
import unittest
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
from amazons import BLACK, Board, VectorEnv
from helpers import ROOT, STARTS


def random_actions(info, chance):
    masks = info["action_mask"]
    return ((1 + chance.random(masks.shape)) * masks).argmax(axis=1)


class VectorEnvs(unittest.TestCase):
    def test_each_game_follows_a_board(self):
        for start in STARTS[1:]:
            env, chance = VectorEnv(2, board=start), np.random.default_rng(1)
            observations, info = env.reset(seed=1)
            board, begun, games = Board(start), [], 0
            while games < 2:
                moves = [board.actions_of(move) for move in board.legal_moves]
                legal = {move[len(begun)] for move in moves if list(move[: len(begun)]) == begun}
                self.assertEqual(set(np.flatnonzero(info["action_mask"][1])), legal)
                self.assertEqual((env.board(1), info["turn"][1]), (board, board.turn == BLACK))
                self.assertIn(observations, env.observation_space)
                np.testing.assert_array_equal(observations[1], board.planes(begun))
                actions = random_actions(info, chance)
                observations, rewards, terminated, truncated, info = env.step(actions)
                begun.append(actions[1])
                if len(begun) == 3:
                    board.push(board.move_of(begun))
                    begun = []
                is_over = board.is_game_over()
                self.assertEqual((rewards[1], terminated[1], truncated[1]), (is_over, is_over, 0))
                if is_over:
                    np.testing.assert_array_equal(info["final_obs"][1], board.planes())
                    board, games = Board(start), games + 1

    def test_the_actions_are_openspiels(self):
        playthrough = (ROOT / "tests/records/openspiel.txt").read_text()
        env, board = VectorEnv(1), Board()
        self.assertEqual(np.flatnonzero(env.reset()[1]["action_mask"]).tolist(), [60, 69, 93, 96])
        for action in re.findall(r"action: (\d+)", playthrough):
            env.step([int(action)])
        for move in ("d1-d7/g7", "g10-g8/e8", "a4-a5/a6", "j7-j5/h3"):
            board.push(move)
        self.assertEqual(env.board(0), board)

    def test_gymnasiums_wrappers_take_it(self):
        env = gymnasium.wrappers.vector.RecordEpisodeStatistics(VectorEnv(2, "Q2q w"))
        env.reset(seed=1)
        for actions in ([0, 0], [1, 1], [2, 0]):
            info = env.step(np.array(actions, np.uint8))[-1]
        self.assertEqual(info["episode"]["r"].tolist(), [1, 0])
        self.assertEqual(info["episode"]["l"].tolist(), [3, 0])

    def test_a_bad_step_changes_no_game(self):
        env = VectorEnv(2, "Q*1Q1q w")
        env.reset()
        for error, phrase, actions in (
            (ValueError, r"shape \(3,\), but needs \(2,\)", [3, 3, 3]),
            (ValueError, r"shape \(2, 1\)", [[3], [3]]),
            (TypeError, "float64", [3.0, 3.0]),
            (TypeError, "bool", [True, True]),
            (TypeError, "object", [3, None]),
            (ValueError, "game 1, action 6 .* from 0 to 5", [3, 6]),
            (ValueError, "game 1, action -1", [3, -1]),
            (ValueError, "game 1, action 4294967299", [3, 2**32 + 3]),
            (ValueError, "no white amazon on f1", [3, 5]),
            (ValueError, "a1 cannot move", [3, 0]),
        ):
            with self.subTest(actions), self.assertRaisesRegex(error, phrase):
                env.step(actions)
        masks = env.step(np.array([3, 0, 3])[::2])[-1]["action_mask"]
        self.assertEqual([np.flatnonzero(mask).tolist() for mask in masks], [[2, 4], [2, 4]])

    def test_bad_sizes_and_starts_are_refused(self):
        self.assertRaisesRegex(ValueError, "at least 1", VectorEnv, 0)
        self.assertRaisesRegex(ValueError, "at most", VectorEnv, 10**12)
        self.assertRaisesRegex(ValueError, "no legal move", VectorEnv, 1, "Q*q w")
        self.assertRaisesRegex(ValueError, "at most 1", VectorEnv(2).board, 2)

    def test_threads_that_share_one_leave_it_sound(self):
        env = VectorEnv(64, "6x6")

        def play(seed):
            chance, info = np.random.default_rng(seed), env.reset()[1]
            for _ in range(500):
                try:
                    observations, *_, info = env.step(random_actions(info, chance))
                except ValueError:  # The other thread has moved on.
                    observations, info = env.reset()
                self.assertTrue((observations[:, :2].sum(axis=(2, 3)) == 4).all())

        with ThreadPoolExecutor() as pool:
            list(pool.map(play, (1, 2)))
