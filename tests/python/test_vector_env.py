import copy
import pickle
import re
import unittest
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
from amazons import BLACK, Board, VectorEnv
from gymnasium.vector import AutoresetMode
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

    def test_a_copy_has_games_of_its_own_with_their_half_made_moves(self):
        for duplicate in (copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))):
            for mode, steps in (("SameStep", 10), ("NextStep", 62), ("NextStep", 63)):
                env, chance = VectorEnv(16, "6x6", autoreset_mode=mode), np.random.default_rng(1)
                info = env.reset(seed=1)[1]
                for _ in range(steps):
                    info = env.step(random_actions(info, chance))[-1]
                twin, before, played = duplicate(env), env.boards(), []
                for _ in range(80):
                    actions = random_actions(info, chance)
                    *arrays, info = env.step(actions)
                    played.append((actions, arrays))
                self.assertEqual(twin.boards(), before)
                self.assertEqual(twin.np_random.random(), env.np_random.random())
                for actions, arrays in played:
                    np.testing.assert_equal(list(twin.step(actions)[:4]), arrays)

    def test_games_are_set_and_then_begin_at_the_start(self):
        env, boards = VectorEnv(2, "Q2q w"), [Board("Q*1q b"), Board("1Q1q w")]
        observations, info = env.reset(options={"boards": boards})
        np.testing.assert_array_equal(observations, [board.planes() for board in boards])
        self.assertEqual((env.boards(), info["turn"].tolist()), (boards, [1, 0]))
        env.boards()[1].push("b1-a1/b1")
        for actions in ([3, 1], [2, 0], [3, 1]):
            env.step(actions)
        self.assertEqual(env.boards(), [Board("Q2q w"), Board("Q*1q b")])
        self.assertEqual(boards, [Board("Q*1q b"), Board("1Q1q w")])

    def test_a_bad_reset_changes_no_game(self):
        env = VectorEnv(2, "Q2q w")
        env.reset(options={"boards": ["1Q1q w"] * 2})
        for error, phrase, options in (
            (ValueError, "1 boards, but 2 games", {"boards": ["Q2q w"]}),
            (ValueError, r"boards\[1\] is 1x4, but", {"boards": ["Q2q w", "Q/1/1/q w"]}),
            (ValueError, r"boards\[1\].*no legal move", {"boards": ["Q2q w", "Q*1q w"]}),
            (TypeError, "must be a list", {"boards": Board("Q2q w")}),
            (TypeError, "needs bools", {"reset_mask": [0, 1]}),
            (ValueError, "but not board", {"board": "Q2q w"}),
        ):
            with self.subTest(options), self.assertRaisesRegex(error, phrase):
                env.reset(options=options)
        self.assertEqual(env.boards(), [Board("1Q1q w")] * 2)

    def test_each_mode_resets_as_gymnasiums_own_vector_does(self):
        class OneGame(gymnasium.Env):
            observation_space = VectorEnv(1, "Q3/3q w").single_observation_space
            action_space = gymnasium.spaces.Discrete(8)

            def reset(self, *, seed=None, options=None):
                self.board, self.begun = Board("Q3/3q w"), []
                return self.board.planes(), {}

            def step(self, action):
                self.begun.append(action)
                if len(self.begun) == 3:
                    self.board.push(self.board.move_of(self.begun))
                    self.begun = []
                is_over = self.board.is_game_over()
                return self.board.planes(self.begun), float(is_over), is_over, False, {}

        for mode in AutoresetMode:
            ours, chance = VectorEnv(5, "Q3/3q w", autoreset_mode=mode), np.random.default_rng(1)
            theirs = gymnasium.vector.SyncVectorEnv([OneGame] * 5, autoreset_mode=mode)
            info, ended = ours.reset()[1], 0
            theirs.reset()
            for _ in range(60):
                actions = random_actions(info, chance)
                (*arrays, info), (*expected, their_info) = ours.step(actions), theirs.step(actions)
                np.testing.assert_equal(arrays, expected)
                self.assertEqual("final_obs" in info, "final_obs" in their_info)
                ended += arrays[2].sum()
                if mode == AutoresetMode.DISABLED and arrays[2].any():
                    self.assertRaisesRegex(
                        ValueError, "reset_mask", ours.step, random_actions(info, chance)
                    )
                    observations, info = ours.reset(options={"reset_mask": arrays[2]})
                    expected = theirs.reset(options={"reset_mask": arrays[2]})[0]
                    np.testing.assert_array_equal(observations, expected)
            self.assertGreater(ended, 10)

    def test_observation_wrappers_take_it_with_gymnasiums_usual_mode(self):
        wrappers, env = gymnasium.wrappers.vector, VectorEnv(2, "Q2q w", autoreset_mode="NextStep")
        env = wrappers.DtypeObservation(wrappers.FlattenObservation(env), np.float32)
        env = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(env))
        env.reset(seed=1)
        for actions in ([0, 0], [1, 1], [2, 0]):
            observations, *_, infos = env.step(np.array(actions))
        self.assertEqual((observations.shape, observations.dtype), ((2, 24), np.float32))
        self.assertEqual((infos[0]["episode"]["l"], "episode" in infos[1]), (3, False))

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
