import json
import os
import pty
import re
import signal
from contextlib import suppress

from support import START, HostTest, essence, recorded_ids, wait_until

SMALL = ("--board", "6x6")


class Games(HostTest):
    def test_the_defaults_are_ten_paired_games_in_a_new_results_folder(self):
        result = self.result("match", "random", "random")
        self.assert_played_out(result, 10)
        self.assertEqual([player["name"] for player in result["players"]], ["random", "random#2"])
        for first, second in zip(result["games"][::2], result["games"][1::2], strict=True):
            self.assertEqual((first["white"], second["white"]), ("random", "random#2"))
            self.assertEqual((first["start"], first["moves"][:2]), (START, second["moves"][:2]))
        self.assertEqual(len({tuple(game["moves"][:2]) for game in result["games"]}), 5)
        (folder,) = (self.folder / "results").iterdir()
        self.assertEqual(sorted(recorded_ids(folder)), list(range(10)))

    def test_the_figures_follow_from_the_games(self):
        result = self.result("match", "random,name=a", "random,name=b", "--games", 41, "--seed", 5)
        won = [game[game["winner"]] == "a" for game in result["games"]]
        pairs = [won[i] + won[i + 1] for i in range(0, 40, 2)]
        a, b = result["players"]
        self.assertEqual((a["wins"], a["losses"]), (sum(won), 41 - sum(won)))
        self.assertEqual(result["match"]["pairs"], [pairs.count(score) for score in range(3)])
        self.assertAlmostEqual(a["elo"], result["match"]["elo_diff"] / 2, delta=0.1)
        self.assertAlmostEqual(a["elo"], -b["elo"])
        self.assertGreater(result["match"]["elo_error"], 0)

    def test_the_table_goes_to_stdout_and_plain_progress_to_stderr(self):
        done = self.host("match", "greedy", "random", "--games", 2, "--seed", 1, *SMALL)
        self.assertRegex(done.stdout, r"Elo difference, greedy minus random: \+\d+ \+/- \d+")
        self.assert_says(done.stderr, "seed 1", "Game 0: ", "Game 1: ")
        self.assertNotIn("\x1b", done.stdout + done.stderr)

    def test_a_seed_repeats_the_games_at_any_concurrency_and_in_process(self):
        def games(first, seed, concurrency):
            flags = ("--nodes", 300, "--seed", seed, "--concurrency", concurrency, "--games", 6)
            return essence(self.result("match", first, "greedy", *flags, *SMALL))

        expected = games("mcts", 7, 1)
        self.assertEqual(games("mcts", 7, 3), expected)
        self.assertEqual(games("mcts,in-process=true", 7, 2), expected)
        self.assertNotEqual(games("mcts", 8, 1), expected)

    def test_a_chosen_seed_is_given_before_each_game(self):
        self.host("new", "bot", "--lang", "python")

        def games(concurrency):
            flags = ("--nodes", 20, "--seed", 3, "--concurrency", concurrency, "--games", 4)
            return essence(self.result("match", "./bot,option.seed=7", "greedy", *flags, *SMALL))

        self.assertEqual(games(1), games(4))

    def test_each_bundled_player_beats_the_one_before_it(self):
        for strong, weak in (("greedy", "random"), ("mcts", "greedy")):
            result = self.result("match", strong, weak, "--nodes", 3000, "--seed", 1)
            self.assertGreaterEqual(result["players"][0]["wins"], 8)

    def test_any_board_is_played(self):
        wide = "Q50q/52/25*26 b"
        for board in ("8x8", "Qq1 w", "Q/1/1/q w", wide):
            with self.subTest(board):
                flags = ("--board", board, "--openings", "none", "--games", 2, "--nodes", 50)
                self.assert_played_out(self.result("match", "mcts", "greedy", *flags), 2)

    def test_a_board_file_may_hold_a_game(self):
        self.write("game.txt", "1. d1-d7/g7 g10-g8/e8\n")
        flags = ("--board", "game.txt", "--openings", "none", "--games", 1)
        (game,) = self.result("match", "random", "random", *flags)["games"]
        self.assertEqual((game["start"], game["moves"][:2]), (START, ["d1-d7/g7", "g10-g8/e8"]))

    def test_openings_come_from_a_file_however_it_was_saved(self):
        text = "My openings\r\n\r\nD1-D7/G7\r\n1q2q1/q4q/6/6/Q4Q/1Q2Q1 w\r\n"
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("book.txt", text.encode(encoding))
            games = self.result("match", "random", "random", "--openings", "book.txt")["games"]
            self.assertEqual([game["start"] == START for game in games[:6:2]], [True, False, True])
            self.assertEqual({games[i]["moves"][0] for i in (0, 1, 4, 5)}, {"d1-d7/g7"})

    def test_the_json_of_a_match_serves_as_openings(self):
        first = self.result("match", "random", "random", "--games", 1)
        first["games"][0]["moves"][6:] = []
        self.write("book.json", json.dumps({"games": [{"moves": first["games"][0]["moves"]}]}))
        games = self.result("match", "random", "random", "--openings", "book.json")["games"]
        self.assertEqual(
            {tuple(g["moves"][:6]) for g in games}, {tuple(first["games"][0]["moves"])}
        )


class TimeControls(HostTest):
    def asked(self, keys, *flags):
        bot = self.engine("bot", on_go="print(arguments, file=open(work / 'heard', 'a'))")
        self.write("heard", "")
        self.host("match", bot + keys, "random", "--games", 1, *SMALL, *flags)
        return (self.folder / "heard").read_text().splitlines()

    def test_what_a_player_is_asked_for(self):
        self.assertEqual(set(self.asked("")), {"movetime 100"})
        self.assertEqual(set(self.asked("", "--movetime", 9000)), {"movetime 9000"})
        self.assertEqual(set(self.asked("", "--nodes", 70)), {"nodes 70"})
        self.assertEqual(set(self.asked(",movetime=8000", "--tc", "60+1")), {"movetime 8000"})

    def test_a_clock_gains_its_increment(self):
        first, second, *_ = self.asked("", "--tc", "100+50")
        self.assertEqual(first, "wtime 100000 btime 100000 winc 50000 binc 50000")
        self.assertTrue(100_000 < int(second.split()[1]) <= 150_000, second)

    def test_only_a_given_time_is_enforced(self):
        slow = self.engine("slow", on_go="time.sleep(0.4 if turn == 1 else 0)")
        flags = ("random", "--games", 1, *SMALL)
        self.assert_played_out(self.result("match", slow, *flags), 1)
        self.assert_played_out(self.result("match", slow + ",movetime=1,margin=60000", *flags), 1)
        for keys, allowed in (("movetime=50", 250), ("tc=0.1+0", 300), ("timeout=99", 99)):
            result = self.result("match", f"{slow},{keys}", *flags)
            self.assert_forfeits(result, "slow", "time", f"{allowed} ms were allowed")

    def test_each_move_keeps_its_time_and_score(self):
        bot = self.engine("bot", on_go="time.sleep(0.02); print('info depth 1 score cp', -turn)")
        (game,) = self.result("match", bot, "random", "--games", 1, *SMALL)["games"]
        self.assertEqual(game["scores"][:5:2], [None, {"cp": -1}, {"cp": -2}])
        self.assertEqual(len(game["times_ms"]), len(game["moves"]))
        self.assertGreaterEqual(game["times_ms"][2], 20)


class Terminal(HostTest):
    def screen(self, *flags):
        ours, theirs = pty.openpty()
        bot = self.engine("bot", on_go="time.sleep(0.3)")
        words = (
            "match",
            bot,
            "random",
            "--games",
            1,
            "--board",
            "Q2/2q w",
            "--openings",
            0,
            *flags,
        )
        process = self.start(*words, stdout=theirs, stderr=theirs)
        os.close(theirs)
        text = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while piece := terminal.read(4096):
                text += piece
        self.assertEqual(process.wait(), 0)
        return text.decode()

    def test_progress_is_a_bar(self):
        self.assertIn("[--------------------] 0/1", self.screen())

    def test_watch_draws_each_move_in_colour_unless_told_not_to(self):
        colour = re.compile("\x1b\\[[0-9;]*m")
        text = self.screen("--watch")
        self.assert_says(text, "Q bot, q random", "Move 1: a2-", "Move 2: c1-")
        self.assertRegex(text, colour)
        self.environment["NO_COLOR"] = "1"
        text = self.screen("--watch")
        self.assertIn("[Q]", text)
        self.assertNotRegex(text, colour)


class Interrupts(HostTest):
    def test_ctrl_c_keeps_the_finished_games_and_tells_how_to_go_on(self):
        hang = """
            if turn > 20 and not (work / "awake").exists():
                (work / "asleep").touch()
                time.sleep(1000)
        """
        flags = ("--out", "run", "--concurrency", 1, "--games", 8, *SMALL)
        process = self.start("match", self.engine("bot", on_go=hang), "random", *flags)
        wait_until((self.folder / "asleep").exists, "the bot to hang")
        kept = recorded_ids(self.folder / "run")
        self.assertTrue(kept, "games are written as they end")
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
        self.assertEqual(process.returncode, 130)
        self.assertIn("amazons-host resume run", errors)
        self.assertEqual(recorded_ids(self.folder / "run"), kept)
        self.assertEqual(self.processes(), [])
        self.write("awake", "")
        self.assert_played_out(self.result("resume", "run"), 8)
