"""`solve` with its further answers, and `verify`."""

import json
import subprocess

from support import HostTest, files_in, replay, wait_until

FOUR = "1qq1/q2q/Q2Q/1QQ1 w"
DISPUTED = "1qq1/q2q/4/Q2Q/1QQ1 w"
WON = "1q1q1/q3q/Q3Q/1Q1Q1 w"
OPEN = "Qq3/5/1qQ2/5 w"
SMALL_HASH = ("--engine", "otrera,option.Hash=4")  # Its proofs have many checkpoints.


class Proofs(HostTest):
    def piped(self, solving, verifying=()):
        solver = self.start("solve", "--proof", "-", *solving)
        checker = self.start("verify", "-", "--json", *verifying, stdin=solver.stdout)
        solver.stdout.close()
        return solver, checker

    def test_a_proof_is_checked_from_a_file_or_a_pipe(self):
        for board, winner in ((DISPUTED, "black"), (WON, "white"), ("Q*1q w", "black")):
            solved = self.result("solve", "--board", board, "--proof", "proof")
            self.assertEqual(solved["winner"], winner)
            self.assertEqual(self.result("verify", "proof"), {"fen": board, "winner": winner})
            solver, checker = self.piped(("--board", board, "--json"))
            self.assertEqual(json.load(checker.stdout), {"fen": board, "winner": winner})
            self.assertEqual(json.load(solver.stderr)["winner"], winner)
            self.assertEqual((solver.wait(), checker.wait()), (0, 0))

    def test_a_proof_is_read_however_it_was_saved(self):
        self.host("solve", "--board", FOUR, "--proof", "proof")
        text = (self.folder / "proof").read_text()
        for saved in (
            text.replace("\n", "\r\n").encode("utf-8-sig"),
            text.encode("utf-16"),
            "# 4x4\n\n" + text.replace("\n", " \n\n\t").rstrip(),
        ):
            self.assertIn("black wins", self.host("verify", self.write("saved", saved)).stdout)

    def test_a_flawed_proof_is_exit_1_with_its_position(self):
        self.host("solve", "--board", FOUR, "--proof", "proof")
        lines = (self.folder / "proof").read_text().splitlines(keepends=True)
        for flawed, phrase in (
            (lines[:3] + lines[4:], f"line 4, at {FOUR}: the reply b1-a1/b1 is left out"),
            (lines[:-1], f"at {FOUR}: the proof is cut off"),
            ([lines[0], f"white wins {FOUR}\n", *lines[2:]], f"line 3, at {FOUR}"),
        ):
            done = self.host("verify", "-", "--json", input="".join(flawed), status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn(phrase, done.stderr)

    def test_what_is_no_proof_is_exit_2(self):
        self.assert_refused(("verify", "missing"), "missing cannot be read")
        self.assert_refused(("verify", "-"), "it is empty")
        self.assert_refused(("verify", self.write("game", FOUR)), "and not 'amazons-proof 1'")
        self.assert_refused(("verify", self.write("long", "a" * (3 << 20))), "over 1 MiB")
        self.assert_refused(("solve", "--board", FOUR, "--proof", "."), "Name a file")
        self.write("board.txt", FOUR)
        for words, cause in (
            (("--proof", "board.txt"), "no proof"),
            (("--proof", "same", "--checkpoint", "./same"), "the same file"),
        ):
            self.assert_refused(("solve", "--board", "board.txt", *words), cause)
        self.assertEqual((self.folder / "board.txt").read_text(), FOUR)
        self.assert_refused(("solve", "--board", FOUR, "--checked", "game"), "Give --proof too")
        self.assert_refused(("verify", "-", "--checkpoint", "game"), "is no checkpoint")
        self.assertEqual((self.folder / "game").read_text(), FOUR)

    def test_an_unfinished_proof_fails_and_replaces_nothing(self):
        self.write("out/proof", "amazons-proof 1")
        for words, phrase in ((("--board", "6x6", "--movetime", 50), "longer"), ((), "64 squares")):
            done = self.host("solve", *words, "--proof", "out/proof", status=1)
            self.assert_says(done.stderr, "no whole proof was written", phrase)
        self.assertEqual(list(files_in(self.folder / "out").values()), [b"amazons-proof 1"])
        done = self.host("solve", "--board", DISPUTED, "--proof", "/dev/full", status=1)
        self.assertIn("No space left", done.stderr)

    def test_the_solver_ends_when_nobody_reads_its_proof(self):
        solver = self.start("solve", "--board", DISPUTED, "--proof", "-")
        self.assertEqual(solver.stdout.readline(), "amazons-proof 1\n")
        solver.stdout.close()
        self.assertEqual(solver.wait(), 1)

    def test_a_killed_check_goes_on_with_a_new_solver(self):
        solving, keeping = ("--board", OPEN, *SMALL_HASH), ("--checkpoint", "checked")
        winner = self.result("solve", *solving, "--proof", "whole")["winner"]
        whole = (self.folder / "whole").read_text()
        checker = self.start("verify", "-", *keeping, stderr=subprocess.DEVNULL)
        checker.stdin.write(whole[: whole.index("\n", whole.rindex("checkpoint")) + 1])
        checker.stdin.flush()
        last = whole[whole.rindex("checkpoint") :].splitlines()[0]
        saved = self.folder / "checked"
        wait_until(lambda: saved.exists() and last in saved.read_text(), "the checkpoint")
        checker.kill()

        progress = self.host("verify", "whole", "--checkpoint", "afresh").stderr
        self.assertRegex(progress, r"\d+ lines, reply \d+ of \d+")
        self.assertIn("not checked again", self.host("verify", "whole", *keeping).stderr)
        self.host("solve", *solving, "--checked", "checked", "--proof", "rest")
        self.assertLess((self.folder / "rest").stat().st_size, len(whole) * 0.9)
        self.host("verify", "rest", status=1)
        _, checker = self.piped((*solving, "--checked", "checked"), keeping)
        self.assertEqual(json.load(checker.stdout), {"fen": OPEN, "winner": winner})

        self.host("solve", "--board", WON, "--proof", "other")
        self.assert_refused(("verify", "other", *keeping), "of another proof")
        self.assert_refused(("solve", "--proof", "x", "--checked", "checked"), OPEN)


class Answers(HostTest):
    def test_all_lists_the_moves_after_which_the_other_side_loses(self):
        board = "1qq1/q*1q/Q2Q/1QQ1 b"
        found = self.result("solve", "--board", board, "--all")
        moves = [str(move) for move in replay({"start": board, "moves": []}).legal_moves()]
        wins = [
            move
            for move in moves
            if self.result("solve", "--board", self.write("after", f"{board} {move}"))["winner"]
            == "black"
        ]
        self.assertCountEqual(found["winning_moves"], wins)
        self.assertTrue(0 < len(wins) < len(moves))
        self.assertEqual(self.result("solve", "--board", FOUR, "--all")["winning_moves"], [])

    def test_the_margin_is_what_the_winner_has_left(self):
        for board, winner, margin in (
            ("Q5*q3 w", "white", 1),
            ("Q5*q3 b", "white", 2),
            ("1*1***/*Q**q1 b", "white", 0),  # Only one of White's two squares can be filled.
            ("Q*q4 w", "black", 4),
            ("Q*q w", "black", 0),
        ):
            with self.subTest(board):
                found = self.result("solve", "--board", board, "--margin")
                self.assertEqual((found["winner"], found["margin"]), (winner, margin))
        self.assertIn(
            "2 moves to spare", self.host("solve", "--board", "Q5*q3 b", "--margin").stdout
        )

    def test_what_is_not_found_in_time_is_null(self):
        found = self.result("solve", "--board", "6x6", "--movetime", 50, "--all", "--margin")
        self.assertEqual(set(found.values()), {None})
        self.assertEqual(len(found), 4)
