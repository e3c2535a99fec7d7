import itertools
import json
import re

from support import HostTest, essence, replay

QUICK = ("--nodes", 2000, "--seed", 1)
BLUNDER = "1q1q1/q3q/Q3Q/1Q1Q1 w b1-a1/b1 b4-b2/c2"


def open_board(width, height, amazons):
    rank = "{0}" * amazons + (str(width - amazons) if width > amazons else "")
    return "/".join([rank.format("q"), *[str(width)] * (height - 2), rank.format("Q")]) + " w"


class Playing(HostTest):
    def test_it_beats_mcts_and_repeats_its_games(self):
        words = ("match", "otrera", "mcts", "--board", "8x8", "--games", 6, *QUICK, "--concurrency")
        one, two = (self.result(*words, count) for count in (1, 2))
        self.assert_played_out(one, 6)
        self.assertGreaterEqual(one["players"][0]["wins"], 5)
        self.assertEqual(essence(one), essence(two))

    def test_it_plays_any_board(self):
        for shape in (
            (1, 5, 1),
            (10, 4, 10),
            (7, 10, 6),
            (14, 12, 3),
            (16, 16, 16),
            (20, 3, 2),
            (52, 3, 20),
        ):
            with self.subTest(shape):
                board = ("--board", open_board(*shape), "--games", 2, "--nodes", 300)
                self.assert_played_out(self.result("match", "otrera", "random", *board), 2)

    def test_threads_levels_clocks_and_a_small_hash(self):
        for keys in (
            "option.Threads=3,option.Hash=4,nodes=30000",
            "option.Level=1",
            "option.Level=7",
            "tc=0.2+0.005,margin=20000",
        ):
            with self.subTest(keys):
                words = ("match", f"otrera,{keys}", "random", "--board", "6x6", "--games", 2)
                self.assert_played_out(self.result(*words), 2)

    def test_a_higher_level_is_stronger(self):
        levels = ("otrera,option.Level=7", "otrera,option.Level=1")
        result = self.result("match", *levels, "--board", "8x8", "--nodes", 10**6, "--seed", 1)
        self.assertGreaterEqual(result["players"][0]["wins"], 9)

    def test_a_level_learns_nothing_from_its_earlier_searches(self):
        engine = self.start("engine", "otrera,option.Level=8")
        reports = []
        for _ in range(2):
            print("position startpos\ngo nodes 1000000", file=engine.stdin, flush=True)
            *_, last = itertools.takewhile(lambda line: "bestmove" not in line, engine.stdout)
            reports.append(re.search(r"score cp (\S+) .*nodes (\d+)", last).groups())
        self.assertEqual(reports[0], reports[1])

    def test_a_proven_loss_does_not_use_up_the_budget(self):
        engine = self.start("engine", "otrera")
        print("position fen Qq/2 w\ngo nodes 1000000", file=engine.stdin, flush=True)
        lines = []
        for line in engine.stdout:
            lines.append(line)
            if line.startswith("bestmove"):
                break
        *_, report, answer = lines
        self.assertRegex(answer, r"^bestmove \w+-\w+/\w+$")
        self.assertIn(" score mate -1 ", report)
        self.assertLess(int(re.search(r" nodes (\d+)", report)[1]), 20_000)

    def test_several_lines_and_stop(self):
        engine = self.start("engine", "otrera,option.MultiPV=3")
        print("position startpos\ngo infinite", file=engine.stdin, flush=True)
        lines = []
        for line in engine.stdout:  # On a busy machine, the first report may know only one move.
            lines = [*lines[-2:], line]
            if "multipv 3" in line:
                break
        rest, _ = engine.communicate("stop\n")
        self.assertEqual([re.search(r"multipv (\d)", line)[1] for line in lines], ["1", "2", "3"])
        self.assertEqual(len({line.split(" pv ")[1].split()[0] for line in lines}), 3)
        self.assertRegex(rest, r"bestmove \w+-\w+/\w+\n$")

    def test_adjudication_ends_games_early_with_the_same_winners(self):
        words = ("match", "otrera", "otrera", "--board", "8x8", "--games", 4, *QUICK)
        whole = self.result(*words)["games"]
        short = self.result(*words, "--adjudicate", "--out", "run")
        for cut, full in zip(short["games"], whole, strict=True):
            self.assertEqual((cut["reason"], cut["winner"]), ("adjudicated", full["winner"]))
            self.assertLess(len(cut["moves"]), len(full["moves"]))
        self.assertEqual(short["players"][0]["forfeits"], 0)
        self.assertEqual(self.result("report", "run"), short)

    def test_two_claims_of_a_win_are_not_adjudicated(self):
        boast = self.engine("boast", on_go="print('info score mate 1')")
        words = ("match", boast, boast, "--board", "6x6", "--games", 1, "--adjudicate")
        self.assert_played_out(self.result(*words), 1)


class Asking(HostTest):
    def test_solve(self):
        for board, winner in (
            ("1qq1/q2q/Q2Q/1QQ1 w", "black"),
            ("Q*1q w", "black"),
            ("Q2*1q b", "white"),
        ):
            self.assertEqual(
                self.result("solve", "--board", board), {"winner": winner, "move": None}
            )
        start = "1q1q1/q3q/Q3Q/1Q1Q1 w"
        won = self.result("solve", "--board", start)
        self.assertEqual(won["winner"], "white")
        after = self.write("after.txt", f"{start} {won['move']}")
        self.assertEqual(self.host("solve", "--board", after).stdout, "White wins.\n")

    def test_a_proof_is_taken_up_where_it_stopped(self):
        board = "1qq1/q2q/4/Q2Q/1QQ1 w"
        player = "otrera,option.Solve=true,option.Checkpoint=" + str(self.folder / "work")

        def is_proven_in(nodes, player):
            said = self.host("engine", player, input=f"position fen {board}\ngo nodes {nodes}\n")
            return "score mate -" in said.stdout

        attempts = [is_proven_in(1_000_000, player) for _ in range(6)]
        self.assertEqual((attempts[0], attempts[-1]), (False, True))
        self.assertEqual(
            self.result("solve", "--board", board, "--checkpoint", "work")["winner"], "black"
        )
        said = self.host("solve", "--board", "6x6", "--checkpoint", "work", status=1).stderr
        self.assertIn("is no checkpoint of this position", said)

    def test_solve_shows_its_progress(self):
        host = self.start("solve", "--board", "1q3q1/q5q/Q5Q/1Q3Q1 w", "--movetime", 600_000)
        line = next(line for line in host.stderr if "at the start" not in line)
        self.assertRegex(line, r"million nodes: at \S+ \(1 of \d+\)")
        host.terminate()
        host.wait()

    def test_solve_gives_up(self):
        result = self.result("solve", "--board", "6x6", "--movetime", 50)
        self.assertEqual(result, {"winner": None, "move": None})
        self.assertIn("over 64 squares", self.host("solve").stdout)

    def test_analyse_finds_a_blunder(self):
        game = self.write("game.txt", BLUNDER)
        review = self.result("analyse", game, "--nodes", 300_000)
        first = review["moves"][0]
        self.assertEqual((first["side"], first["move"]), ("white", "b1-a1/b1"))
        self.assertEqual(first["judgement"], "blunder")
        self.assertGreater(first["best_score"]["mate"], 0)
        self.assertLess(first["score"]["mate"], 0)
        replay({"start": review["start"], "moves": [first["best"]]})
        table = self.host("analyse", game, "--nodes", 300_000).stdout
        self.assertRegex(table, r"b1-a1/b1 +Black wins +\S+ +White wins +blunder")

    def test_analyse_takes_a_journal_and_any_engine(self):
        played = self.result("match", "random", "random", "--board", "6x6", "--out", "run")
        words = ("analyse", "run/games.jsonl", "--nodes", 50, "--engine")
        done = self.host(*words, "greedy", "--game", 1, "--json")
        moves = [move["move"] for move in json.loads(done.stdout)["moves"]]
        self.assertEqual(moves, played["games"][1]["moves"])
        self.assert_refused((*words, "greedy", "--game", 11), "--game", "9")
        self.assert_refused((*words, "random"), "random gives no scores")
        crash = self.engine("crash", on_go="os.abort()")
        self.assert_says(self.host(*words, crash, status=1).stderr, "crash failed at", "SIGABRT")

    def test_bench_repeats_its_count(self):
        runs = [self.host("bench", "otrera,nodes=20000").stdout.split() for _ in range(2)]
        self.assertEqual(runs[0][:2], runs[1][:2])
        self.assertGreater(int(runs[0][0]), 50_000)
