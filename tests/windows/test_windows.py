"""The Windows .zip under Wine, unpacked and used in folders with spaces and other alphabets."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
import zipfile
from contextlib import suppress
from pathlib import Path

from board_client import BoardClient
from support import BOTS, DIRECT, HOST, ROOT, HostTest, essence, recorded_ids, wait_until

MINGW = "x86_64-w64-mingw32"
TOP = Path(tempfile.mkdtemp(prefix="amazons Müller 棋 "))


def setUpModule():
    global TREE
    unittest.addModuleCleanup(shutil.rmtree, TOP)
    (archive,) = (ROOT / "build/windows").glob("*.zip")
    zipfile.ZipFile(archive).extractall(TOP)
    TREE = TOP / archive.stem
    source = Path(__file__).with_name("bot.cpp")
    flags = ["-std=c++20", "-municode", "-static", "-I", TREE / "include"]
    subprocess.run([f"{MINGW}-g++-posix", *flags, source, "-o", TOP / "bot.exe"], check=True)


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows(HostTest):
    def setUp(self):
        super().setUp()
        self.folder /= "Büro 亚马逊"
        self.folder.mkdir()
        self.environment |= {key: os.environ[key] for key in os.environ if key.startswith("WINE")}
        self.program = TREE / "bin/amazons-host.exe"

    def end_survivors(self):
        with suppress(AssertionError):  # Wine takes a moment to clear a process away.
            wait_until(lambda: not self.processes(), "the last process", patience_s=10)
        super().end_survivors()

    def host(self, *words, **options):
        return self.run_program("wine", self.program, *words, **options)

    def start_host(self, *words):
        return self.start(self.program, *words, program="wine")

    def dll(self, name, on_move=""):
        flags = ("-shared", "-I", TREE / "include", f"-DON_MOVE={on_move}")
        path = self.write(name, "")
        self.run_program(f"{MINGW}-gcc-posix", *flags, BOTS / "plugin.c", "-o", path)
        return path

    def bot(self, kind, how):
        self.write("mein Bötchen/机器人.exe", (TOP / "bot.exe").read_bytes())
        return f'{kind}:"mein Bötchen\\机器人.exe" {how},name=bot'

    def descendants(self):
        found = []
        for process in self.processes():
            with suppress(OSError):
                if Path(f"/proc/{process}/cmdline").read_bytes().startswith(b"descendant"):
                    found.append(process)
        return found

    def test_a_dropped_in_dll_plays_and_may_print(self):
        self.dll("plugins/libgröße 一.dll", 'printf("bestmove resign\\n")')
        self.write("plugins/größe 一.so", b"\x7fELF")
        self.assertRegex(self.host("list").stdout, r"größe 一 +plugin")
        for keys in ("", ",in-process=true"):
            self.assert_played_out(self.result("match", "größe 一" + keys, "greedy"), 10)

    def test_plugins_are_found_through_the_variable_and_by_a_drive_path(self):
        path = self.dll("über all/mine.dll")
        self.environment["AMAZONS_PLUGINS"] = f"C:\\none;{on_windows(path.parent)}"
        self.assert_played_out(self.result("match", "mine", on_windows(path), "--games", 2), 2)

    def test_a_library_that_cannot_load_says_why(self):
        whole = self.dll("whole.dll").read_bytes()
        machine = int.from_bytes(whole[60:64], "little") + 4
        for content, cause in (
            (whole[:3000], "is truncated"),
            (whole[:machine] + b"\x4c\x01" + whole[machine + 2 :], "built for 32-bit x86"),
            (whole.replace(b"msvcrt.dll", b"absent.dll"), "link it with -static"),
            ((TOP / "bot.exe").read_bytes(), "is not a DLL"),
            (Path("/bin/true").read_bytes(), "is a Linux library, and this host runs on Windows"),
        ):
            with self.subTest(cause):
                self.write("bad.dll", content)
                self.assert_refused(("match", "./bad.dll", "random"), "bad.dll", cause)

    def test_the_bundled_bots_play_as_on_linux(self):
        self.assertEqual(self.host("perft", 2).stdout, "4307152\n")
        match = ("match", "otrera", "greedy", "--nodes", 200, "--seed", 5, "--games", 2)
        result = self.result(*match)
        self.assert_played_out(result, 2)
        self.assertEqual(result["players"][0]["wins"], 2)
        match = ("match", "random", "greedy", "--nodes", 200, "--seed", 5, "--json")
        on_linux = json.loads(self.run_program(HOST, *match).stdout)
        self.assertEqual(essence(json.loads(self.host(*match).stdout)), essence(on_linux))
        self.assertEqual(self.result("solve", "--board", "1qq1/q2q/Q2Q/1QQ1 w")["winner"], "black")

    def test_a_proof_is_written_and_checked(self):
        board = "1qq1/q2q/4/Q2Q/1QQ1 w"
        self.host("solve", "--board", board, "--proof", "Bö.proof")
        self.assertEqual(self.result("verify", "Bö.proof"), {"fen": board, "winner": "black"})
        self.write("board", board)
        # Wine reports no end of a Linux pipe, so this one is made by cmd.
        self.environment["WINEPATH"] = str(self.program.parent)
        piped = "amazons-host solve --board board --proof - | amazons-host verify -"
        self.assertIn("holds: black wins", self.run_program("wine", "cmd", "/c", piped).stdout)

    def test_an_engine_and_a_file_bot_play(self):
        for kind, how in (("uci", "play"), ("legacy", "file")):
            with self.subTest(kind):
                result = self.result("match", self.bot(kind, how), "random", "--games", 2)
                self.assert_played_out(result, 2)
        self.assertEqual(os.listdir(self.folder / "mein Bötchen"), ["机器人.exe"])
        self.assertEqual(list(Path(os.environ["WINEPREFIX"]).rglob("amazons-scratch-*")), [])

    def test_the_manuals_commands(self):
        shutil.copytree(TREE, self.folder, dirs_exist_ok=True)
        self.write("old bots/bot.exe", (TOP / "bot.exe").read_bytes())
        (lines,) = re.findall(r"(?s)```bat\n(.*?)```", (ROOT / "docs/windows.md").read_text())
        compile_line, *matches = lines.replace("C:\\", "").splitlines()
        flags = compile_line.replace("\\", "/").split()[1:]
        self.run_program(f"{MINGW}-gcc-posix", *flags)
        for line in matches:
            self.write("line.cmd", f"@{line} --games 1 --nodes 9 --json\r\n")
            done = self.run_program("wine", "cmd", "/c", "line.cmd")
            self.assert_played_out(json.loads(done.stdout), 1)

    def test_a_mistaken_path_gets_its_way_out(self):
        self.write("old.py", "")
        self.write("b/bot.toml", r'command = ".\bot.exe"')
        for player, phrase in (
            ("legacy:old.py", "it needs python"),
            ("legacy:python3 old.py", "python or py"),
            ("b", "'single quotes' around backslashes"),
            ("C:\\none\\bot.exe", "bot.exe'. 'amazons-host list'"),
        ):
            with self.subTest(player):
                self.assert_refused(("match", player, "random"), phrase)

    def test_the_adapter_answers_a_file(self):
        self.write("amazons.in", "d1-d7/g7\r\n")
        adapter = self.program.with_name("amazons-adapter.exe")
        engine = (on_windows(self.program), "engine", "mcts")
        self.run_program("wine", adapter, "to", "legacy", "--movetime", 20, "--", *engine)
        self.assertRegex((self.folder / "amazons.out").read_text(), r"^\w+-\w+/\w+\n$")

    def test_a_copy_of_the_adapter_plays_on_saus_platform_with_no_arguments(self):
        entry = self.program.with_name("entry.exe")
        shutil.copy(self.program.with_name("amazons-adapter.exe"), entry)
        line = "\ufeffto sau --movetime 10 -- amazons-host engine otrera\r\n"
        entry.with_suffix(".txt").write_text(line)
        output = self.run_program("wine", entry, input="name?\nnew black\nend\nquit\n").stdout
        self.assertRegex(output, r"^name otrera\nmove [A-J]{6}\n$")
        player = f"sau:'{on_windows(entry)}'"
        self.assert_played_out(self.result("match", player, "random", "--games", 2), 2)

    def test_arguments_arrive_as_they_were_written(self):
        words = ["", "a b", 'say "x"', "C:\\no where\\", '\\\\"', "%PATH% & ^", "日本"]
        self.write("b/b.exe", (TOP / "bot.exe").read_bytes())
        command = json.dumps(["./b", "echo", *words])
        self.write("b/bot.toml", f"command = {command}\nin-place = true")
        self.assert_says(self.host("check", "b").stdout, "is ready to play")
        received = (self.folder / "b/arguments").read_text("utf-16-le")
        self.assertEqual(received.split("\0")[:-1], words)

    def test_a_batch_file_plays_but_gets_no_shell_syntax(self):
        self.write("b/b.exe", (TOP / "bot.exe").read_bytes())
        self.write("b/run.bat", "@b.exe %1\r\n")
        self.assert_played_out(self.result("match", "uci:b/run.bat play", "random"), 10)
        self.assert_refused(("match", "uci:b/run.bat play&calc", "random"), "is a batch file")

    def test_faults_lose_only_their_games(self):
        self.dll("plugins/faulty.dll", "*(volatile int*)0 = 1")
        for player, reason, phrase in (
            ("faulty,name=bot", "crash", "an access violation (0xC0000005)"),
            (self.bot("uci", "crash"), "crash", "an access violation"),
            (self.bot("uci", "flood") + ",timeout=500", "time", "xxxx"),
        ):
            with self.subTest(player):
                result = self.result("match", player, "random", "--games", 4, "--nodes", 1)
                self.assert_forfeits(result, "bot", reason, phrase)

    def test_a_hung_bot_is_ended_with_its_descendants_while_the_run_goes_on(self):
        for kind, how in (("uci", "hang"), ("legacy", "file hang")):
            with self.subTest(kind):
                player = self.bot(kind, how) + ",timeout=3000"
                flags = ("--games", 2, "--concurrency", 1, "--json")
                host = self.start_host("match", player, "random", *flags)
                wait_until(lambda: len(self.descendants()) == 2, "two generations")
                first = set(self.descendants())
                wait_until(lambda first=first: not first & set(self.processes()), "their end")
                self.assertIsNone(host.poll())
                self.assert_forfeits(json.loads(host.communicate()[0]), "bot", "time")

    def test_no_bot_outlives_a_killed_host(self):
        host = self.start_host("match", self.bot("uci", "hang"), "random", "--games", 1)
        wait_until(lambda: len(self.descendants()) == 2, "two generations")
        host.kill()
        wait_until(lambda: not self.descendants(), "their end")

    def test_a_stopped_run_is_locked_and_then_resumed(self):
        out = self.folder / "Läufe/第一"
        flags = ("--games", 20, "--movetime", 2, "--out", on_windows(out))
        host = self.start_host("tournament", "mcts,name=aux", "greedy", "random", *flags)
        wait_until(lambda: recorded_ids(out), "a game")
        host.send_signal(signal.SIGSTOP)
        self.assert_refused(("resume", "Läufe\\第一"), "another host is writing")
        host.kill()
        host.wait()
        self.host("resume", "Läufe\\第一")
        self.assertEqual(sorted(recorded_ids(out)), list(range(60)))
        self.assertIn("aux", (out / "feedback/_aux_.txt").read_text())

    def test_ctrl_c_keeps_the_games_and_shards_add_up(self):
        match = ("match", "mcts", "greedy", "--games", 40, "--movetime", 3, "--seed", 1)
        host = self.start_host(*match, "--shard", "0/2", "--out", "out")
        wait_until(lambda: recorded_ids(self.folder / "out"), "a game")
        host.send_signal(signal.SIGINT)
        self.assertEqual(host.wait(), 130)
        self.host(*match, "--shard", "1/2", "--out", "out")
        self.host("resume", "out")
        self.assert_played_out(self.result("report", "out"), 40)

    def test_a_report_hides_the_organisers_folders(self):
        entries = self.folder.with_name("Geheim")
        self.write(entries / "broken/bot.toml", 'build = "./make.bat"\ncommand = "./absent"')
        self.write(
            entries / "broken/make.bat", f"@echo {on_windows(entries).upper()}\\x\r\n@exit 1"
        )
        self.dll(entries / "good.dll")
        # They are named one by one, since a class's page has no messages at all.
        players = [on_windows(entries / name) for name in ("broken", "good.dll")]
        self.host("tournament", *players, "--nodes", 9, "--out", "out")
        self.assertIn("GEHEIM", (self.folder / "out/feedback/broken.txt").read_text())
        self.assertNotIn("geheim", (self.folder / "out/report.html").read_text().lower())

    def test_names_that_differ_only_in_case(self):
        self.bot("legacy", "file")
        players = [
            f'legacy:"{folder}\\机器人.exe" file,in-place=true,name={name}'
            for folder, name in (("mein Bötchen", "Ada"), ("MEIN Bötchen", "ada"))
        ]
        self.assert_played_out(self.result("tournament", *players, "--nodes", 1, "--out", "o"), 2)
        self.assertEqual(sorted(os.listdir(self.folder / "o/feedback")), ["Ada.txt", "ada#2.txt"])

    def test_a_build_runs_in_the_bots_folder_only_in_place(self):
        self.write("b/make.exe", (TOP / "bot.exe").read_bytes())
        self.write("b/bot.toml", 'build = "./make echo built"\ncommand = "./make play"')
        self.assert_played_out(self.result("match", "b", "random", "--games", 1), 1)
        self.assertEqual(sorted(os.listdir(self.folder / "b")), ["bot.toml", "make.exe"])
        self.assert_played_out(self.result("match", "b,in-place=true", "random", "--games", 1), 1)
        self.assertEqual((self.folder / "b/arguments").read_text("utf-16-le"), "built\0")

    def test_a_plugin_has_as_much_stack_as_on_linux(self):
        self.dll("deep.dll", "volatile char large[6 << 20]; large[0] = 1")
        self.assert_played_out(self.result("match", "./deep.dll", "random", "--games", 1), 1)

    def test_convert_reads_other_encodings(self):
        for encoding in ("gbk", "utf-16", "cp932"):
            self.write("棋 谱.pgn", '[White "一二"]\n\n1. d1-d7/g7 *'.encode(encoding))
            done = self.host("convert", "棋 谱.pgn", "--to", "json", "--encoding", encoding)
            self.assertEqual(json.loads(done.stdout)["games"][0]["white"], "一二")
        self.assert_refused(("convert", "棋 谱.pgn", "--to", "pgn", "--encoding", "x"), "not known")

    def test_new_makes_a_bot_for_windows(self):
        for language in ("c", "cpp"):
            self.host("new", language, "--lang", language)
            file = self.folder / language / "bot.toml"
            kind, build, command = file.read_text().splitlines()
            compiler, *flags = build.split('"')[1].split()
            self.run_program(f"{MINGW}-{compiler}-posix", *flags, cwd=file.parent)
            file.write_text(f"{kind}\n{command}\n")  # Wine has no compiler of its own.
            self.assert_says(self.host("check", f".\\{language}").stdout, "is ready to play")

    def test_run_cmd_passes_its_arguments_on(self):
        done = self.run_program("wine", "cmd", "/c", "run.cmd", "perft", 1, cwd=TREE)
        self.assertEqual(done.stdout.strip(), "2176")
        self.assertTrue((TREE / "plugins").is_dir())

    def test_the_board_is_served_and_ctrl_c_ends_it(self):
        sides = ("--white", "greedy", "--black", "random")
        server = self.start_host("serve", "--port", 0, "--no-open", *sides)
        address = server.stdout.readline().strip()
        with DIRECT.open(address) as page:
            self.assertIn(b"<title>", page.read())
        port = address.rpartition(":")[2].partition("/")[0]
        self.assert_refused(("serve", "--port", port, "--no-open"), "is in use")
        board = BoardClient(address)
        board.open()
        board.json("mode", b"", mode="end")
        wait_until(lambda: board.json("save")["winner"], "the game's end")
        self.assertIn(board.game, [game["id"] for game in board.json("library")["games"]])
        with board.ask("events") as events:
            self.assertIn(b"no-moves", events.readline())
        server.send_signal(signal.SIGINT)
        self.assertEqual(server.wait(), 130)

    def test_what_needs_linux_says_so(self):
        for flags in (("--sandbox",), ("--slurm", 2)):
            self.assert_refused(("match", "mcts", "random", *flags), f"{flags[0][2:]} needs Linux")

    def test_a_class_plays_only_with_no_sandbox(self):
        for name in ("ada", "bob"):
            self.dll(f"class/{name}.dll")
        self.assert_refused(("tournament", "class"), "--no-sandbox")
        self.assert_played_out(self.result("tournament", "class", "--no-sandbox", "--nodes", 1), 2)
