import json
import os
import subprocess
import sys

from amazons import Board, Engine, EngineError, serve
from helpers import FolderTest


class Served(FolderTest):
    def talk(self, lines):
        done = subprocess.run(
            [sys.executable, "bot.py"], input=lines, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.splitlines(), done.stderr.splitlines()

    def test_a_function_plays_seeded_matches_whatever_it_prints(self):
        bot = self.bot("""
            import random
            def choose(board, search):
                print("bestmove resign")
                os.write(1, b"bestmove resign\\n")
                search.report(board.territory().sum())
                return random.choice(board.legal_moves)
            amazons.serve(choose, boards=["6x6"], setup=random.random)""")
        words = (bot, "random", "--games", 4, "--nodes", 1, "--seed", 1)
        first, second = (self.match(*words, "--concurrency", n)["games"] for n in (1, 2))
        self.assertEqual(
            {(game["reason"], game["start"]) for game in first}, {("no-moves", Board("6x6").fen())}
        )
        self.assertEqual([game["moves"] for game in first], [game["moves"] for game in second])
        self.assertIn("cp", first[0]["scores"][2])

    def test_options_keep_their_types(self):
        self.bot("""
            options = {"Width": (8, 1, 64), "Wild": False, "Heat": 0.5, "Net file": ""}
            amazons.serve(lambda _, search: print(search.options), name="x", options=options)""")
        said, printed = self.talk(
            "uci\nsetoption name width value 9\nsetoption name Wild value true\n"
            "setoption name Heat value 2\nsetoption name Net file value my net.pt\ngo nodes 1\n"
        )
        self.assertIn("option name Width type spin default 8 min 1 max 64", said)
        self.assertEqual((said[0], said[-1]), ("id name x", "bestmove resign"))
        values = {"Seed": 0, "Width": 9, "Wild": True, "Heat": 2.0, "Net file": "my net.pt"}
        self.assertEqual(printed, [str(values)])

    def test_setup_gets_the_options_and_choose_an_optional_search(self):
        self.bot("""
            def choose(board, search=None):
                print(search.nodes)
            amazons.serve(choose, options={"Width": [8, 1, 64]}, setup=lambda o: print(o))""")
        self.assertEqual(self.talk("go nodes 3\n")[1], [str({"Seed": 0, "Width": 8}), "3"])

    def test_setup_follows_a_changed_option(self):
        bot = self.bot("""
            loaded = []
            def choose(board, search):
                search.report(loaded[-1], nodes=len(loaded))
                return board.legal_moves[0]
            amazons.serve(choose, options={"Net": 1}, setup=lambda o: loaded.append(o["Net"]))""")
        with Engine(bot) as engine:
            for options, net, calls in (({"Net": 2}, 2, 2), ({"Net": 2, "Seed": 5}, 2, 2)):
                engine.configure(options)
                [line] = engine.analyse(Board(), nodes=1)
                self.assertEqual((line.score.cp, line.nodes), (100 * net, calls))

    def test_options_that_differ_only_in_case_are_refused(self):
        with self.assertRaisesRegex(ValueError, "letter case"):
            serve(print, options={"seed": 3})

    def test_each_move_keeps_its_own_score_and_share(self):
        a, b, c = "d1-d7/g7", "g1-g7/d7", "a4-b4/c4"
        ranked = {
            rank: {"score": rank, "pv": move, "multipv": rank, "share": share}
            for rank, move, share in ((1, a, 0.5), (2, b, 0.25), (3, c, 0.125))
        }
        whole = [(a, 100, 0.5), (b, 200, 0.25), (c, 300, 0.125)]
        for reports, expected in (
            ([ranked[3], ranked[2], ranked[1]], whole),
            ([ranked[1], ranked[3], ranked[2]], whole),
            ([*ranked.values(), {"score": 1, "pv": [a], "nodes": 9}], whole),
            ([*ranked.values(), ranked[1], ranked[2]], whole[:2]),
            ([{"score": 9, "pv": b}], [(a, None, None), (b, 900, None)]),
            ([{"score": 9, "pv": b}, {"pv": a}], [(a, None, None)]),
        ):
            bot = self.bot(
                f"amazons.serve(lambda _, s: [s.report(**r) for r in {reports}] and {a!r})"
            )
            with self.subTest(reports), Engine(bot) as engine:
                lines = engine.analyse(Board(), nodes=1, multipv=3)
                found = [(str(x.move), x.score and x.score.cp, x.share) for x in lines]
                self.assertEqual(found, expected)

    def test_scores_that_are_no_numbers(self):
        self.bot("amazons.serve(lambda _, s: [s.report(float(x)) for x in ('-inf', 'nan')][0])")
        said, _ = self.talk("go nodes 1\n")
        self.assertEqual(said, ["info score cp -10000", "info", "bestmove resign"])

    def test_a_share_that_would_make_a_wrong_policy_is_refused(self):
        for arguments, phrase in (
            ("share=0.5", "rank as multipv"),
            ("share=0.5, multipv=0", "at least 1"),
            ("share=50, multipv=1", "from 0 to 1"),
        ):
            bot = self.bot(f"amazons.serve(lambda _, s: s.report(pv=['d1-d7/g7'], {arguments}))")
            self.assertRaisesRegex(EngineError, phrase, Engine(bot).play, Board(), nodes=1)

    def test_limits(self):
        self.bot("amazons.serve(lambda _, s: print(s.seconds, s.nodes, s.depth, s.should_stop(5)))")
        _, printed = self.talk(
            "go movetime 100000\ngo nodes 5 depth 2\ngo nodes 6\n"
            "position startpos moves d1-d7/g7\ngo wtime 1 btime 1000000 winc 0 binc 50000\n"
        )
        expected = ["85.0 None None False", "None 5 2 True", "None 6 None False"]
        self.assertEqual(printed, [*expected, expected[0]])

    def test_a_search_hears_stop_and_the_clock(self):
        self.bot("""
            def choose(board, search):
                while not search.should_stop():
                    time.sleep(0.001)
                return "a1-b1/a1"
            amazons.serve(choose)""")
        said, _ = self.talk(
            "position fen Q2q w\ngo infinite\nstop\ngo movetime 10\nposition fen Q*q w\ngo\n"
        )
        self.assertEqual(said, ["bestmove a1-b1/a1"] * 2 + ["bestmove none"])

    def test_setup_runs_once_between_uciok_and_readyok(self):
        bot = self.bot("""
            calls = []
            def choose(board, search):
                search.report(amazons.Score(mate=len(calls)))
                return board.legal_moves[0]
            amazons.serve(choose, setup=lambda: calls.append(print("loading")))""")
        self.assertEqual(self.talk("uci\n")[1], [])
        self.assertEqual(self.talk("uci\nisready\nisready\n")[1], ["loading"])
        with Engine(bot) as engine:
            self.assertEqual(engine.play(Board(), nodes=1).score.mate, 1)

    def test_an_exception_is_a_crash_however_slowly_python_exits(self):
        for arguments, cause in (
            ("lambda board: 1 / 0", "ZeroDivisionError"),
            ("lambda board: sys.exit(0)", "SystemExit"),
            ("lambda board: 7", "not a move"),
            ("print, setup=lambda: open('net\\nbestmove resign')", "FileNotFoundError"),
        ):
            bot = self.bot(f"""
                import threading
                threading.Thread(target=time.sleep, args=[600]).start()
                amazons.serve({arguments})""")
            words = (bot, "random", "--games", 2, "--movetime", 20_000, "--board", "6x6")
            done = subprocess.run(
                [os.environ["AMAZONS_HOST"], "match", *map(str, words), "--json"],
                capture_output=True,
                text=True,
            )
            with self.subTest(arguments):
                if "setup" in arguments:
                    self.assertIn(cause, done.stdout + done.stderr)
                    continue
                for game in json.loads(done.stdout)["games"]:
                    self.assertEqual(game["reason"], "crash")
                    self.assertRegex(game["detail"], rf"(?s){cause}.*{cause}")
