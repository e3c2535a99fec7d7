"""What works on a student's machine works here, and what this machine lacks is no zero."""

import os
import shutil
import tomllib

from hand_ins import JAVASCRIPT, PYTHON, RULES_IN_C, SIMPLE_MAIN, TEMPLATES, contest, zipped
from support import BOTS, RULES, HostTest, csv_rows

TEMPLATE = (TEMPLATES / "python/bot.py").read_text()
JAVA = (TEMPLATES / "java/Bot.java").read_text()
ZONE = 'kind = "botzone"\n'


class SourceTest(HostTest):
    def grade(self, hand_ins, *flags, **options):
        """Each is zipped as on Windows, where no file has a right to run."""
        for name, files in hand_ins.items():
            self.write(f"class/{name}.zip", zipped(files))
        self.write("class/contest.toml", contest())
        result = self.result("grade", "class", "--out", "run", *flags, **options)
        self.grades = {grade["id"]: grade for grade in result["grades"]}
        return result

    def assert_all_play(self, hand_ins, *flags):
        result = self.grade(hand_ins, *flags)
        problems = {name: grade["problem"] for name, grade in self.grades.items()}
        self.assertEqual(problems, dict.fromkeys(hand_ins))
        self.assert_played_out(result, 2 * len(hand_ins))

    def feedback(self, student):
        return (self.folder / f"run/feedback/{student}.txt").read_text()


class OtherSystems(SourceTest):
    def test_a_bot_is_found_behind_many_other_sources_or_the_limit_is_named(self):
        self.host("new", "bot", "--lang", "python")
        (self.folder / "bot/bot.toml").unlink()
        for number in range(1200):
            self.write(f"bot/a/part{number}.py", "")
        self.assert_played_out(
            self.result("match", "./bot", "random", "--games", 1, "--board", "6x6", "--nodes", 1), 1
        )
        for number in range(1200, 5000):
            self.write(f"bot/a/part{number}.py", "")
        self.assert_refused(("match", "./bot", "random"), "over 5000 source files", "bot.toml")

    def test_comments_and_strings_import_nothing(self):
        decoy = (
            '"""Data from bot."""\n# import bot\nprint("from import bot")\nx = """\nimport bot\n"""'
        )
        self.assert_all_play(
            {
                "template": {"bot.py": TEMPLATE, "amazons.py": RULES.read_text()},
                "alone": {"bot.py": TEMPLATE},
                "decoy": {"bot.py": PYTHON, "plot.py": decoy},
                "node": {"bot.js": JAVASCRIPT, "plot.js": "console.log(`\nfrom bot\n`);"},
                "lent": {"bot.js": (TEMPLATES / "javascript/bot.js").read_text()},
                "stray": {"bot.py": PYTHON, "try.go": "func main() {}", "notes.r": ""},
                "viewer": {"bot.py": PYTHON, "view.m": "disp(fileread('amazons.in'))"},
                "gui": {"bot.py": PYTHON, "G.csproj": "", "G.cs": "static void Main() {}"},
                "module": {
                    "package.json/in the way": "",
                    "bot.js": 'import fs from "fs";\n' + JAVASCRIPT.replace('require("fs")', "fs"),
                },
            }
        )

    def test_java_keeps_every_line_in_any_encoding(self):
        # It starts only if the line after the comment is there.
        main = "public static void main(String[] "
        at = JAVA.index("{", JAVA.index(main)) + 1
        lines = '\nboolean ok = false; // café\nok = true;\nSystem.err.println("café");\n'
        text = JAVA[:at] + lines + "if (!ok) return;" + JAVA[at:]
        self.assert_all_play(
            {
                "windows": {"Bot.java": text.encode("cp1252")},
                "marked": {"misnamed.java": text.encode("utf-8-sig")},
            }
        )

    def test_a_compiler_is_told_the_classes_encoding(self):
        # In Big5 that character ends in a backslash.
        text = RULES_IN_C + SIMPLE_MAIN.replace("set_up();", "// 功\nset_up();")
        self.assert_all_play({"c": {"bot.c": text.encode("big5")}}, "--encoding", "big5")

    def test_scripts_and_names_from_windows_work(self):
        def started_by(command, script, build=""):
            settings = f"{ZONE}command = '{command}'\n{build}"
            return {"bot.toml": settings, "run.sh": script, "bot.py": PYTHON}

        start = "cd .\nexec python3 bot.py\n"
        built = "build = 'cc -o bot bot.c'\n"
        self.assert_all_play(
            {
                "no_right": started_by("./run.sh", f"#!/bin/sh\n{start}"),
                "crlf": started_by("./run.sh", f"#!/bin/bash\n{start}".replace("\n", "\r\n")),
                "shell": started_by("sh run.sh", start.replace("\n", "\r\n")),
                "no_first_line": started_by("./run.sh", start),
                "nested": {
                    **started_by("./run.sh", "#!/bin/sh\nexec ./inner\n"),
                    "inner": f"#!/usr/bin/env python3\n{PYTHON}",
                },
                "crlf_python": {
                    **started_by("./b.py", ""),
                    "b.py": f"#!/usr/bin/env python3\n{PYTHON}".replace("\n", "\r\n"),
                },
                "moved": {
                    **started_by("./b -x", ""),
                    "b": f"#!/opt/homebrew/bin/python3\n{PYTHON}",
                },
                "flags": {
                    **started_by("./b.py -x", ""),
                    "b.py": f"#!/usr/bin/env -S python3 -u\n{PYTHON}".replace("\n", "\r\n"),
                },
                "folder": {"bot.py": f'open("Data" + "/b")\n{PYTHON}', "data/b": ""},
                "launcher": started_by(r"py -3 Bot.py", ""),
                "exe": {
                    "bot.toml": f"{ZONE}{built}command = ['.\\bot.exe']",
                    "bot.c": RULES_IN_C + SIMPLE_MAIN,
                },
                "includes": {
                    "main.c": '#include "Lib\\Rules.H"\n' + SIMPLE_MAIN,
                    "lib/rules.h": RULES_IN_C,
                },
                "data": {"bot.py": f'open("Data\\\\Book.TXT")\n{PYTHON}', "data/book.txt": ""},
                "narrowing": {"b.cpp": f"char c[] = {{200}};\n{RULES_IN_C}{SIMPLE_MAIN}"},
            }
        )

    def test_a_spelling_never_leads_out_of_the_hand_in(self):
        self.write("Secret.txt", "")
        reads = f'open("{self.folder}/SECRET.TXT"); open("../../SECRET.TXT")'
        self.grade({"thief": {"bot.py": f"{reads}\n{PYTHON}", "secret.txt": ""}})
        self.assertIn("FileNotFoundError", self.grades["thief"]["problem"])


class Feedback(SourceTest):
    def test_warnings_are_for_the_author_and_hide_no_error(self):
        no_return = "int secret_helper(int x) { if (x > 99) return 1; }\n"
        flood = "".join(f"int f{i}(int x) {{ if (x) return 1; }}\n" for i in range(60))
        self.grade(
            {
                "warned": {"bot.cpp": RULES_IN_C + no_return + SIMPLE_MAIN},
                "flooded": {"bot.cpp": flood.replace("if (x) return 1;", "") + "int main() { z; }"},
            }
        )
        self.assert_says(self.feedback("warned"), "secret_helper", "-Wreturn-type")
        self.assertNotIn("secret_helper", (self.folder / "run/report.html").read_text())
        self.assert_says(self.feedback("flooded"), "bot.cpp:61", "was not declared")
        self.assertIn("-Wreturn-type", self.host("check", "class/warned.zip").stdout)

    def test_the_trial_is_on_the_contests_board(self):
        only = "if len(position.board) != 64: sys.exit(1)"
        for name in ("ada", "bob"):
            self.engine(f"class/{name}", on_go=only)
        self.write("class/contest.toml", contest('board = "8x8"').replace('"botzone"', '"uci"'))
        grades = self.result("grade", "class", "--out", "run")["grades"]
        self.assertEqual([grade["problem"] for grade in grades], [None, None])
        self.engine("class/eve", on_go=only)
        self.assertIsNone(self.result("resume", "run", "--refresh")["grades"][2]["problem"])
        self.host("check", "class/ada")

        # Here the others' kind decides the board.
        self.write("zone/bot.py", PYTHON)
        result = self.result("tournament", "class/ada", "botzone:zone", "--games", 1)
        self.assertEqual([player.get("problem") for player in result["players"]], [None, None])

    def test_a_failed_trial_is_in_the_problem_whatever_the_points(self):
        self.engine("class/ada", on_go="answer = 'bestmove a1-a1/a1'")
        self.write("class/contest.toml", contest())
        self.write("class/ada/bot.toml", 'kind = "uci"\ncommand = "python3 engine.py"')
        self.host("grade", "class", "--out", "run")
        (row,) = csv_rows(self.folder / "run/grades.csv")
        self.assertEqual(row["total"], "40")
        self.assertIn("illegal-move", row["problem"])


class WhatIsMissing(SourceTest):
    def setUp(self):
        super().setUp()
        self.run_program("/usr/bin/python3", "-m", "venv", "--without-pip", self.home / "venv")
        self.environment["PATH"] = f"{self.home}/venv/bin"
        for tool in ("sh", "env", "bwrap", "prlimit"):
            os.symlink(shutil.which(tool), self.home / "venv/bin" / tool)

    def test_what_the_machine_lacks_gives_no_mark_and_is_named(self):
        late = f"def ending():\n    import scipy.optimize as o\n{PYTHON}"
        lacking = {
            "octave": {"bot.m": "x = input('');"},
            "cargo": {"Cargo.toml": '[package]\nname = "b"', "src/main.rs": "fn main() {}"},
            "rustc": {"main.rs": "fn main() {}"},
            "go": {"bot.go": "package main\nfunc main() {}"},
            "mcs": {"Bot.cs": "class B { static void Main() {} }"},
            "numpy": {"bot.py": f"import os, numpy as np\n{PYTHON}"},
            "torch": {
                "bot.toml": f'{ZONE}command = "python3 a.py"',
                "a.py": "from torch import nn",
            },
            "scipy": {"bot.py": late},
            "sbcl": {"bot.toml": 'command = "sbcl --script bot.lisp"', "bot.lisp": ""},
            "ghc": {"bot.toml": "command = './b'\nbuild = 'sh make.sh'", "make.sh": "ghc b.hs"},
            "gcc-99": {"bot.toml": "command = './b'\nbuild = 'sh -c gcc-99'"},
            "ruby": {"bot.toml": "command = './b'", "b": "#!/opt/none/ruby\n"},
            "julia": {"bot.py": f"import subprocess\nsubprocess.run(['julia'])\n{PYTHON}"},
            "pandas": {"bot.py": f"import mine\n{PYTHON}", "mine/__init__.py": "import pandas"},
        }
        sound = {
            "optional": {"bot.py": f"try: import numba\nexcept ImportError: pass\n{PYTHON}"},
            "plots": {"bot.py": PYTHON, "plot.py": "import matplotlib"},
        }
        broken = {"forgot": {"bot.py": f"import board\n{PYTHON}", "plot.py": "import matplotlib"}}
        broken["typo"] = {
            "bot.toml": "command = './b'\nbuild = 'sh make.sh'",
            "make.sh": "CC=ghc\n[ $1 ] && Rscript plot.r\noops",
        }
        self.grade({**lacking, **sound, **broken}, "--no-sandbox", status=1)
        points = {name: grade["points"] for name, grade in self.grades.items()}
        self.assertEqual(
            points, {**dict.fromkeys(lacking), "optional": 40, "plots": 40, "forgot": 0, "typo": 0}
        )
        for name in lacking:
            self.assertRegex(self.grades[name]["problem"], f"needs (the Python package )?{name}, ")

        (packages,) = self.home.glob("venv/lib/*/site-packages")
        (packages / "numpy.py").touch()
        grades = self.result("resume", "run", status=1)["grades"]
        self.assertEqual([grade["points"] for grade in grades if grade["id"] == "numpy"], [40])

    def test_the_templates_helper_never_hides_the_package(self):
        for source in ("import amazons\namazons.serve(amazons.Board)", "from amazons import serve"):
            self.write("bot.py", f"{source}\nserve(None)\n")
            self.assertIn("Python package amazons", self.host("check", "bot.py", status=1).stdout)
        (packages,) = self.home.glob("venv/lib/*/site-packages")
        (packages / "amazons.py").write_text(
            RULES.read_text() + "\nBoard, old = Position, serve\ndef serve(f): old('x', f)\n"
        )
        first = "lambda board, seconds: next(board.legal_moves())"
        self.write("bot.py", f"from amazons import (\n Board,\n serve)\nserve({first})\n")
        self.host("check", "bot.py")


class Unsupported(SourceTest):
    def test_another_language_is_named_with_a_bot_toml_that_runs_it(self):
        perl = (BOTS / "first_move.pl").read_text()
        self.grade(
            {
                "perl": {"my bot.pl": perl, "plot.py": "print(1)"},
                "haskell": {"src/Main.hs": "main = pure ()", "src/Board.hs": "", "run.sh": ""},
            }
        )
        self.assert_says(self.grades["haskell"]["problem"], "Haskell", "ghc -O2 -o bot src/Main.hs")
        settings = self.grades["perl"]["problem"].partition("with:")[2]
        self.assertEqual(list(tomllib.loads(settings)), ["command"])
        self.write("run/hand-ins/perl/bot.toml", settings)
        result = self.result("resume", "run", "--replace", "perl")
        self.assertEqual([grade["points"] for grade in result["grades"]], [0, 40])
        self.assertIsNone(result["grades"][1]["problem"])

        self.write("main.rb", "")
        self.assert_refused(("match", "main.rb", "random"), "Ruby", 'command = "ruby main.rb"')
