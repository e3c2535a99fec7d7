"""A random mover that waits for a test's leave: gated_bot.py HOST GATE JOURNAL.

GATE holds two numbers. The bot stops once the journal has that many games, and the game in hand has
that many moves.
"""

import subprocess
import sys
import time
from pathlib import Path


def must_wait(gate: Path, journal: Path, moves: int) -> bool:
    if not journal.exists():  # The entries are still being tried.
        return False
    games = journal.read_bytes().count(b"\n") - 1
    return [games, moves] >= [int(word) for word in gate.read_text().split()]


def main() -> None:
    host, gate, journal = sys.argv[1:]
    engine = subprocess.Popen([host, "engine", "random"], stdin=subprocess.PIPE, text=True)
    moves = 0
    for line in sys.stdin:
        if line.startswith("position"):
            moves = len(line.partition(" moves ")[2].split())
        while line.startswith("go") and must_wait(Path(gate), Path(journal), moves):
            time.sleep(0.02)
        print(line, end="", file=engine.stdin, flush=True)


if __name__ == "__main__":
    main()
