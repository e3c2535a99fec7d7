"""What was written against a release. Never edit tests/released to pass."""

import subprocess
import sys

from helpers import ROOT, FolderTest


class Released(FolderTest):
    def test_a_script_for_1_1_still_runs(self):
        script = ROOT / "tests/released/1.1/script.py"
        done = subprocess.run([sys.executable, script], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
