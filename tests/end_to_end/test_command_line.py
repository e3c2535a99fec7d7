import re

from support import HostTest


class CommandLine(HostTest):
    def test_each_help_ends_with_an_example(self):
        commands = re.findall(r"(?m)^  ([a-z]+)  ", self.host("--help").stdout)
        self.assertIn("match", commands)
        for command in commands:
            last = self.host(command, "--help").stdout.strip().splitlines()[-1]
            self.assertIn(f"amazons-host {command}", last)
        self.assertRegex(self.host("--version").stdout, r"amazons-host \d+\.\d+\.\d+")

    def test_perft(self):
        for board, depth, count in (("10x10", 2, 4307152), ("8x8", 2, 1331198), ("Q1q w", 0, 1)):
            self.assertEqual(
                self.host("perft", depth, "--board", board).stdout.split()[-1], str(count)
            )

    def test_bad_input_is_named_and_leaves_nothing_behind(self):
        self.write("book", "d1-d7/g7\nd1-d7/g7 g10-g8/e8 d7-d8/f8\n")
        self.write("over", "Q*q w")
        match = ("match", "random", "random")
        for words, *phrases in (
            (("mtach",), "Did you mean 'match'"),
            (("match", "mtcs", "random"), "Did you mean 'mcts'"),
            (("match", "random"), "B"),
            (("match", "python3 bot.py", "random"), '"uci:python3 bot.py"', "legacy:"),
            (("match", "mcts,movetim=5", "random"), "Did you mean 'movetime'"),
            (("match", "uci:'open", "random"), "quote"),
            ((*match, "--game", 2), "--games"),
            ((*match, "--games", 0), "--games", "from 1"),
            ((*match, "--games", "9" * 30), "--games"),
            ((*match, "--tc", "fast"), "--tc", "10+0.1"),
            ((*match, "--tc", "1+0", "--movetime", 5), "movetime and tc"),
            ((*match, "--board", "9x9"), "9x9", "10x10"),
            ((*match, "--board", "Q2/2q/4 w"), "rank 1"),
            ((*match, "--board", "Q52q w"), "52"),
            ((*match, "--openings", "book"), "book", "line 2", "move 3", "blocked at e8"),
            ((*match, "--openings", "over"), "over, opening 1", "already over"),
            ((*match, "--openings", "/dev/zero"), "/dev/zero"),
            ((*match, "--sprt", "5,0"), "--sprt", "lower first"),
            ((*match, "--out", "book/inside"), "--out", "cannot be made"),
            (("perft", "deep"), "DEPTH"),
            (("resume", "nowhere"), "nowhere is not a folder"),
            (("new", "bot", "--lang", "cobol"), "python"),
        ):
            with self.subTest(words):
                self.assert_refused(words, *phrases)
        self.assertEqual({file.name for file in self.folder.iterdir()}, {"book", "over"})

    def test_a_folder_that_holds_a_run_is_not_written_over(self):
        words = ("match", "random", "random", "--seed", 1, "--out", "run")
        self.host(*words)
        before = (self.folder / "run/games.jsonl").read_bytes()
        self.assert_refused(words, "holds another run", "resume run")
        self.assertEqual((self.folder / "run/games.jsonl").read_bytes(), before)

    def test_a_board_that_all_can_play_is_chosen(self):
        small = self.engine("small", on_uci="print('id boards 8x8')")
        (game,) = self.result("match", small, "random", "--games", 1)["games"]
        self.assertEqual(game["start"], "2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w")
        self.assert_refused(("match", small, "random", "--board", "10x10"), "small", "8x8")
        self.assert_refused(("match", small, self.file_bot("old")), "no board that all can play")
