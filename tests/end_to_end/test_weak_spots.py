"""`analyse` on a whole run."""

from support import HOST, HostTest, Move, Position

# Otrera, but from move 41 on it plays its first legal move.
TIRING = {
    "on_start": """
        words = [os.environ["HOST"], "engine", "otrera"]
        strong = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    """,
    "on_position": "game = arguments",
    "on_go": """
        if game.count("-") < 40:
            print(f"position {game}\\ngo nodes 2000", file=strong.stdin, flush=True)
            while not (answer := strong.stdout.readline().strip()).startswith("bestmove"): pass
    """,
}


class WeakSpots(HostTest):
    def test_a_bot_that_blunders_after_move_40_is_flagged_there_only(self):
        self.environment["HOST"] = str(HOST)
        bot = self.engine("tiring", **TIRING)
        words = ("--nodes", 600, "--seed", 1, "--openings", 6, "--out", "run")
        games = self.result("match", bot, "otrera", *words)["games"]
        spots = self.result("analyse", "run", "--player", "tiring", "--nodes", 2000)
        phases = spots["phases"]
        self.assertEqual(
            [phases[name]["weak"] for name in ("opening", "middle", "ending")], [False, False, True]
        )
        self.assertEqual(phases["opening"]["moves"], 10 * 7)
        self.assertGreater(len(spots["wins_thrown_away"]), 2)
        self.assertGreater(spots["squares_wasted"], 0)
        for bad in spots["worst_moves"][:3] + spots["wins_thrown_away"]:
            self.assertEqual(games[bad["game"]]["moves"][bad["number"] - 1], bad["move"])
            self.assertIn(Move.parse(bad["best"]), Position(bad["fen"]).legal_moves())
        self.assertGreater(spots["worst_moves"][0]["number"], 40)

        text = self.host(
            "analyse", "run", "--player", "otrera", "--games", 2, "--nodes", 600
        ).stdout
        self.assert_says(text, "of 2 games", "Squares wasted in filling")
        review = self.result("analyse", "run/games.jsonl", "--nodes", 2000)
        self.assertEqual([move["judgement"] for move in review["moves"][:6]], [None] * 6)
        self.assert_refused(("analyse", "run", "--player", "tirign"), "Did you mean 'tiring'")
        self.assert_refused(("analyse", "run"), "--player NAME", "tiring, otrera")
