import functools
import random
import signal
import subprocess
import sys
import unittest
from pathlib import Path

import amazons
import numpy as np
from amazons import Board, search, selfplay
from helpers import STARTS, FolderTest, positions_of, random_game


def knows_nothing(observations, masks):
    return np.zeros(masks.shape), np.zeros(len(masks))


def arbitrary(observations, masks):
    """It gives each position its own answer, whatever the batch."""
    flat = observations.reshape(len(masks), -1).astype(np.int64)
    keys = flat @ np.random.default_rng(1).integers(1000, size=flat.shape[1])
    return (keys[:, None] * np.arange(masks.shape[1]) % 7) / 3, (keys % 19 - 9) / 10


@functools.cache
def mover_wins(fen):
    return any(not mover_wins(after(fen, move)) for move in Board(fen).legal_moves)


def after(fen, move):
    board = Board(fen)
    board.push(move)
    return board.fen()


def late_positions(start, count, plies_left):
    games = (random_game(start, seed) for seed in range(count))
    return [list(positions_of(game))[-plies_left:][0][0] for game in games]


class Searches(unittest.TestCase):
    def test_moves_are_legal_and_policies_cover_only_legal_actions(self):
        for start in STARTS:
            boards = [board for board, _ in positions_of(random_game(start, 1))]
            for simulations in (1, 2, 20):
                found = search(boards, arbitrary, simulations=simulations, seed=1)
                np.testing.assert_allclose(found.policies.sum(axis=2), 1, rtol=1e-5)
                self.assertLessEqual(np.abs(found.values).max(), 1)
                for board, move, actions, policies in zip(
                    boards, found.moves, found.actions, found.policies, strict=True
                ):
                    self.assertEqual(board.actions_of(move), tuple(actions))
                    for stage, policy in enumerate(policies):
                        self.assertFalse(policy[~board.action_mask(actions[:stage])].any())

    def test_it_agrees_with_exhaustive_search_whatever_the_net_says(self):
        chance, boards = random.Random(1), []
        while len(boards) < 400:
            cells = "".join(chance.sample("QQqq***.....", 12)).replace(".", "1")
            ranks = [cells[at : at + 4] for at in (0, 4, 8)]
            fen = "/".join(ranks).replace("1111", "4").replace("111", "3").replace("11", "2")
            if not (board := Board(f"{fen} {chance.choice('wb')}")).is_game_over():
                boards.append(board)
        found = search(boards, arbitrary, simulations=20_000, seed=1)
        wins = [mover_wins(board.fen()) for board in boards]
        self.assertEqual(found.values.tolist(), [1 if win else -1 for win in wins])
        self.assertGreater(min(wins.count(True), wins.count(False)), 15)
        for board, move, win in zip(boards, found.moves, wins, strict=True):
            self.assertEqual(mover_wins(after(board.fen(), move)), not win)

    def test_a_win_in_one_move_is_never_missed(self):
        boards = late_positions("8x8", 40, 1)
        found = search(boards, arbitrary, simulations=1, seed=1)
        self.assertEqual(set(found.values), {1})
        for board, move in zip(boards, found.moves, strict=True):
            board.push(move)
            self.assertTrue(board.is_game_over())

    def test_the_value_changes_sign_only_between_moves(self):
        def likes_the_top(observations, masks):
            heights = np.arange(8, 0, -1)[:, None] / 8
            lead = (heights * (observations[:, 0].astype(int) - observations[:, 1])).sum((1, 2))
            return np.zeros(masks.shape), lead

        for fen in ("2/2/2/2/2/2/2/qQ w", "2/2/2/2/2/2/2/Qq b"):
            found = search([fen], likes_the_top, simulations=12, noise=False)
            self.assertIn(found.moves[0].to_square, ("b7", "b8"))
        white_is_ahead = ["Q1/2/2/2/2/2/2/1q w", "Q1/2/2/2/2/2/2/1q b"]
        values = search(white_is_ahead, likes_the_top, simulations=2, noise=False).values
        self.assertTrue(values[0] > 0.5 > -0.1 > values[1], values)

    def test_with_equal_values_moves_are_drawn_from_the_policy(self):
        def prefers(observations, masks):
            logits = np.zeros(masks.shape)
            logits[:, [24, 29, 31, 34]] = np.log([1, 2, 3, 4])
            return np.where(masks, logits, -np.inf), np.zeros(len(masks))

        found = search(["6x6"] * 4000, prefers, simulations=4, seed=1)
        shares = np.bincount(found.actions[:, 0])[[24, 29, 31, 34]] / 4000
        np.testing.assert_allclose(shares, [0.1, 0.2, 0.3, 0.4], atol=0.025)
        np.testing.assert_allclose(found.policies[0, 0, [24, 34]], [0.1, 0.4], atol=1e-5)
        self.assertEqual(set(search(["6x6"] * 9, prefers, noise=False).actions[:, 0]), {34})

    def test_each_step_is_one_batch_as_vector_env_would_show_it(self):
        batches = []

        def evaluate(observations, masks):
            batches.append((observations, masks))
            return arbitrary(observations, masks)

        search(["8x8"] * 50, evaluate, simulations=10, seed=1)
        self.assertEqual([len(masks) for _, masks in batches], [50] * 31)
        observations, info = amazons.VectorEnv(50, "8x8").reset()
        np.testing.assert_equal(batches[0], (observations, info["action_mask"]))
        self.assertEqual([array.dtype for array in batches[0]], [np.uint8, np.bool_])

    def test_a_seed_repeats_it_at_any_batch_size(self):
        boards = late_positions("6x6", 20, 9) + late_positions("6x6", 20, 99)
        first = vars(search(boards, arbitrary, simulations=30, seed=5))
        for size in (1, 7, 500):
            again = search(boards, arbitrary, simulations=30, seed=5, batch_size=size)
            np.testing.assert_equal(vars(again), first)
        self.assertNotEqual(search(boards, arbitrary, simulations=30, seed=6).moves, first["moves"])

    def test_any_numbers_will_do(self):
        expected = search(["6x6"], arbitrary, seed=1).moves
        for convert in (np.float32, np.asfortranarray, np.ndarray.tolist):
            found = search(["6x6"], lambda *a, to=convert: [*map(to, arbitrary(*a))], seed=1)
            self.assertEqual(found.moves, expected)

    def test_a_bad_answer_is_a_clear_error(self):
        def spoilt(array, value):
            array[-1] = value
            return array

        for error, phrase, spoil in (
            (TypeError, r"None, but must return \(logits, values\)", lambda p, v: None),
            (TypeError, "must return", lambda p, v: p),
            (ValueError, r"logits has the shape \(2,\), but needs \(2, 36\)", lambda p, v: (v, p)),
            (ValueError, r"logits has the shape \(36, 2\)", lambda p, v: (p.T, v)),
            (ValueError, r"values has the shape \(2, 1\)", lambda p, v: (p, v[:, None])),
            (TypeError, "complex", lambda p, v: (p * 1j, v)),
            (TypeError, "cannot be read", lambda p, v: ([[1], [1, 2]], v)),
            (ValueError, "NaN as a logit, in row 1", lambda p, v: (spoilt(p, np.nan), v)),
            (ValueError, "of infinity", lambda p, v: (spoilt(p, np.inf), v)),
            (ValueError, "all legal actions", lambda p, v: (spoilt(p, -np.inf), v)),
            (ValueError, "value nan in row 1", lambda p, v: (p, spoilt(v, np.nan))),
            (ValueError, "value -1.5 in row 1", lambda p, v: (p, spoilt(v, -1.5))),
            (KeyError, "its own", lambda p, v: {}["its own"]),
        ):
            with self.subTest(phrase), self.assertRaisesRegex(error, phrase):
                search(["6x6"] * 2, lambda *batch, it=spoil: it(*knows_nothing(*batch)))

    def test_bad_boards_and_sizes_are_refused(self):
        for phrase, boards, more in (
            ("is empty", [], {}),
            (r"boards\[1\] is 8x8", ["6x6", "8x8"], {}),
            (r"boards\[0\].*no legal move", ["Q*q w"], {}),
            ("simulations .* at least 1", ["6x6"], {"simulations": 0}),
            ("simulations .* at most", ["6x6"], {"simulations": 10**7}),
        ):
            self.assertRaisesRegex(ValueError, phrase, search, boards, knows_nothing, **more)


class NetGames(FolderTest):
    def test_the_arrays_are_those_of_an_engine_and_replay(self):
        data = selfplay(arbitrary, 20, board="6x6", simulations=8, opening_plies=0, progress=False)
        engines = selfplay("otrera", 1, board="6x6", nodes=50, progress=False)
        forms = [{key: (a.dtype, a.shape[1:]) for key, a in it.items()} for it in (data, engines)]
        self.assertEqual(*forms)
        self.assertEqual(set(data["games"]), set(range(20)))
        for game in range(20):
            rows, board = np.flatnonzero(data["games"] == game), Board("6x6")
            for move in rows.reshape(-1, 3):
                np.testing.assert_array_equal(data["observations"][move[0]], board.planes())
                board.push(board.move_of(data["actions"][move]))
            winner = int(board.winner() == amazons.BLACK)
            np.testing.assert_array_equal(data["results"][rows] > 0, data["turns"][rows] == winner)
            self.assertEqual(data["scores"][rows[-1]], 1)
        self.assertFalse(data["policies"][~data["action_masks"]].any())

    def test_the_batches_stay_full_and_a_seed_repeats_the_games(self):
        sizes = []

        def evaluate(observations, masks):
            sizes.append(len(masks))
            return arbitrary(observations, masks)

        asked = {"board": "6x6", "simulations": 8, "seed": 1, "batch_size": 16, "progress": False}
        np.testing.assert_equal(selfplay(evaluate, 100, **asked), selfplay(arbitrary, 100, **asked))
        self.assertEqual(max(sizes), 16)
        self.assertGreater(sizes.count(16), 0.9 * len(sizes))

    def test_ctrl_c_and_errors_keep_the_finished_games(self):
        for error, fail in (
            (KeyboardInterrupt, lambda: signal.raise_signal(signal.SIGINT)),
            (TypeError, lambda: None),
        ):
            calls = iter(range(2000, -1, -1))

            def evaluate(*batch, calls=calls, fail=fail):
                return knows_nothing(*batch) if next(calls) else fail()

            self.addCleanup(
                signal.signal,
                signal.SIGINT,
                signal.signal(signal.SIGINT, signal.default_int_handler),
            )
            with self.assertRaises(error) as raised:
                selfplay(evaluate, 999, board="6x6", simulations=4, batch_size=8, progress=False)
            data = raised.exception.data
            self.assertGreater(data["games"][-1], 20)
            self.assertEqual((data["results"][-1], len(data["actions"]) % 3), (1, 0))

    def test_arguments_of_the_other_kind_of_player_are_refused(self):
        self.assertRaisesRegex(TypeError, "nodes means nothing", selfplay, arbitrary, 1, nodes=5)
        self.assertRaisesRegex(TypeError, "simulations", selfplay, "otrera", 1, simulations=5)

    def test_it_gives_up_when_no_new_games_come(self):
        for plies in (0, 9):
            with self.assertRaisesRegex(ValueError, "repeats"):
                selfplay(knows_nothing, 50, board="Q2q w", opening_plies=plies, progress=False)


class UnderAClock(FolderTest):
    SOURCE = """
        import numpy as np
        rows = []
        def evaluate(observations, masks):
            rows.append(len(masks))
            return np.zeros(masks.shape), np.zeros(len(masks))
        def choose(board, search):
            rows.clear()
            found = amazons.search([board], evaluate, clock=search, noise=False)
            search.report(nodes=sum(rows))
            return found.moves[0]
        amazons.serve(choose)"""

    def test_the_nodes_the_time_and_stop_each_end_a_search(self):
        self.bot(self.SOURCE)
        said = subprocess.run(
            [sys.executable, Path("bot.py")],
            input="go nodes 300\ngo depth 1\ngo movetime 0\ngo infinite\nstop\n",
            capture_output=True,
            text=True,
            check=True,
        ).stdout.splitlines()
        self.assertEqual(said[:6:2], [f"info nodes {nodes}" for nodes in (301, 193, 3)])
        self.assertLess(int(said[6].split()[-1]), 100_000)
        for line in said[1::2]:
            self.assertTrue(Board().is_legal(line.split()[1]))

    def test_a_slow_net_gets_no_whole_round_once_the_time_is_up(self):
        slow = self.SOURCE.replace("noise=False", "batch_size=1").replace(
            "rows.append(len(masks))", "rows.append(len(masks)), __import__('time').sleep(0.1)"
        )
        self.bot(slow)
        command = [sys.executable, Path("bot.py")]
        said = subprocess.check_output(command, input="go movetime 600\n", text=True)
        self.assertLessEqual(int(said.split()[2]), 6 + 3)  # Each action may overrun by one.

    def test_it_plays_whole_games(self):
        words = (self.bot(self.SOURCE), "random", "--board", "6x6", "--games", 2)
        games = self.match(*words, "--movetime", 20, "--margin", 60_000)["games"]
        self.assertEqual({game["reason"] for game in games}, {"no-moves"})
