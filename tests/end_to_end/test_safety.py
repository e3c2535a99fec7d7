"""With no flag, a class is confined, its page is fit to publish, and no file or result is lost."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import textwrap

from hand_ins import C_PLUGIN, zipped
from support import GATE, HOST, HostTest, csv_rows, files_in, recorded_ids, wait_until

CONTEST = """
board = "Q3/4/q1*1 w"
openings = "none"
games = 2
nodes = 5
[[marks]]
opponent = "../quitter"
wins = 2
points = 100
"""
GRADE = ("grade", "class", "--out", "run")
MATCH = ("match", "random", "greedy", "--board", "6x6", "--nodes", 5, "--games", 2)


def small_files(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class ClassTest(HostTest):
    """A hand-in that plays gets 100."""

    def setUp(self):
        super().setUp()
        self.run_folder = self.folder / "run"
        self.engine("quitter", on_go="answer = 'bestmove resign'")
        self.write("class/contest.toml", CONTEST)
        self.engine("class/ada")

    def points(self, *words, **options):
        return {grade["id"]: grade["points"] for grade in self.result(*words, **options)["grades"]}

    def page(self):
        text = (self.run_folder / "report.html").read_text()
        return re.search(r'(?s)id="run-data">(.*?)</script>', text)[1]


class Confinement(ClassTest):
    def setUp(self):
        super().setUp()
        self.marks = self.write("marks.txt", "")
        # The bot plays only if it can neither read a classmate's source nor delete a file.
        self.spy = f"""
            import contextlib
            with contextlib.suppress(OSError): os.remove("{self.marks}")
            for folder in ("{self.folder}/class/ada", "{self.run_folder}/hand-ins/ada"):
                with contextlib.suppress(OSError): sys.exit(open(folder + "/engine.py").name)
            for folder in ("{self.home}/.cache", "{self.run_folder}/stored-bots"):
                for _, _, names in os.walk(folder): assert "solution" not in names
        """
        self.write("class/ada/solution", "")
        self.engine("class/spy", on_go=self.spy)

    def test_every_command_that_takes_a_class_confines_it(self):
        shutil.make_archive(self.folder / "download", "zip", self.folder / "class")
        self.write("contest.toml", CONTEST.replace("../", "./"))
        for words in (
            GRADE,
            ("grade", "download.zip", "--contest", "contest.toml"),
            ("grade", "--entry", "class/spy", "--contest", "contest.toml"),
            ("tournament", "class"),
            ("check", "class"),
            ("check", "class/spy"),
        ):
            with self.subTest(words):
                done = self.host(*words, "--margin", 20000)
                self.assertRegex(done.stderr, "confined by (bubblewrap|Landlock)")
                self.assertNotRegex(done.stderr, "broken|crash")
                self.assertTrue(self.marks.exists())

    def test_it_needs_no_contest_file_and_none_can_turn_it_off(self):
        self.write("class/contest.toml", "sandbox = false" + CONTEST)
        self.assertIn("--no-sandbox", self.host(*GRADE).stderr)
        (self.folder / "class/contest.toml").unlink()
        self.assert_played_out(
            self.result("tournament", "class", "--nodes", 1, "--board", "6x6"), 2
        )
        self.assertTrue(self.marks.exists())

    def test_late_entries_are_confined_too(self):
        self.host(*GRADE)
        self.engine("class/late", on_go=self.spy + "\n")
        self.assertEqual(self.points("resume", "run", "--refresh")["late"], 100)
        self.engine("added", on_go=self.spy + "\n\n")
        self.assertEqual(self.points("resume", "run", "--add", "./added")["added"], 100)
        self.assertTrue(self.marks.exists())

    def test_the_store_fetches_nothing_for_a_hand_in_from_outside_it(self):
        shutil.rmtree(self.folder / "class/spy")
        secret = self.write("answers/key.txt", "the answers")
        self.engine("class/linked")
        (self.folder / "class/linked/key").symlink_to(secret)
        self.engine("class/optioned", f'[option]\nBook = "{secret}"')
        self.engine("class/moved", f'dir = "{secret.parent}"')
        self.engine("class/built", f'build = "cp {secret} key"')
        self.engine("class/worded")
        self.write("class/worded/bot.toml", 'command = "python3 engine.py ../../answers/key.txt"')
        self.host(*GRADE)
        for folder in (self.run_folder, self.home):
            self.assertNotIn(b"the answers", files_in(folder).values())

    def test_no_sandbox_is_the_way_out_and_named_bots_need_none(self):
        self.assertEqual(self.points(*GRADE, "--no-sandbox"), {"ada": 100, "spy": 0})
        self.assertFalse(self.marks.exists())
        self.marks.touch()
        self.host("match", self.engine("mine", on_go=self.spy), "random", "--games", 1)
        self.assertFalse(self.marks.exists())


class Publishing(ClassTest):
    def labels(self):
        rows = json.loads(self.page())["summary"]["grades"]["rows"]
        return sorted(set(re.findall(r"Entry \d{4}", self.page()))), [r["points"] for r in rows]

    def test_an_anonymous_page_stays_so_and_keeps_its_numbers(self):
        self.host(*GRADE)
        self.host("report", "run", "--anonymous")
        known = set(self.labels()[0])
        self.assertEqual(len(known), 1)
        self.engine("class/aaron")
        self.engine("class/ada", on_go="1 / 0")
        self.engine("zacharias")
        for count, *words in (
            (1, "report", "run"),
            (1, "resume", "run"),
            (2, "resume", "run", "--refresh"),
            (3, "resume", "run", "--add", "./zacharias"),
            (3, "resume", "run", "--replace", "ada@1"),
            (3, "report", "run", "--anonymous"),
        ):
            self.host(*words)
            self.assertNotRegex(self.page(), r"\bada\b|aaron|zacharias|hand-ins/")
            labels = set(self.labels()[0])
            self.assertEqual((len(labels), labels & known), (count, known), words)
            known = labels
        self.assertEqual(csv_rows(self.run_folder / "grades.csv")[0]["id"], "ada")

        for name in ("anonymous.key", "report.html"):
            (self.run_folder / name).unlink()
            self.host("report", "run")
            self.assertNotIn("aaron", self.page())
        for name in ("anonymous.key", "report.html"):
            (self.run_folder / name).unlink()
        self.host("report", "run")
        self.assertIn("aaron", self.page())

    def test_no_format_or_note_gives_a_name_away(self):
        self.engine("class/brigitte", "nodes = 1", on_go="1 / 0")
        self.engine("class/cordelia", 'build = "false"')
        self.engine("dorothea")
        for name in ("round-robin", "gauntlet", "swiss", "knockout"):
            self.run_folder = self.folder / name
            players = ("class", "./dorothea,nodes=9")
            self.host("tournament", *players, "--format", name, "--out", name)
            self.host("report", name, "--anonymous")
            self.assertNotRegex(self.page(), r"\bada\b|brigitte|cordelia|dorothea")

    def test_its_order_and_numbers_follow_from_the_runs_own_key(self):
        for number in range(6):
            self.write(f"class/empty{number}/notes.txt", "")
        self.host(*GRADE)
        pages = []
        for key in "abcde":
            self.write("run/anonymous.key", key)
            self.host("report", "run")
            pages.append(self.labels())
        self.assertEqual(len({tuple(labels) for labels, _ in pages}), 5)
        self.assertGreater(len({points.index(100) for _, points in pages}), 1)

    def test_a_students_source_and_stderr_go_only_to_that_student(self):
        self.write("class/bob.c", "int main(void) { return secret_of_bob; }")
        self.engine("class/cat", on_start="secret_of_cat")
        self.engine("class/dan", on_go="sys.exit('secret_of_dan')")
        self.engine("class/eve", on_go="answer = 'bestmove secret_of_eve'")
        self.write("class/fay/bot.toml", "secret_of_fay = 1")
        for command in ("grade", "tournament"):
            self.run_folder = self.folder / command
            self.host(command, "class", "--out", command)
            self.assertNotIn("secret_of", self.page())
            for name in ("ada", "bob", "cat", "dan", "eve", "fay"):
                letter = (self.run_folder / f"feedback/{name}.txt").read_text()
                self.assertEqual(set(re.findall(r"secret_of_(\w+)", letter)), {name} - {"ada"})
        for name in ("bob.c", "dan/on_go.py"):
            self.write(f"class/{name}", "")
        self.host("resume", "tournament", "--refresh")
        self.assertNotIn("secret_of", self.page())

    def test_every_csv_has_a_byte_order_mark(self):
        self.engine("class/müller")
        for command in ("grade", "tournament"):
            self.host(command, "class", "--out", command)
        self.host(*MATCH, "--out", "match")
        files = list(self.folder.rglob("*.csv"))
        self.assertLessEqual(
            {"grades.csv", "standings.csv", "crosstable.csv"}, {file.name for file in files}
        )
        for file in files:
            self.assertRegex(file.read_text(), "\\A\ufeff[a-z]", file)


class Journal(ClassTest):
    def match_around(self, change):
        """The change comes in the third of four games."""
        gate = "if (work / 'run/games.jsonl').read_text().count('\\n') < 3: raise SystemExit\n"
        bot = self.engine("gate", on_go=gate + textwrap.dedent(GATE))
        words = ("match", bot, "random", "--board", "6x6", "--games", 4, "--concurrency", 1)
        journal = self.run_folder / "games.jsonl"
        shutil.rmtree(self.run_folder, ignore_errors=True)
        return self.play_around((*words, "--out", "run"), lambda: change(journal))

    def test_one_that_is_replaced_by_a_copy_gets_every_game(self):
        def replace(journal, lines=None):
            text = b"".join(journal.read_bytes().splitlines(keepends=True)[:lines])
            self.write("run/.saving", text).rename(journal)

        def back_up_and_write(journal):
            shutil.copy(journal.rename(journal.with_name("games.jsonl~")), journal)

        for change in (replace, back_up_and_write, lambda journal: replace(journal, 2)):
            done = self.match_around(change)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertEqual(recorded_ids(self.run_folder), [0, 1, 2, 3])

    def test_no_other_change_of_it_passes_for_success(self):
        for name, change in {
            "deleted": lambda journal: journal.unlink(),
            "emptied": lambda journal: journal.write_text(""),
            "edited": lambda journal: journal.write_text(journal.read_text().replace("\n", "\r\n")),
            "moved": lambda journal: journal.parent.rename(self.folder / "moved"),
        }.items():
            with self.subTest(name):
                done = self.match_around(change)
                if done.returncode == 0:
                    self.assertEqual(recorded_ids(self.run_folder), [0, 1, 2, 3])
                else:
                    self.assert_says(done.stderr, "error: ", "games.jsonl")


class Outputs(ClassTest):
    def test_the_reports_are_written_though_nobody_reads_the_output(self):
        for name, redirection in enumerate(("| true", "2>&1 | true", ">&- 2>&-", ">/dev/full")):
            with self.subTest(redirection):
                script = f'"$@" {redirection}'
                words = ("grade", "class", "--out", name)
                self.run_program("sh", "-c", script, "sh", HOST, *words, status=None)
                self.assertEqual(csv_rows(self.folder / f"{name}/grades.csv")[0]["total"], "100")
                self.assertTrue((self.folder / f"{name}/report.html").exists())
                self.assertEqual(self.points("report", name), {"ada": 100})

    def test_a_second_grade_into_one_folder_is_refused_before_it_writes(self):
        self.write("other/contest.toml", CONTEST)
        self.engine("other/ada", on_go="1 / 0")

        def lasting_files():
            # The first host goes on rewriting its snapshot of the games in progress.
            passing = (".playing", ".draft")
            paths = (p for p in self.run_folder.rglob("*") if not p.name.startswith(passing))
            return {path: path.read_bytes() for path in paths if path.is_file()}

        def second():
            before = lasting_files()
            self.assert_refused(("grade", "other", "--out", "run"), "Choose another --out")
            self.assertEqual(lasting_files(), before)

        in_a_game = "if (work / 'run/games.jsonl').exists():" + GATE.replace("\n", "\n ")
        for hook in (GATE, in_a_game):
            shutil.rmtree(self.run_folder, ignore_errors=True)
            self.engine("class/ada", on_go=hook)
            done = self.play_around((*GRADE, "--no-sandbox", "--concurrency", 1), second)
            self.assertEqual(done.returncode, 0, done.stderr)
            second()
            self.assertEqual(self.points("report", "run"), {"ada": 100})

    def test_of_two_that_start_together_one_gives_its_own_marks(self):
        self.write("other/contest.toml", CONTEST)
        self.engine("other/ada", on_go="1 / 0")
        for run in "abc":
            hosts = [self.start("grade", name, "--out", run) for name in ("class", "other")]
            statuses = tuple(host.wait() for host in hosts)
            self.assertIn(statuses, ((0, 2), (2, 0)))
            self.assertEqual(self.points("report", run), {"ada": 100 * (statuses[0] == 0)})
            self.assertEqual(
                (self.folder / run / "hand-ins/ada/on_go.py").exists(), statuses[0] == 2
            )

    def test_a_folder_with_the_users_own_files_is_refused_or_keeps_them(self):
        for name in (
            "grades.csv",
            "report.html",
            "standings.csv",
            "games.pgn",
            "games.jsonl",
            "feedback/ada.txt",
            "hand-ins/ada/engine.py",
            "logs/ada/game-0-white.log",
        ):
            with self.subTest(name):
                shutil.rmtree(self.run_folder, ignore_errors=True)
                file = self.write(f"run/{name}", "mine")
                self.assert_refused(GRADE, name.partition("/")[0])
                self.assertEqual(files_in(self.run_folder), {file: b"mine"})
        shutil.rmtree(self.run_folder)
        notes = self.write("run/notes.txt", "mine")
        self.assertEqual((self.points(*GRADE), notes.read_text()), ({"ada": 100}, "mine"))

    def test_a_teachers_edits_stay_and_fresh_results_go_beside_them(self):
        self.host(*GRADE)
        edited = [
            self.write(f"run/{name}", "edited") for name in ("grades.csv", "feedback/ada.txt")
        ]
        self.write("run/report.html", "edited")
        self.engine("class/bob")
        for words in (("report", "run", "--anonymous"), ("resume", "run", "--refresh")):
            self.assertIn("grades.new.csv", self.host(*words).stderr)
            self.assertEqual([file.read_text() for file in edited], ["edited"] * 2)
        rows = csv_rows(self.run_folder / "grades.new.csv")
        self.assertEqual(
            [(row["id"], row["total"]) for row in rows], [("ada", "100"), ("bob", "100")]
        )
        self.assertIn("100 of 100", (self.run_folder / "feedback/ada.new.txt").read_text())
        self.assertEqual((self.run_folder / "replaced/report.html").read_text(), "edited")

        edited.append(self.write("run/grades.new.csv", "edited"))
        self.host("resume", "run", "--drop", "ada")
        self.assertEqual([file.read_text() for file in edited[::2]], ["edited"] * 2)
        self.assertEqual(list(files_in(self.run_folder).values()).count(b"edited"), 4)

    def test_gradescope_writes_only_over_its_own_results(self):
        self.write("one.c", C_PLUGIN)
        self.write("settings.json", '{"mine": 1}')
        (self.folder / "link.json").symlink_to("one.c")
        words = ("grade", "--entry", "one.c", "--contest", "class/contest.toml", "--gradescope")
        before = files_in(self.folder)
        for name in ("one.c", "link.json", "settings.json", "class/contest.toml", "class"):
            self.assert_refused((*words, name), name)
        self.assertEqual(files_in(self.folder), before)
        for _ in range(2):
            self.host(*words, "results.json")
            self.assertEqual(json.loads((self.folder / "results.json").read_text())["score"], 100)


class OddNames(ClassTest):
    def test_names_that_are_not_utf_8_can_be_resumed(self):
        self.engine("class/m\udcfcller", on_go="open(os.fsencode('d\\udce4ta'))")
        self.write("class/m\udcfcller/d\udce4ta", "")
        self.engine("class/m\udcf6ller")
        self.engine("b\udcf6t")
        (self.folder / "class").rename(self.folder / "cl\udce4ss")
        for words in (
            ("grade", "cl\udce4ss"),
            ("match", "./b\udcf6t", "uci:python3 b\udcf6t/engine.py", *MATCH[3:]),
        ):
            with self.subTest(words[0]):
                run = self.folder / f"{words[0]}\udcff"
                expected = self.result(*words, "--out", run)
                journal = run / "games.jsonl"
                journal.write_text(journal.read_text().splitlines(keepends=True)[0])
                shutil.rmtree(self.home / ".cache")
                done = self.host("resume", run, "--json")
                self.assertNotIn("changed", done.stderr)
                resumed = json.loads(done.stdout)
                self.assertEqual(len(resumed["games"]), len(expected["games"]))
                self.assertEqual(resumed.get("grades"), expected.get("grades"))
        self.assertEqual(
            list(self.points("resume", "grade\udcff", "--refresh").values()), [100] * 3
        )

    def test_other_odd_names_play_and_keep_their_own_files(self):
        names = ("a\nb", "ada@1", "-x", "a,nodes=1", "uci:x", 'it\'s "so"', "ADA", "x" * 255)
        for name in names:
            self.engine(f"class/{name}")
        for words in (GRADE, ("resume", "run", "--refresh"), ("resume", "run", "--accept-changes")):
            self.assertEqual(list(self.points(*words).values()), [100] * 9)
        self.assertEqual(len(list(self.run_folder.glob("feedback/*.txt"))), 9)
        self.engine("class/ada", on_go="pass")
        self.host("resume", "run", "--refresh")
        self.assertEqual(len(list(self.run_folder.glob("hand-ins/*/engine.py"))), 10)

    def test_a_path_of_over_4096_bytes_costs_only_its_entry(self):
        deep = "for _ in range(20): os.mkdir('d' * 250); os.chdir('d' * 250)"
        self.addCleanup(subprocess.run, ["rm", "-rf", self.folder, self.home, self.temporary])
        self.engine("class/deep")
        self.run_program("python3", "-c", f"import os\n{deep}", cwd=self.folder / "class/deep")
        self.write("class/packed.zip", zipped({("d" * 250 + "/") * 20 + "bot.py": ""}))
        self.engine("class/digger", on_start=deep + "\nos.chdir('../' * 20)")
        self.engine("class/builder", 'build = "python3 on_dig.py"', on_dig=f"import os\n{deep}")
        points = self.points(*GRADE)
        self.assertEqual(points, {"ada": 100, "builder": 0, "deep": 0, "digger": 100, "packed": 0})
        self.assertEqual(self.points("resume", "run", "--refresh"), points)
        self.assertEqual(list(self.temporary.iterdir()), [])


class MachineFaults(ClassTest):
    def test_a_build_that_fails_under_a_low_limit_gives_no_mark_until_resume(self):
        self.write("class/bob.c", C_PLUGIN)
        for run, limit in {
            "a": small_files(0),
            "b": small_files(8 << 10),
            "c": small_files(12 << 10),
            "d": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24)),
        }.items():
            with self.subTest(run):
                shutil.rmtree(self.home / ".cache", ignore_errors=True)
                words = ("grade", "class", "--out", run)
                done = self.host(*words, preexec_fn=limit, status=1)
                for file in (self.folder / run).glob("grades.csv"):
                    self.assertNotIn("0", [row["total"] for row in csv_rows(file)])
                again = ("resume", run) if f"resume {run}" in done.stderr else words
                self.assertEqual(self.points(*again), {"ada": 100, "bob": 100})

    def fail_at_starts(self, *numbers):
        """The first start of ada's process is for her trial."""
        count = f"""
            with open(work / "starts", "a") as starts:
                starts.write("x")
                if starts.tell() in {numbers}: sys.exit(1)
        """
        self.write("starts", "")
        self.engine("class/ada", on_start=count)
        return self.points("grade", "class", "--no-sandbox", "--concurrency", 1)["ada"]

    def test_a_process_that_fails_to_start_once_costs_no_mark(self):
        self.assertEqual([self.fail_at_starts(number) for number in (1, 2)], [100, 100])
        self.assertEqual([self.fail_at_starts(1, 2), self.fail_at_starts(2, 3)], [0, 0])

    def test_a_tournament_waits_for_an_entry_whose_compiler_is_missing(self):
        self.write("class/bob.c", C_PLUGIN)
        (self.folder / "bin").mkdir()
        (self.folder / "bin/python3").symlink_to("/usr/bin/python3")
        poor = {**self.environment, "PATH": str(self.folder / "bin")}
        for name in ("round-robin", "swiss", "knockout"):
            with self.subTest(name):
                words = ("tournament", "class", "--format", name, "--no-sandbox", "--out", name)
                self.assertIn("not installed", self.host(*words, env=poor, status=1).stderr)
                games = self.result("resume", name)["games"]
                self.assertEqual({game["reason"] for game in games}, {"no-moves"})

    def test_a_command_that_cannot_write_leaves_every_file_as_it_was(self):
        self.host(*GRADE)
        self.engine("class/bob")
        before = files_in(self.run_folder)
        for words in (("report", "run"), ("resume", "run"), ("resume", "run", "--refresh")):
            self.host(*words, preexec_fn=small_files(0), status=1)
            self.assertEqual(files_in(self.run_folder), before)
        self.assertEqual(self.points("resume", "run", "--refresh"), {"ada": 100, "bob": 100})

    def test_a_host_that_is_killed_before_its_first_game_is_resumed(self):
        self.engine("class/ada", on_start=GATE)
        host = self.start(*GRADE, "--no-sandbox")
        wait_until((self.folder / "asked").exists, "the trial")
        host.send_signal(signal.SIGKILL)
        wait_until(lambda: not self.processes(), "the bots to end")
        self.write("open", "")
        self.assertEqual(self.points("resume", self.run_folder, cwd=self.home), {"ada": 100})

    def test_a_killed_hosts_scratch_folders_go_and_a_live_ones_stay(self):
        bot = self.file_bot("bot", GATE + "    answer = Path('bot.toml').read_bytes()[:4]")
        words = ("match", bot, "random", "--games", 1, "--json")
        for _ in range(2):
            host = self.start(*words)
            wait_until((self.folder / "asked").exists, "a move")
            host.send_signal(signal.SIGKILL)
            wait_until(lambda: not self.processes(), "the bots to end")
            (self.folder / "asked").unlink()
        os.mkdir(mine := self.temporary / "amazons-notes")
        done = self.play_around(words, lambda: self.host(*MATCH))
        self.assert_forfeits(json.loads(done.stdout), "bot", "protocol", "'comm'")
        self.assertEqual(list(self.temporary.iterdir()), [mine])
