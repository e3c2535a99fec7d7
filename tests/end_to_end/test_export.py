"""Exported bots, played back through the arenas' adapters.

AMAZONS_OLD_TOOLS may name a folder with Botzone's g++ and python3.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from support import HOST, ROOT, HostTest

OLD_TOOLS = os.environ.get("AMAZONS_OLD_TOOLS")
KEYS = ",nodes=60,option.Seed=7"
# With the host's own flags, the build that it has tried is found in the cache.
FLAGS = {
    "botzone": "-std=c++17 -O2 -w -fmax-errors=3 -D_BOTZONE_ONLINE",
    "codingame": "-std=c++20 -O0 -w -fmax-errors=3",
}
PYTHON_BOT = """{}
from amazons import serve
def choose(position, seconds):
    {}
    return next(position.legal_moves())
serve('bot', choose)
"""
PLUGIN_IN_C = r"""#include <stdio.h>
#include <stdlib.h>
#include <malloc.h>
#include "amazons/plugin.h"
#include "pick.h"
typedef struct { int skip; } State;
static const char* create(void** self) {
  State* state = calloc(1, sizeof(State));
  *self = state;
  return NULL;
}
static const char* set(void* self, const char* name, const char* value) {
  State* state = self;
  if (name[0] == 'S') state->skip = atoi(value);
  return NULL;
}
static const char* choose(void* self, const amazons_request* request, amazons_answer* answer) {
  const State* const state = self;
  size_t count;
  const amazons_move* moves = request->legal_moves(request, &count);
  puts("0 0 0 0 0 0");
  answer->move = moves[pick(state->skip + STEP, count)];
  return NULL;
}
static const char* const options[] = {"name Skip type spin default 0 min 0 max 99", NULL};
static const amazons_plugin plugin = {.choose_move = choose, .abi_version = 1, /* , } */
  .create = create, .name = "a, }", .options = options, .set_option = set,
  .size = sizeof(amazons_plugin),};
const amazons_plugin* amazons_plugin_entry(void) { return &plugin; }
"""


class Export(HostTest):
    def exported(self, player, arena):
        """Built as at the arena, in a folder with nothing else."""
        source = self.host("export", player, "--to", arena).stdout
        tools = Path(OLD_TOOLS if OLD_TOOLS and arena == "botzone" else "")
        if source.startswith("# "):
            return f"{arena}:{tools / 'python3'} {self.write('arena/entry.py', source)}"
        shutil.rmtree(self.folder / "arena", ignore_errors=True)
        self.write("arena/entry.cpp", source)
        build = f"{tools / 'g++' if tools.name else 'c++'} {FLAGS[arena]} entry.cpp -o entry"
        self.write("arena/bot.toml", f'kind = "{arena}"\ncommand = "./entry"\nbuild = "{build}"\n')
        return "./arena"

    def refused(self, player, arena, *phrases, flags=()):
        done = self.host("export", player, "--to", arena, *flags, status=2)
        self.assert_says(done.stderr, "error: ", *phrases)
        self.assertEqual(done.stdout, "")

    def python_bot(self, start="", on_move="pass", encoding="utf-8"):
        self.write("bot/bot.py", PYTHON_BOT.format(start, on_move).encode(encoding))
        return "./bot"

    def moves_of(self, player):
        flags = ("--board", "8x8", "--games", 2, "--seed", 3, "--nodes", 20)
        result = self.result("match", player, "greedy", *flags)
        self.assert_played_out(result, 2)
        return [game["moves"] for game in result["games"]]

    def assert_plays_alike(self, player, arenas=("botzone", "codingame")):
        original = self.moves_of(player)
        for arena in arenas:
            with self.subTest(arena):
                self.assertEqual(self.moves_of(self.exported(player, arena)), original)

    def test_the_templates(self):
        for language in ("c", "cpp", "python"):
            with self.subTest(language):
                self.host("new", language, "--lang", language)
                self.assert_plays_alike(f"./{language}{KEYS}")

    def test_mcts(self):
        self.assert_plays_alike("mcts" + KEYS)

    def test_a_plugin_in_c_with_state_options_and_several_files(self):
        self.write("bot/bot.c", PLUGIN_IN_C)
        self.write(
            "bot/parts/pick.h", "\ufeff#pragma once\r\nunsigned pick(int n, unsigned of);\r\n"
        )
        self.write(
            "bot/parts/pick.c",
            '#include "pick.h"\nunsigned pick(int n, unsigned of) { return n % of; }',
        )
        self.write("bot/old/pick.h", "#error It is stale.")
        build = (
            f"cc -shared -fPIC -D STEP=3 -Iparts -I {ROOT}/sdk/include bot.c parts/pick.c -o bot.so"
        )
        self.write("bot/bot.toml", f'build = "{build}"\ncommand = "bot.so"')
        self.assert_plays_alike("./bot,option.skip=40", ["botzone"])

    def test_a_file_is_pasted_as_often_as_the_compiler_would_read_it(self):
        headers = {
            "fallback.h": "#ifndef ITEM\n#define ITEM(n)\n#endif\nITEM(1) ITEM(2)\n#undef ITEM\n",
            "comment.h": "// No #ifndef, and no #pragma once.\nITEM(4)\n",
            "twice.h": "#ifndef SEEN\n#define SEEN\n#else\nITEM(8)\n#endif\n",
            "undone.h": "#ifndef BUSY\n#define BUSY\nITEM(16)\n#undef BUSY\n#endif\n",
            "choice.h": "#ifndef SMALL\nITEM(32)\n#endif\n",
            "loose.h": '#define X\n#ifndef L\n#define L\n#include "loose.h"\nITEM(128)\n#endif\n',
            "circle.h": '#if !defined(C)\n#define C\n#include "circle.h"\nITEM(64)\n#endif\n',
        }
        sums = ""
        for name, text in headers.items():
            self.write(f"bot/{name}", text)
            sums += 2 * f'#undef ITEM\n#define ITEM(n) + n\n#include "{name}"\n'
        self.write(
            "bot/pick.h", f"static unsigned pick(int n, unsigned of) {{ return (n\n{sums}) % of; }}"
        )
        self.write("bot/bot.c", PLUGIN_IN_C.replace("STEP", "3"))
        self.assert_plays_alike("./bot", ["botzone"])

    def test_a_python_bot_with_a_package(self):
        self.write(
            "bot/brain/__init__.py", "from __future__ import annotations\nfrom .pick import last\n"
        )
        self.write(
            "bot/brain/pick.py",
            "def last(moves: list[int]):\n    '''Quoted.'''\n    return [*moves][-1]",
        )
        self.write(
            "bot/main.py",
            "from amazons import serve\nimport brain\n"
            "serve('é', lambda position, seconds: brain.last(position.legal_moves()))\n",
        )
        self.assert_plays_alike("./bot")

    def test_on_botzone_it_also_works_without_keeping_running(self):
        self.host("new", "bot", "--lang", "python")
        for player in ("./bot,nodes=9", "greedy,nodes=9"):
            self.moves_of(self.exported(player, "botzone") + ",close-input=true")

    def test_it_is_told_of_less_than_the_arenas_time(self):
        bot = self.python_bot(
            "import os", "print(seconds / 0.8, file=open(os.environ.get('TIMES', 'times'), 'a'))"
        )
        entry = self.exported(bot, "codingame")
        self.environment["TIMES"] = str(self.folder / "times")
        self.result("match", entry, "greedy", "--games", 1)
        first, *later = map(float, (self.folder / "times").read_text().split())
        self.assertLess(first, 0.86)
        self.assertLess(max(later), 0.086)

    def test_what_cannot_be_exported_is_refused_with_its_cause(self):
        refused = self.refused
        refused("otrera", "botzone", "its weights")
        refused("mcts", "sau", "botzone or codingame")
        refused("mcts,option.Hash=3", "botzone", "Hash")
        for language in ("cpp", "python", "java"):
            self.host("new", language, "--lang", language)
        refused("./java", "botzone", "Java")
        refused("./python,option.Aim=999", "botzone", "Aim")
        for source, copy in (("python", "large"), ("python", "newer"), ("cpp", "edited")):
            shutil.copytree(self.folder / source, self.folder / copy)
        for file, text in (
            ("cpp/bot.cpp", "bool newer = std::string().starts_with('a');\n"),
            ("edited/include/amazons/territory.hpp", "// Mine.\n"),
            ("newer/bot.py", "import dataclasses\nPair = tuple[int, int]\n"),
            ("python/bot.py", "(newer := 1)\n"),
            ("large/bot.py", "#" * 100_000 + "\n"),
        ):
            self.write(file, (self.folder / file).read_text() + text)
        refused("./cpp", "botzone", "C++17", "bot.cpp:30:")
        refused("./edited", "botzone", "territory.hpp differs from the host's")
        refused("./newer", "botzone", "dataclasses is newer", "tuple[...] is newer")
        refused("./python", "botzone", "Python 3.6", "bot.py, line")
        refused("./large", "codingame", "over CodinGame's limit of 100000")

    def test_what_plays_only_on_this_machine_is_refused(self):
        weights = self.write("bot/weights.txt", "1")
        self.write("site/only_here.py", "")
        self.environment["PYTHONPATH"] = str(self.folder / "site")
        late = "len(list(position.legal_moves())) < 300"
        for start, on_move, cause in (
            ("open('weights.txt')", "pass", "weights.txt"),
            ("", f"open({str(weights)!r})", f"the arena has no file {weights}"),
            ("", f"if {late}: import only_here", "no module named 'only_here'"),
            ("", "assert position.to_move == 'Q'", "AssertionError"),
            ("import time", "while time.process_time() < 2: pass", "time at move 1"),
        ):
            with self.subTest(cause):
                self.refused(self.python_bot(start, on_move), "codingame", "cannot play", cause)
        optional = "try:\n    import only_here\nexcept ImportError:\n    pass"
        self.host("export", self.python_bot(optional), "--to", "codingame")
        self.write("bot/data/book.txt", "1")
        done = self.host("export", self.python_bot("open('data/book.txt')"), "--to", "botzone")
        self.assert_says(done.stderr, "data/, upload those files")

    def test_a_bot_that_uses_the_package_is_told_so_whether_or_not_it_is_installed(self):
        rules = (ROOT / "sdk/templates/python/amazons.py").read_text()
        self.write("site/amazons/__init__.py", rules + "Board = Position\n")
        self.python_bot("from amazons import Board")
        self.write("bot/bot.toml", 'command = "python3 bot.py"')
        for path in ("", self.folder / "site"):
            self.environment["PYTHONPATH"] = str(path)
            self.refused("./bot", "botzone", "it uses the Python package", "line 1: amazons.Board")
        self.python_bot("import amazons", "(newer := amazons.Board)")
        self.refused("./bot", "botzone", "it uses the Python package", "line 4: amazons.Board")

    def test_a_python_source_in_another_encoding_keeps_its_meaning(self):
        for encoding, text in (("cp1252", "café"), ("big5", "功"), ("latin-1", "Ã©")):
            start = f'# coding: {encoding}\n# {text}\nTEXT = "{text}"'
            bot = self.python_bot(start, f"assert TEXT == {text!a}", encoding)
            self.assertIn("SOURCES", self.result("export", bot, "--to", "codingame")["source"])
        self.refused(self.python_bot("\n\n# café", encoding="cp1252"), "botzone", "bot.py, line 3")

    def test_a_plugin_keeps_its_bytes_and_needs_only_what_the_arena_has(self):
        def plugin(start, on_move=""):
            source = PLUGIN_IN_C.replace('#include "pick.h"', start).replace(
                "pick(state->skip + STEP, count)", "0"
            )
            self.write("bot.c", source.replace('puts("0 0 0 0 0 0");', on_move).encode("cp1252"))
            return "./bot.c"

        start = '// café\nstatic const char* name = "café";'
        words = (HOST, "export", plugin(start, "if (name[4]) abort();"), "--to", "codingame")
        done = subprocess.run(words, cwd=self.folder, env=self.environment, capture_output=True)
        self.assertIn(start.encode("cp1252"), done.stdout, done.stderr)
        self.refused("./bot.c", "codingame", "bot.c, line 5, is not in UTF-8", flags=["--json"])

        weights = self.write("weights.bin", "1")
        self.refused(plugin("", f'fopen("{weights}", "r");'), "botzone", f"the file {weights}")
        self.refused(plugin("#include <boost/version.hpp>"), "codingame", "<boost/version.hpp>")
        lacks = 'if (!fopen("weights.bin", "r")) return "no weights";'
        self.refused(plugin("", lacks), "codingame", "cannot play", "no weights")

    def test_with_no_compiler_nothing_is_printed(self):
        tools = self.folder / "tools"
        tools.mkdir()
        (tools / "python3").symlink_to(sys.executable)
        self.environment["PATH"] = str(tools)
        self.refused("greedy", "botzone", "c++, which is not installed")
