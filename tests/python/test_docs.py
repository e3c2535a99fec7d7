import ast
import doctest
import importlib
import inspect
import pkgutil
import re
import subprocess
import sys

import amazons
from helpers import ROOT, FolderTest


class Docs(FolderTest):
    def test_the_docstrings_examples(self):
        names = [f"amazons.{module.name}" for module in pkgutil.iter_modules(amazons.__path__)]
        results = [doctest.testmod(importlib.import_module(name)) for name in ["amazons", *names]]
        runner = doctest.DocTestRunner()
        [of_move, *_] = doctest.DocTestFinder().find(amazons.Move, globs=dict(vars(amazons)))
        results.append(runner.run(of_move))
        self.assertEqual(sum(result.failed for result in results), 0)
        self.assertGreater(sum(result.attempted for result in results), 30)

    def test_the_manuals_examples(self):
        page = (ROOT / "docs/python.md").read_text()
        *examples, bot = re.findall(r"(?ms)^```python\n(.*?)^```", page)
        (self.folder / "games.sgf").write_bytes((ROOT / "tests/records/game.sgf").read_bytes())
        script = "".join(examples).replace("games=1000", "games=2")
        subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
        games = self.match(self.bot(bot), "random", "--board", "6x6", "--nodes", 50)["games"]
        self.assertEqual({game["reason"] for game in games}, {"no-moves"})
        for name in amazons.__all__:
            self.assertRegex(page, rf"\b{name}\b")
            if inspect.isclass(getattr(amazons, name)) or inspect.isfunction(
                getattr(amazons, name)
            ):
                self.assertTrue(getattr(amazons, name).__doc__, name)

    def test_the_stub_agrees_with_the_bindings(self):
        stub = ast.parse((ROOT / "sdk/python/src/amazons/_core.pyi").read_text())
        for declared in (node for node in stub.body if isinstance(node, ast.ClassDef)):
            bound = [name for name in vars(getattr(amazons._core, declared.name)) if name[0] != "_"]
            self.assertCountEqual(bound, [it.name for it in declared.body if it.name[0] != "_"])

    def test_the_version_is_the_hosts(self):
        self.assertEqual(self.host("--version").split()[-1], amazons.__version__)
