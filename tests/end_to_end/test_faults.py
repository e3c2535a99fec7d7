"""Each file operation and process start of a small grading fails in turn.

Afterwards the marks are right, or the run can be resumed, and no earlier file is damaged. A seeded
sample of the calls is tried, whose size is $AMAZONS_FAULTS. With 10000, that is all of them.
"""

import csv
import os
import random
import re
import shutil
from pathlib import Path

from hand_ins import zipped
from support import HostTest

SAMPLE = int(os.environ.get("AMAZONS_FAULTS", "20"))
# White has one move, after which Black has none. So a sound bot wins one game of two.
CONTEST = """
board = "Q1*q w"
openings = 0
games = 2
nodes = 1
concurrency = 1
[[marks]]
opponent = "random"
wins = 1
points = 10
"""
SCRIPT = """while read -r word rest; do case $word in
uci) echo uciok;; isready) echo readyok;; go) echo bestmove $move;; quit) exit;;
position) case $rest in *Q1*) move=a1-b1/a1;; *) move=resign;; esac;; esac; done
"""
SOUND = {"bot.toml": 'build = "cp bot.txt bot.sh"\ncommand = "sh bot.sh"', "bot.txt": SCRIPT}
BROKEN = {**SOUND, "bot.txt": "exit 3"}


class Faults(HostTest):
    def setUp(self):
        super().setUp()
        self.top = self.folder.parent
        self.library = self.top / "failing_call.so"
        source = Path(__file__).with_name("failing_call.c")
        self.run_program("cc", "-shared", "-fPIC", source, "-o", self.library)
        self.write("class/contest.toml", CONTEST)
        self.hand_in("ann", SOUND)
        self.hand_in("cy", BROKEN)
        self.write("class/bob.zip", zipped({**SOUND, "notes.txt": "Mine."}))

    def hand_in(self, student, files):
        for name, text in files.items():
            self.write(f"class/{student}/{name}", text)

    def marks(self):
        with open(self.folder / "run/grades.csv", encoding="utf-8-sig") as file:
            return {row["id"]: row["total"] for row in csv.DictReader(file)}

    def run_failing(self, words, number, failure):
        """Returns the exit status, and the calls that were made."""
        calls = self.top / "calls"
        calls.unlink(missing_ok=True)
        injection = {
            "LD_PRELOAD": str(self.library),
            "WATCHED": str(self.top),
            "CALLS": str(calls),
            "FAILING_CALL": str(number),
            "FAILURE": failure,
        }
        done = self.host(*words, env=self.environment | injection, status=None)
        return done, calls.read_text(errors="replace").splitlines()

    def each_fault(self, words, only="", failures=("usual", "usual", "io", "kill")):
        """Starts from the same files and cache each time. `only` picks calls by a pattern."""
        saved = self.top / "saved"
        for folder in (self.folder, self.home):
            shutil.copytree(folder, saved / folder.name)
        done, calls = self.run_failing(words, -1, "")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertLessEqual({"fork", "rename", "write"}, {call.split()[0] for call in calls})
        chance = random.Random(1)
        numbers = sorted(chance.sample(range(len(calls)), min(SAMPLE, len(calls))))
        if only:
            numbers = [number for number, call in enumerate(calls) if re.match(only, call)]
            self.assertTrue(numbers)
        for number in numbers:
            for folder in (self.folder, self.home):
                shutil.rmtree(folder)
                shutil.copytree(saved / folder.name, folder)
            failure = chance.choice(failures)
            done, calls = self.run_failing(words, number, failure)
            yield done, f"{failure} at call {number}: {calls[number : number + 1]}"

    def test_a_grading(self):
        words = ("grade", "class", "--out", "run")
        right = {"ann": "10", "bob": "10", "cy": "0"}
        run = self.folder / "run"
        for done, fault in self.each_fault(words):
            with self.subTest(fault):
                self.assertIn(done.returncode, (0, 1, -9), done.stderr)
                if done.returncode == 0 or (run / "grades.csv").exists():
                    self.assertEqual(self.marks(), right)
                has_begun = (run / ".amazons-start").exists() or (run / "games.jsonl").exists()
                self.host(*(("resume", "run") if has_begun else words))
                self.assertEqual(self.marks(), right)
                self.assertEqual((run / "hand-ins/bob/bot.txt").read_text(), SCRIPT)
                self.assertFalse((run / "replaced").exists())
                self.assertEqual(list(self.temporary.iterdir()), [])

    def test_an_archive_that_cannot_be_read_is_not_taken_for_a_damaged_one(self):
        for student in ("ann", "cy"):
            shutil.make_archive(
                self.folder / "class" / student, "gztar", self.folder / "class" / student
            )
            shutil.rmtree(self.folder / "class" / student)
        words = ("grade", "class", "--out", "run")
        for done, fault in self.each_fault(words, r"read .*/bot/(ann\.tar\.gz|bob\.zip)"):
            if done.returncode == 0:
                self.assertEqual(self.marks(), {"ann": "10", "bob": "10", "cy": "0"}, fault)

    def test_late_work(self):
        self.assert_late_work_survives()

    def test_a_half_removed_hand_in_is_not_taken_for_an_edited_one(self):
        self.assert_late_work_survives(only=r"readdir .*/run/hand-ins/ann$", failures=["kill"])

    def assert_late_work_survives(self, **faults):
        self.host("grade", "class", "--out", "run")
        run = self.folder / "run"
        earlier, journal = self.marks(), (run / "games.jsonl").read_bytes()
        self.hand_in("ann", BROKEN)
        self.hand_in("cy", SOUND)
        words = ("resume", "run", "--refresh")
        right = {"ann": "0", "bob": "10", "cy": "10"}
        for done, fault in self.each_fault(words, **faults):
            with self.subTest(fault):
                self.assertIn(done.returncode, (0, 1, -9), done.stderr)
                self.assertIn(self.marks(), [right] if done.returncode == 0 else [earlier, right])
                self.assertTrue((run / "report.html").read_text().endswith("</html>\n"))
                ann = self.result(*words)["grades"][0]
                self.assertEqual(self.marks(), right)
                self.assertEqual([version["points"] for version in ann["other_versions"]], [10])
                self.assertTrue((run / "games.jsonl").read_bytes().startswith(journal))
                self.assertEqual((run / "hand-ins/ann@1/bot.txt").read_text(), SCRIPT)
                self.assertEqual((run / "hand-ins/ann/bot.txt").read_text(), BROKEN["bot.txt"])
                self.assertFalse((run / "replaced").exists())
