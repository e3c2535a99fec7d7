"""What was written against a release, or stored by it. Never edit tests/released to pass."""

import json
import re
import shutil
import signal
import tomllib

from board_client import BoardClient, main_line
from league_client import QUICK, LeagueTest, Member, c_bot
from support import HOST, ROOT, HostTest, csv_rows, essence, journal_lines, recorded_ids

MADE_IN = "/srv/contest"
INSTALLED_IN = "/usr/lib/amazons"
# An engine that gives the recorded answers, and only to the recorded lines.
PARROT = """
import sys
script = [line for line in open(sys.argv[1]) if "ready" not in line]
for line in sys.stdin:
    if line == "isready\\n":
        print("readyok", flush=True)
    if script and script[0] == f"> {line}":
        del script[0]
        while script and script[0].startswith("<"):
            print(script.pop(0)[2:], end="", flush=True)
"""


def says(old_line, line):
    """A later version may add words to a line."""
    words = iter(line.split())
    return all(word in words for word in old_line.split())


class Release:
    """The tests that every release gets."""

    def setUp(self):
        super().setUp()
        shutil.copytree(self.release, self.folder, symlinks=True, dirs_exist_ok=True)
        for journal in self.folder.glob("results/*/*.jsonl"):
            text = journal.read_text().replace(MADE_IN, str(self.folder))
            journal.write_text(text.replace(INSTALLED_IN, str(HOST.parents[1] / "lib/amazons")))
        self.environment["CPATH"] = str(ROOT / "sdk/include")  # After ada's own -I.

    def assert_still_has(self, new, old, place=""):
        if isinstance(old, dict):
            for key in old.keys() - {"detail", "problem"}:  # Their wording is private.
                self.assertIn(key, new, place)
                self.assert_still_has(new[key], old[key], f"{place}.{key}")
        elif isinstance(old, list):
            for index, pair in enumerate(zip(new, old, strict=True)):
                self.assert_still_has(*pair, f"{place}[{index}]")
        else:
            self.assertEqual(new, old, place)

    def stored_games(self, run):
        """The games that count, as the journals have them."""
        lines = "".join(file.read_text() for file in run.glob("*.jsonl")).splitlines()
        by_id = {game["id"]: game for game in map(json.loads, lines) if "moves" in game}
        return [by_id[id] for id in json.loads((run / "printed.json").read_text())["games"]]

    def test_each_kind_of_run_opens_whole(self):
        for run in (self.folder / "results").iterdir():
            with self.subTest(run.name):
                printed = json.loads((run / "printed.json").read_text())
                printed["games"] = self.stored_games(run)
                self.assert_still_has(self.result("report", run), printed)

    def test_every_command_keeps_its_flags(self):
        for line in (self.release / "commands.txt").read_text().splitlines():
            program, command, *flags = line.split()
            help_text = self.run_program(HOST.with_name(program), command, "--help").stdout
            gone = set(flags) - set(re.findall(r"--[a-z-]+", help_text))
            self.assertEqual(gone, {"--literal-args"} & set(flags), line)

    def assert_keeps_the_columns(self, name):
        self.assert_still_has(csv_rows(self.folder / name), csv_rows(self.release / name), name)

    def stop(self, name):
        """Cuts the last games off a run, and returns all the games that it had."""
        run = self.folder / "results" / name
        games = essence({"games": self.stored_games(run)})
        lines = (run / "games.jsonl").read_text().splitlines(keepends=True)
        (run / "games.jsonl").write_text("".join(lines[:-5]))
        return games

    def finish(self, run, status=0):
        journal = (run / "games.jsonl").read_bytes()
        self.assert_refused(("resume", run), "--accept-changes")
        self.assertEqual((run / "games.jsonl").read_bytes(), journal)
        return essence(self.result("resume", run, "--accept-changes", status=status))

    def move_everything(self):
        self.folder = self.folder.rename(self.home / "moved")


class Release10(Release, HostTest):
    release = ROOT / "tests/released/1.0"

    def test_stopped_runs_are_finished_with_the_same_games(self):
        for name in ("round-robin", "swiss", "knockout", "sprt"):
            with self.subTest(name):
                expected = self.stop(name)
                run = self.folder / "results" / name
                self.assertEqual(self.finish(run, status=4 if name == "sprt" else 0), expected)
        (self.folder / "results/shards/games-1-of-2.jsonl").unlink()
        self.host("resume", "results/shards", "--accept-changes")
        self.assertEqual(sorted(recorded_ids(self.folder / "results/shards")), [0, 1, 2, 3])

    def test_a_stopped_run_that_moved_with_its_entries_is_finished_and_then_owns_them(self):
        expected = self.stop("swiss")
        self.move_everything()
        run = self.folder / "results/swiss"
        self.assertEqual(self.finish(run), expected)
        for gone in (self.folder / "class", self.home / ".cache"):
            shutil.rmtree(gone)
        self.stop("swiss")
        self.assertEqual(essence(self.result("resume", run)), expected)

    def test_the_entries_play_the_same_contest(self):
        result = self.result("tournament", "class", "--nodes", 9, "--seed", 3, "--no-sandbox")
        stored = self.stored_games(self.folder / "results/round-robin")
        self.assertEqual(essence(result)[:12], essence({"games": stored})[:12])

    def test_records_and_the_csv_columns(self):
        run = self.folder / "results/swiss"
        for name in ("games.pgn", "games.sgf"):
            converted = json.loads(self.host("convert", run / name, "--to", "json").stdout)
            self.assertEqual(essence(converted), essence({"games": self.stored_games(run)}))
        self.host("report", run)
        for name in ("standings.csv", "crosstable.csv"):
            self.assert_keeps_the_columns(f"results/swiss/{name}")

    def test_an_engine_is_asked_the_same(self):
        self.write("parrot.py", PARROT)
        players = ("uci:python3 parrot.py match.transcript,option.Width=3", "class/bob")
        flags = ("--games", 2, "--board", "6x6", "--seed", 3, "--concurrency", 1)
        limits = ("--movetime", 40, "--margin", 10000)
        self.assert_played_out(self.result("match", *players, *flags, *limits), 2)

    def test_the_plugin_is_told_the_same_and_answers_the_same(self):
        build = tomllib.loads((self.folder / "class/ada/bot.toml").read_text())["build"]
        self.run_program(*build.split(), cwd=self.folder / "class/ada")
        for name in ("engine.transcript", "match.transcript"):
            engine = self.start("engine", "class/ada/plugin.so")
            for line in (self.release / name).read_text().splitlines():
                if line.startswith(">"):
                    print(line[2:], file=engine.stdin, flush=True)
                    continue
                while not says(line[2:], answer := engine.stdout.readline()):
                    self.assertNotRegex(answer, "^(uciok|readyok|bestmove|$)", f"lacks {line}")
            self.assertEqual(engine.wait(), 0)


class Release11(Release, HostTest):
    release = ROOT / "tests/released/1.1"

    def test_stopped_runs_are_finished(self):
        for name in ("grading", "tuning", "rating"):
            with self.subTest(name):
                expected = self.stop(name)
                resumed = self.finish(self.folder / "results" / name)
                self.assertEqual(len(resumed), len(expected))
                if name != "rating":  # The moves of its rungs are not promised.
                    self.assertEqual(resumed, expected)

    def test_the_rungs_of_a_rating_keep_their_strength(self):
        run = self.folder / "results/rating"
        self.stop("rating")
        self.finish(run)
        plans = [line["run"] for line in map(json.loads, journal_lines(run)) if "run" in line]
        nodes = {entry["name"]: entry["limits"].get("nodes") for entry in plans[-1]["entries"]}
        self.assertEqual(
            [nodes[name] for name in ("level 9", "full 11000", "full 16000")],
            ["200000", "2000", "3200"],
        )

    def test_stopped_runs_that_moved_with_their_entries_are_finished(self):
        expected = {name: self.stop(name) for name in ("grading", "tuning")}
        self.move_everything()
        for name, games in expected.items():
            self.assertEqual(self.finish(self.folder / "results" / name), games)

    def test_a_grading_is_refreshed_without_replaying_what_is_unchanged(self):
        run = self.folder / "results/grading"
        before, ids = self.result("report", run), recorded_ids(run)
        self.assert_refused(("resume", run, "--refresh"), "--accept-changes")
        after = self.result("resume", run, "--refresh", "--accept-changes")
        self.assert_still_has(after["grades"], before["grades"])
        self.assertEqual(recorded_ids(run), ids)

        shutil.copy(
            self.folder / "class/doedan_LATE_10441_98765_bot-1.py", self.folder / "class/zoe.py"
        )
        after = self.result("resume", run, "--refresh")
        self.assert_still_has(after["grades"][:-1], before["grades"])
        self.assertEqual(after["grades"][-1]["id"], "zoe")
        self.assertEqual(len(recorded_ids(run)), len(ids) + 16)

    def mend(self):
        """Returns the hand-in's copy in the run, which now differs from the class's."""
        file = self.folder / "results/grading/hand-ins/10441/bot.py"
        file.write_text(file.read_text() + "# Mended.\n")
        return file

    def test_a_mend_outlasts_an_unchanged_class(self):
        file = self.mend()
        self.host("resume", "results/grading", "--accept-changes")
        said = self.host("resume", "results/grading", "--refresh").stderr
        self.assertIn("no entry is new or changed", said)
        self.assertIn("# Mended.", file.read_text())

    def test_a_mend_can_be_entered_with_the_upgrade(self):
        file = self.mend()
        self.host("resume", "results/grading", "--replace", "10441", "--accept-changes")
        self.assertEqual(self.result("resume", "results/grading")["grades"][0]["version"], 2)
        self.assertIn("# Mended.", file.read_text())

    def test_late_work_keeps_the_earlier_version_and_is_confined(self):
        late = self.folder / "class/doedan_LATE_10441_98765_bot-1.py"
        earlier = late.read_text()
        late.write_text(f"open('{self.folder}/escaped', 'w')\n{earlier}")
        self.host("resume", "results/grading", "--refresh", "--accept-changes")
        run = self.folder / "results/grading"
        self.assertEqual((run / "hand-ins/10441@1/bot.py").read_text(), earlier)
        self.assertIn("Version 2 counts", (run / "grades.csv").read_text())
        self.assertFalse((self.folder / "escaped").exists())

    def test_the_class_gets_the_same_grades(self):
        shutil.rmtree(self.folder / "results")
        self.host("grade", "class", "--out", "results/grading")
        self.assert_keeps_the_columns("results/grading/grades.csv")

    def test_the_plugin_reports_its_share(self):
        said = self.host("engine", "class/ada", input="go nodes 1\n").stdout
        self.assertIn(" share 250000 ", said)

    def test_a_saved_game_keeps_its_clock(self):
        [game] = json.loads(self.host("convert", "saved-game.json", "--to", "json").stdout)["games"]
        self.assert_still_has(game, json.loads((self.release / "saved-game.json").read_text()))


class Release20(Release, LeagueTest):
    """The league's copy of otrera.so is left out, for its size. Its games with that are over."""

    release = ROOT / "tests/released/2.0"

    def stored(self, name):
        return json.loads((self.release / name).read_text())

    def converted(self, name):
        [game] = json.loads(self.host("convert", name, "--to", "json").stdout)["games"]
        return game

    def test_a_stopped_run_is_finished_by_its_own_bots_and_goes_back_to_a_version(self):
        games = self.stop("grading")
        self.assertEqual(essence(self.result("resume", "results/grading")), games)
        self.assert_keeps_the_columns("results/grading/grades.csv")
        recorded = recorded_ids(self.folder / "results/grading")
        grades = self.result("resume", "results/grading", "--replace", "bo@1")["grades"]
        self.assertEqual([grade["version"] for grade in grades if grade["id"] == "bo"], [1])
        self.assertEqual(recorded_ids(self.folder / "results/grading"), recorded)

    def test_the_league_is_reported_alike(self):
        self.assert_still_has(self.result("report", "league"), self.stored("league.json")["report"])
        self.assert_keeps_the_columns("league/marks/grades.csv")

    def member_of_league(self, contest=None):
        organiser = self.start_league("--concurrency", 1, folder="league", contest=contest)
        return Member(f"{organiser.base}?key={self.stored('league.json')['key']}")

    def test_the_league_has_its_links_uploads_and_games(self):
        known, ada = self.stored("league.json"), self.member_of_league()
        self.await_activity("over")
        self.assert_still_has(ada.json("standings"), known["standings"])
        for version, state in known["versions"].items():
            self.assert_still_has(self.organiser.json(f"versions/{version}"), state)
        with ada.ask("source", version=1) as source:
            self.assertEqual(source.read(), (self.release / "league/uploads/1/bot.c").read_bytes())
        for game in range(1, known["games"] + 1):
            self.assertTrue(self.organiser.json("game", id=game)["game"]["moves"])
        self.assertEqual(ada.json("save", game=known["table"])["moves"], ["b1-b4/d4"])

    def test_the_league_goes_on_without_its_final(self):
        for run in ("final", "marks"):
            shutil.rmtree(self.folder / "league" / run)
        ada = self.member_of_league(QUICK)
        self.assertTrue(ada.games(ada.enter(c_bot())["id"]))

    def test_the_boards_games_open_and_go_on(self):
        shutil.copytree(self.folder / "board", self.home / ".local/share/amazons")
        server = self.start("serve", "--port", 0, "--no-open")
        board = BoardClient(server.stdout.readline())
        games = {file.stem: self.stored(file) for file in self.release.glob("board/games/*")}
        self.assertCountEqual([game["id"] for game in board.json("library")["games"]], games)
        for board.game, game in games.items():
            state, table = board.json("open", b"", id=board.game), game.pop("table")
            game.get("clock", {}).pop("turn_ms", None)
            self.assert_still_has(board.json("save"), game)
            self.assertEqual(
                state["seats"]["black"]["isPerson"], table["black"]["kind"] == "person"
            )
            if "undone" in table:
                redone = board.json("redo", b"", revision=state["revision"])
                self.assertEqual(main_line(redone), table["undone"]["moves"])
        server.send_signal(signal.SIGINT)
        self.assertEqual(server.wait(), 130)

    def test_an_annotated_record_reads_alike_in_each_format(self):
        [game] = self.stored("annotated.json")["games"]
        self.assertTrue(game["annotations"] and game["variations"])
        for name in ("annotated.pgn", "annotated.sgf", "annotated.json"):
            self.assert_still_has(self.converted(name), game, name)

    def test_the_proof_holds(self):
        self.assertEqual(
            self.result("verify", "4x4.proof"), {"fen": "1q2/4/4/2Q1 w", "winner": "white"}
        )
