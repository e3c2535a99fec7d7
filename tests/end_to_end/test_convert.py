import json
import shutil

from support import ROOT, START, HostTest

RECORDS = ROOT / "tests/records"
MOVES = ["d1-d7/g7", "g10-g8/e8", "a4-a5/a6", "j7-j5/h3"]
SAMPLES = sorted(RECORDS.iterdir())
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "title": lambda text: f"Übung 2024: the final\n=====\n{text}".encode(),
    "comments": lambda text: f"# was d1-d2/d3 better?\n{text}# the end\n".encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


class Convert(HostTest):
    def games(self, *words):
        return json.loads(self.host("convert", *words, "--to", "json").stdout)["games"]

    def test_every_format_gives_what_it_says_and_null_for_the_rest(self):
        for name, *facts in (
            ("game.pgn", "Ann", "Bob", "black", "resign", "2024-08-03"),
            ("game.sgf", "Ann", "Bob", "black", "resign", "2024-08-03"),
            ("little-golem.sgf", "Ann", "Bob", "black", "resign", None),
            ("game.json", "Ann", "Bob", "black", "resign", None),
            ("contest.txt", "Ann", "Bob", "black", None, "2024-08-03"),
            *((name, *[None] * 5) for name in ("amazons.in", "openspiel.txt", "moves.txt")),
        ):
            with self.subTest(name):
                (game,) = self.games(shutil.copy(RECORDS / name, self.folder / "misnamed.pgn"))
                self.assertEqual((game["start"], game["moves"]), (START, MOVES))
                keys = ("white", "black", "winner", "reason", "date")
                self.assertEqual([game.get(key) for key in keys], facts)
        self.assertEqual(self.games(RECORDS / "botzone.txt")[0]["moves"], ["f1-f7/c4", "h6-e3/e8"])

    def test_json_reads_alike_however_it_is_laid_out(self):
        for keys in (("white", "black"), ("White", "Black")):
            game = dict(zip(keys, ("Ann", "Bob"), strict=True)) | {"start": START, "moves": MOVES}
            for layout in ({"indent": 2}, {}, {"separators": (",", ":")}):
                with self.subTest(keys=keys, layout=layout):
                    (read,) = self.games(self.write("game.json", json.dumps(game, **layout)))
                    self.assertEqual((read["white"], read["black"]), ("Ann", "Bob"))

    def saved(self, form):
        return [self.write(file.name, form(file.read_text())) for file in SAMPLES]

    def test_files_as_people_save_them_give_the_same(self):
        clean = self.games(*SAMPLES)
        for name, form in FORMS.items():
            with self.subTest(name):
                self.assertEqual(self.games(*self.saved(form)), clean)
        twice = self.games(*self.saved(lambda text: f"{text}\n{text}".encode()))
        self.assertEqual(sorted(map(str, twice)), sorted(map(str, clean * 2)))

    def test_a_byte_order_mark_declares_the_encoding(self):
        clean = self.games(*self.saved(lambda text: text.replace("Ann", "Łukasz 😀").encode()))
        for code in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
            files = self.saved(
                lambda text, code=code: ("\ufeff" + text.replace("Ann", "Łukasz 😀")).encode(code)
            )
            self.assertEqual(self.games(*files), clean)
            self.assertEqual(self.games(*files, "--encoding", code[:6]), clean)
        self.write("bare", "d1-d7/g7".encode("utf-16-le"))
        self.assert_refused(("convert", "bare", "--to", "pgn"), "--encoding utf-16le")
        self.assertEqual(self.games("bare", "--encoding", "utf-16le")[0]["moves"], MOVES[:1])

    def test_each_sgf_game_is_decoded_as_it_declares(self):
        # The second bytes of 表 and 乗 are backslashes, and those of 評 and 乚 are brackets.
        names = {"ISO-8859-1": "José", "Shift_JIS": "評表", "GBK": "乚乗", "UTF-8": "Łukasz"}
        games = [
            f"(;GM[18]PB[{name}]CA[{code}];B[djddgd]C[:) {name}\\]]\n(;W[gagcec])(;W[adaeaf]))"
            for code, name in names.items()
        ]
        encoded = [game.encode(code) for game, code in zip(games, names, strict=True)]
        self.write("all.sgf", b"".join(encoded))
        done = self.host("convert", "all.sgf", "--to", "json")
        self.assertEqual(done.stderr, "")
        for game, name in zip(json.loads(done.stdout)["games"], names.values(), strict=True):
            self.assertEqual(game["white"], name)
            self.assertEqual(game["annotations"], [{"ply": 1, "comment": f":) {name}]"}])
        self.assertIn("評表", self.host("analyse", "all.sgf", "--game", 1, "--nodes", 9).stdout)
        self.write("one.sgf", encoded[1])
        for flag in ("--board", "--openings"):
            result = self.result("match", "random", "random", "--games", 1, flag, "one.sgf")
            self.assertEqual(result["games"][0]["moves"][:2], MOVES[:2])
        self.assertEqual(
            self.games(self.write("bom", games[0].encode("utf-8-sig")))[0]["white"], "José"
        )
        for bad, cause in (
            (b"(;CA[elvish]PB[\xe9])", "game 2, line 3: it has CA[elvish]"),
            (b"(;CA[GBK]PB[\xff])", "not in that encoding"),
            (encoded[1].replace(b"adaeaf", b"aaaeaf"), "game 2, line 4: move 2"),
        ):
            self.write("bad.sgf", b"\n".join([encoded[0], bad, encoded[2]]))
            self.assert_refused(("convert", "bad.sgf", "--to", "pgn"), cause)
            kept = self.games("bad.sgf", "--skip-bad")
            self.assertEqual([game["white"] for game in kept], ["José", "乚乗"])

    def test_a_review_is_written_as_a_record(self):
        self.write("a.pgn", '[FEN "Q5q w"][Annotator "Ann"] 1. a1-b1/c1 {0.250s} {mine} g1-f1/g1 *')
        review = ("--nodes", 2000, "--to")
        (first,) = json.loads(self.host("analyse", "a.pgn", *review, "json").stdout)["games"]
        self.assertEqual((first["id"], first["tags"]), (None, [["Annotator", "Ann"]]))
        self.assertEqual(first["times_ms"], [250, None])
        self.assertEqual(first["annotations"][0], {"ply": 1, "comment": "mine", "marks": [4]})
        self.assertLess(first["scores"][0]["mate"], 0)
        self.assertGreater(first["variations"][0]["scores"][0]["mate"], 0)
        for to in ("pgn", "sgf", "json"):
            self.write("once", self.host("analyse", "a.pgn", *review, to).stdout)
            self.write("twice", self.host("analyse", "once", *review, to).stdout)
            self.assertEqual(self.games("once", "twice"), [first, first])
        self.assert_refused(("analyse", "a.pgn", "--to", "pgn", "--json"), "one of them")

    def test_gbk_names_are_left_out_until_the_encoding_is_named(self):
        # The second byte of this name is a bracket.
        text = (RECORDS / "contest.txt").read_text().replace("Ann", "乚")
        file = self.write("gbk.txt", text.encode("gbk"))
        self.assertIn("--encoding gbk", self.host("convert", file, "--to", "pgn").stderr)
        for flags, facts in (((), [None, None]), (("--encoding", "GBK"), ["乚", "black"])):
            (game,) = self.games(file, *flags)
            self.assertEqual([game["moves"], game["white"], game["winner"]], [MOVES, *facts])
        self.assert_refused(("convert", file, "--to", "pgn", "--encoding", "elvish"), "not known")
        self.assert_refused(("convert", file, "--to", "pgn", "--encoding", "ascii"), "not in ascii")

    def test_a_run_survives_every_format(self):
        board = "q3*q/6/Q*3Q b"
        flags = ("--board", board, "--nodes", 50, "--concurrency", 3, "--out", "run")
        played = self.result("match", "mcts", "greedy,name=Zoë]\\", *flags)["games"]
        self.assertEqual(self.games("run/games.jsonl"), played)
        played = [{key: game[key] for key in game if "cpu" not in key} for game in played]
        for to in ("pgn", "sgf"):
            done = self.host("convert", "run/games.jsonl", "--to", to)
            self.assertIn(f"{to} cannot hold CPU times", done.stderr)
            self.assertEqual(self.games(self.write(to, done.stdout)), played)

    def test_many_games_keep_their_order(self):
        file = self.write("many", "".join(f'[GameId "{n}"]\nd1-d7/g7 *\n' for n in range(1001)))
        self.assertEqual([game["id"] for game in self.games(file)], list(range(1001)))

    def test_the_other_commands_read_the_same_files(self):
        review = self.result("analyse", RECORDS / "game.sgf", "--nodes", 100)
        self.assertEqual([move["move"] for move in review["moves"]], MOVES)
        for flags in (("--openings", RECORDS / "contest.txt"), ("--board", RECORDS / "game.pgn")):
            result = self.result("match", "random", "random", "--games", 1, *flags)
            self.assertEqual(result["games"][0]["moves"][:4], MOVES)

    def test_a_bad_file_leaves_no_output(self):
        good = (RECORDS / "game.pgn").read_text()
        self.write("bad.pgn", good + good.replace("a4-a5", "a4-a8"))
        done = self.host("convert", "bad.pgn", "--to", "json", status=2)
        self.assertIn("bad.pgn, game 2, line 19: move 3, a4-a8/a6, is illegal", done.stderr)
        self.assertEqual(done.stdout, "")
        for file in (ROOT / "LICENSE", ROOT / "docs/report.png", "/dev/zero"):
            done = self.host("convert", file, "--to", "json", status=2)
            self.assertRegex(done.stderr, "no (position or )?game")
        self.assert_refused(("convert", "bad.pgn", "--to", "csv"), "pgn, sgf or json")
        self.assert_refused(("convert", "bad.pgn"), "needs --to")

    def test_a_file_over_the_limit_is_refused_unread(self):
        with open(self.folder / "huge", "wb") as file:
            file.truncate(2**31 + 1)
        self.assert_refused(("convert", "huge", "--to", "pgn"), "limit of 2048 MiB")

    def test_only_the_game_that_is_asked_for_has_to_be_good(self):
        self.write("a.sgf", "(;W[d10-d9/e9])\n(;W[a1-a2/a3])\n(;W[d1-d7/g7];B[g10-g8/e8])\n")
        self.assert_refused(("convert", "a.sgf", "--to", "json"), "game 2, line 2")
        done = self.host("convert", "a.sgf", "--to", "json", "--skip-bad")
        self.assertEqual([len(game["moves"]) for game in json.loads(done.stdout)["games"]], [1, 2])
        self.assert_says(done.stderr, "a.sgf, game 2, line 2", "left out 1 bad game")
        review = ("analyse", "a.sgf", "--nodes", 50, "--game")
        self.assertIn("d10-d9/e9", self.host(*review, 0).stdout)
        self.assertIn("g10-g8/e8", self.host(*review, 2).stdout)
        self.assert_refused((*review, 1), "game 2, line 2")
        self.write("b.json", '{"id": 1, "moves": ["a1"]}\n{"id": 0, "moves": ["d1-d7/g7"]}\n')
        self.assert_refused(("analyse", "b.json", "--game", 1), "no game 1 that can be read")

    def test_from_names_the_format(self):
        self.write("a.txt", "1. d1-d7/g7 ; g10-g8/e8\n")
        for name, moves in (("moves", 2), ("PGN", 1)):
            done = self.host("convert", "a.txt", "--to", "json", "--from", name)
            self.assertEqual(len(json.loads(done.stdout)["games"][0]["moves"]), moves)
        self.assert_refused(("convert", "a.txt", "--to", "pgn", "--from", "sgf"), "is not SGF")
        self.assert_refused(
            ("convert", "a.txt", "--to", "pgn", "--from", "openspiel"), "action: 93"
        )
        self.assert_refused(("convert", "a.txt", "--to", "pgn", "--from", "doc"), "botzone-json")
