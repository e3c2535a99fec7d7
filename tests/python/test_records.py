import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from amazons import Board, Game, Move, Score, Variation, read_games, write_games
from helpers import ROOT, FolderTest, random_game

MOVES = ["d1-d7/g7", "g10-g8/e8", "a4-a5/a6", "j7-j5/h3"]


class Records(FolderTest):
    def test_each_format_is_read(self):
        for name in ("game.pgn", "game.sgf", "game.json", "moves.txt", "openspiel.txt"):
            [game] = read_games(ROOT / "tests/records" / name)
            self.assertEqual((game.board(), list(map(str, game.moves))), (Board(), MOVES), name)
        [game] = read_games(ROOT / "tests/records/game.pgn")
        self.assertEqual((game.white, game.winner, game.reason), ("Ann", "black", "resign"))
        self.assertEqual(game.scores, [Score(cp=35), None, None, None])

    def test_a_journal(self):
        played = self.match("random", "greedy", "--board", "6x6", "--out", "run")["games"]
        games = list(read_games("run/games.jsonl"))
        self.assertEqual([game.winner for game in games], [game["winner"] for game in played])
        self.assertEqual([game.end().winner() for game in games], [game.winner for game in games])

    def test_a_bad_game_is_an_error_or_a_warning(self):
        Path("-games").write_text("1. d1-d7/g7 1-0\n\n1. d1-d10/g7 0-1\n")
        self.assertRaisesRegex(ValueError, "line 3.*blocked at d10", list, read_games("-games"))
        with self.assertWarnsRegex(UserWarning, "line 3"):
            self.assertEqual(len(list(read_games("-games", skip_bad=True))), 1)
        self.assertRaises(FileNotFoundError, read_games, "missing")

    def test_standard_input(self):
        code = "import amazons; print(*next(amazons.read_games('/dev/stdin')).moves)"
        said = subprocess.check_output([sys.executable, "-c", code], input=b"D1 D7 G7", timeout=60)
        self.assertEqual(said, b"d1-d7/g7\n")

    def test_an_encoding(self):
        Path("game.pgn").write_text('[White "Zoë"]\r\n1. d1-d7/g7', encoding="utf-16")
        self.assertEqual(next(read_games("game.pgn", encoding="utf-16")).white, "Zoë")

    def test_the_first_game_comes_before_the_file_is_read(self):
        line = " ".join(map(str, random_game("10x10", 1).move_stack))
        Path("many").write_text(f"{line}\n" * 20_000 + "d1-d10/g7\n")
        games = read_games("many")
        self.assertTrue(next(games).end().is_game_over())
        self.assertTrue(self.processes())
        games.close()
        self.assertFalse(self.processes())

    def test_comments_and_variations(self):
        [game] = read_games(ROOT / "tests/records/game.pgn")
        self.assertEqual((game.comments, game.marks), ({3: "too slow"}, {2: [5, 1]}))
        [line] = game.variations
        self.assertEqual((line.ply, line.parent, line.comments), (1, None, {2: "or (this)"}))
        self.assertEqual(list(map(str, game.end(0).move_stack)), [MOVES[0], "a7-a6/a5", "g1-g2/g3"])
        self.assertEqual((game.details["event"], game.times_ms[0]), ("Cup", 98))


class Written(FolderTest):
    def test_a_file_comes_out_as_convert_writes_it(self):
        self.match("random", "greedy", "--board", "6x6", "--out", "run")
        Path("tree.pgn").write_text(
            '[Annotator "Zoë"]\n{Ω} 1. d1-d7/g7! {[%sgf CR aa]} ({Or} 1. d1-d2/d1 {+1.00 2s} '
            "g10-g9/g10 (1... g10-g8/e8 $14 {a &#125; b})) g10-g8/e8 1/2-1/2"
        )
        records = [ROOT / "tests/records" / name for name in ("game.pgn", "game.sgf", "moves.txt")]
        for source in ("tree.pgn", "run/games.jsonl", *records):
            write_games(read_games(source), "out.json")
            expected = self.host("convert", source, "--to", "json")
            self.assertEqual(json.loads(Path("out.json").read_text()), json.loads(expected))
        for kind in ("pgn", "sgf"):
            write_games(read_games("tree.pgn"), f"out.{kind.upper()}")
            expected = self.host("convert", "tree.pgn", "--to", kind)
            self.assertEqual(Path(f"out.{kind.upper()}").read_text(), expected)

    def test_games_made_in_python(self):
        board, text = random_game("6x6", 1), 'a } "b" ] \\ ) 好'
        lines = [Variation(0, ["b1-b2/b1", "b6-b5/b6"]), Variation(1, ["b6-c6/b6"], parent=0)]
        made = Game("6x6", ["b1-b4/d4"], white=text, comments={1: text}, variations=lines)
        for name in ("games.pgn", "games.sgf", "games.json"):
            write_games([board, made], name)
            first, second = read_games(name)
            self.assertEqual((first.moves, first.winner), (board.move_stack, board.winner()))
            self.assertEqual((second.white, second.comments), (text, {1: text}))
            self.assertEqual(second.end(1).move_stack, [Move("b1-b2/b1"), Move("b6-c6/b6")])

    def test_a_file_is_rewritten_from_itself_through_a_link(self):
        Path("games.pgn").write_text("1. d1-d7/g7 1-0")
        Path("games.pgn").chmod(0o640)
        Path("link").symlink_to("games.pgn")
        games = (replace(game, comments={0: "Seen"}) for game in read_games("link"))
        write_games(games, "link", format="pgn")
        self.assertEqual([game.comments for game in read_games("games.pgn")], [{0: "Seen"}])
        self.assertEqual(Path("games.pgn").stat().st_mode & 0o777, 0o640)

    def test_a_bad_game_leaves_the_file_as_it_was(self):
        Path("games.pgn").write_text("old")
        good = Game("10x10", MOVES)
        for phrase, bad in (
            ("blocked at d10", replace(good, moves=["d1-d10/g7"])),
            ("not a move", replace(good, moves=["d1"])),
            ("ply", replace(good, comments={5: "Too late"})),
            ("comment", replace(good, comments={1: 7})),
            ("dict by ply", replace(good, comments=["Good"])),
            ("more scores", replace(good, scores=[Score(cp=1)] * 5)),
            ("a Score", replace(good, scores=[0.5])),
            ("winner", replace(good, winner="draw")),
            ("parent", replace(good, variations=[Variation(1, MOVES[1:], parent=0)])),
            ("neither a Game", MOVES),
        ):
            with self.subTest(phrase):
                errors = (ValueError, TypeError)
                self.assertRaisesRegex(
                    errors, f"game 2.*{phrase}", write_games, [good, bad], "games.pgn"
                )
        self.assertRaisesRegex(ValueError, "no game", write_games, [], "games.pgn")
        self.assertRaisesRegex(ValueError, "Give format", write_games, [good], "games.txt")
        self.assertRaisesRegex(FileNotFoundError, "'.*/no'", write_games, [good], "no/games.pgn")
        self.assertEqual([path.read_text() for path in Path().iterdir()], ["old"])

    def test_what_a_format_cannot_hold_is_a_warning(self):
        with self.assertWarnsRegex(UserWarning, "CPU"):
            write_games([Game("10x10", MOVES, details={"white_cpu_ms": 5})], "games.pgn")
