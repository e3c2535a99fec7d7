from support import HostTest

# As strict as Fairy-Stockfish is silent: what it would misread is a crash here.
HOOKS = {
    "on_uci": """
        variant = "chess"
        answer = "option name UCI_Variant type combo default chess var chess var amazon var amazons"
        answer += "\\nuciok"
    """,
    "on_setoption": "variant = arguments.removeprefix('name UCI_Variant value ')",
    "on_position": """
        assert variant == "amazons" and len(position.board) == 100
    """,
    "on_go": """
        import re
        answer = re.sub(r"-(\\w+)/", r"\\1,\\1", answer) + " ponder a1a2,a2a3"
    """,
    "on_start": """
        import re
        def translate(arguments):
            start, _, moves = arguments.partition("moves")
            pattern = r"(\\w\\d+)(\\w\\d+),\\2(\\w\\d+)"
            forms = [re.fullmatch(pattern, move) for move in moves.split()]
            return start + "moves " + " ".join("{}-{}/{}".format(*form.groups()) for form in forms)
    """,
}


class FairyDialect(HostTest):
    def test_it_plays_on_its_own_board_and_smaller_ones(self):
        fairy = self.engine("fairy", **HOOKS)
        for board in ("10x10", "8x8", "1q1q1/q3q/Q3Q/1Q1Q1 b"):
            with self.subTest(board):
                result = self.result("match", fairy, "random", "--games", 2, "--board", board)
                self.assert_played_out(result, 2)
        self.assertNotIn("another size", self.host("check", fairy, "--margin", 20000).stdout)

    def test_a_larger_board_is_refused(self):
        words = ("match", self.engine("fairy", **HOOKS), "random", "--board", "Q9q w")
        self.assert_refused(words, "fairy plays only on boards up to 10x10")

    def test_a_build_without_the_game_is_told_how_to_get_it(self):
        chess = self.engine("chess", on_uci=HOOKS["on_uci"].replace(" var amazons", ""))
        self.assert_refused(("match", chess, "random"), "largeboards=yes all=yes")
