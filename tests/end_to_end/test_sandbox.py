"""Each guarantee is tried with --sandbox, and without it as a control, on the test's own things."""

import json
import shutil
import socket

from support import BOTS, HostTest

ONE_GAME = ("--games", 1, "--nodes", 20)
RESIGN = "answer = 'bestmove resign'"
PROBE = """\
import os, socket
from pathlib import Path

def denied():
    refused = []
    for name, attempt in {attempts}.items():
        try:
            exec(attempt)
        except (OSError, AssertionError):
            refused.append(name)
    return "denied: " + " ".join(refused) + "."
"""


class Guarantees(HostTest):
    def setUp(self):
        super().setUp()
        server = socket.create_server(("127.0.0.1", 0), backlog=100)
        self.addCleanup(server.close)
        self.bystander = self.start("1000", program="sleep")
        (self.home / "diary").touch()
        (self.temporary / "note").touch()
        self.write("results/old/games.jsonl", "")
        self.engine("class/rival", on_go=RESIGN)
        self.attempts = {
            "network": f"socket.create_connection({server.getsockname()}).close()",
            "signal": f"os.kill({self.bystander.pid}, 0)",
            "write": f"Path('{self.folder}/class/spy/mark').touch()",
            "rival": f"Path('{self.folder}/class/rival/engine.py').read_text()",
            "results": f"Path('{self.folder}/results/old/games.jsonl').read_text()",
            "home": f"Path('{self.home}/diary').read_text()",
            "tmp": f"Path('{self.temporary}/note').read_text()",
            "environment": "assert 'TMPDIR' in os.environ",
        }
        allowed = {
            "own": "Path('own').touch()",
            "scratch": "import tempfile; tempfile.TemporaryFile()",
        }
        self.write("class/spy/probe.py", PROBE.format(attempts={**self.attempts, **allowed}))

    def assert_confined(self):
        """The spy fails on purpose, with what it was denied as its last words."""
        for flags, denied in ((("--sandbox",), self.attempts), ((), ())):
            self.assertFalse((self.folder / "class/spy/mark").exists())
            result = self.result("tournament", "class", "--nodes", 20, *flags)
            problems = {player["name"]: player.get("problem") for player in result["players"]}
            self.assertIn(f"denied: {' '.join(denied)}.", problems["spy"])

    def test_an_engine(self):
        self.engine("class/spy", on_go="import probe; sys.exit(probe.denied())")
        self.assert_confined()

    def test_a_file_bot(self):
        self.file_bot("class/spy", "import probe; sys.exit(probe.denied())")
        self.assert_confined()

    def test_a_plugin(self):
        run = "system(\"python3 -c 'import probe; print(probe.denied())'\")"
        self.plugin("class/spy/bot.so", f"exit({run} + 1)")
        self.write("class/spy/bot.toml", 'command = "bot.so"')
        self.assert_confined()

    def test_a_build(self):
        self.engine("class/spy", 'build = ["python3", "-c", "import probe; exit(probe.denied())"]')
        self.assert_confined()

    def test_links_and_keys_do_not_lead_out(self):
        self.engine("class/spy", on_start="Path('link/engine.py').read_text()", on_go=RESIGN)
        (self.folder / "class/spy/link").symlink_to("../rival")
        self.engine("class/squatter", 'dir = "../rival"', on_go=RESIGN)
        peek = f'if (access("{self.folder}/class/rival", F_OK)) abort(); answer->resign = 1'
        self.plugin("class/insider/bot.so", peek)
        self.write("class/insider/bot.toml", 'command = "bot.so"\nin-process = true')
        for flags, broken in ((("--sandbox",), {"spy", "squatter", "insider"}), ((), set())):
            players = self.result("tournament", "class", "--nodes", 20, *flags)["players"]
            self.assertEqual(
                {player["name"] for player in players if player.get("problem")}, broken
            )


class Limits(HostTest):
    def test_the_systems_folders_are_read_only_and_tmp_is_empty(self):
        look = """
            assert os.listdir('/tmp') == []
            assert not any(os.access(path, os.W_OK) for path in ('/', '/usr', '/etc', '/dev'))
        """
        bot = self.engine("bot", on_start=look, on_go=RESIGN)
        self.assert_forfeits(
            self.result("match", bot, "random", *ONE_GAME, "--sandbox"), "bot", "resign"
        )
        self.assert_refused(("match", bot, "random", *ONE_GAME), "AssertionError")

    def test_a_crash_keeps_its_signal(self):
        self.plugin("plugins/bad.so", "abort()")
        result = self.result("match", "bad", "random", *ONE_GAME, "--sandbox")
        self.assert_forfeits(result, "bad", "crash", "SIGABRT")
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_the_host_refuses_to_start_without_a_sandbox(self):
        self.environment["PATH"] = str(self.folder)
        words = ("match", "random", "random", "--sandbox")
        self.assert_refused(words, "bubblewrap")
        self.write("bwrap", "#!/bin/sh\necho 'No permissions' >&2\nexit 1").chmod(0o755)
        self.assert_refused(words, "No permissions", "user namespaces")

    def test_every_language_runs_confined(self):
        for language in ("c", "cpp", "python", "java"):
            self.host("new", f"class/{language}", "--lang", language)
        self.write("class/node/bot.toml", 'command = "node node_engine.js"')
        shutil.copy(BOTS / "node_engine.js", self.folder / "class/node")
        self.file_bot("class/old")
        flags = ("--sandbox", "--memory", 512, "--format", "gauntlet", *ONE_GAME)
        self.assert_played_out(self.result("tournament", "random", "class", *flags), 6)
        self.assertFalse((self.folder / "class/c/bot.so").exists())


class Memory(HostTest):
    GREED = "hoard = b'x' * 300 * 2**20\n"

    def assert_limited(self, bot, name, *extra):
        words = ("match", bot, "random", *ONE_GAME, *extra)
        self.assertNotEqual(self.result(*words)["games"][0]["reason"], "crash")
        self.assert_forfeits(self.result(*words, "--memory", 128), name, "crash", "128 MB")

    def test_each_kind_of_player(self):
        self.assert_limited(self.engine("engine", on_go=self.GREED + RESIGN), "engine")
        self.assert_limited(self.file_bot("old", self.GREED + "answer = None"), "old", "--sandbox")
        touch = (
            "char* hoard = malloc(300 << 20); for (int i = 0; i < 75000; ++i) hoard[i << 12] = 1;"
        )
        self.plugin("plugins/hog.so", touch + "sleep(1); answer->resign = 1")
        self.assert_limited("hog", "hog")

    def test_children_count_together(self):
        hoard = json.dumps(
            "import time; hoard = b'x' * 80 * 2**20; print(flush=True); time.sleep(2)"
        )
        family = f"""
            words = [sys.executable, "-c", {hoard}]
            children = [subprocess.Popen(words, stdout=subprocess.PIPE) for _ in range(4)]
            for child in children: child.wait()
            {RESIGN}
        """
        self.assert_limited(self.engine("family", on_go=family), "family")

    def test_a_build(self):
        bot = self.engine("bot", f'build = ["python3", "-c", "{self.GREED.strip()}"]', on_go=RESIGN)
        self.host("match", bot, "random", *ONE_GAME)
        self.assert_refused(("match", bot + ",memory=128", "random"), "using over 128 MB")
