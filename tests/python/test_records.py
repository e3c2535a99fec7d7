import subprocess
import sys
from pathlib import Path

from amazons import Board, Score, read_games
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
