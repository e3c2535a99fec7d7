"""A file bot that counts its starts in a state file, and obeys files in a folder.

slow_file_bot.py DIR EXAMPLE waits while DIR/wait exists, crashes while DIR/crash does, and
otherwise moves as EXAMPLE does. DIR/starts gets its count.
"""

import runpy
import sys
import time
from pathlib import Path

orders, example = map(Path, sys.argv[1:])
state = Path("state")
with state.open("a") as file:
    file.write("x")
(orders / "starts").write_text(str(state.stat().st_size))
while (orders / "wait").exists():
    time.sleep(0.02)
if (orders / "crash").exists():
    print(
        *(f"  frame {depth} of a long traceback" * 3 for depth in range(20)),
        sep="\n",
        file=sys.stderr,
    )
    sys.exit("the real cause")
runpy.run_path(str(example), run_name="__main__")
