#!/usr/bin/env python3
"""Times every command, route and Python call, at a usual size and at ten times that size.

It fails if one of them grows faster than its job, or has no case here. The inputs come from a new
seed each time, so nothing can be tuned to them. Run it with a Python that has the package.
"""

import argparse
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from cases import board_routes, calls, commands, league_routes
from cases.timing import Timing
from measuring import HOST

Part = Callable[[int, random.Random], Iterator[Timing]]
PARTS: dict[str, Part] = {
    "commands": commands.timings,
    "board": board_routes.timings,
    "league": league_routes.timings,
    "python": calls.timings,
}
# Larger jobs fit caches less well, and sorting them takes a logarithm longer.
MOST_GROWTH = 1.6
# Below this, a time is mostly noise.
SHORTEST_JUDGED_S = 0.002


def measure(part: Part, scale: int, seed: int) -> list[Timing]:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_CACHE_HOME"] = str(Path("cache").resolve())
        os.environ["XDG_DATA_HOME"] = str(Path("data").resolve())
        return list(part(scale, random.Random(seed)))


def compare(usual: Timing, large: Timing) -> bool:
    """Prints a row, and says whether the time kept to its job."""
    job = large.job / usual.job if usual.job else 10
    ratio = large.seconds / usual.seconds
    is_sound = ratio <= MOST_GROWTH * max(job, 1) or large.seconds < SHORTEST_JUDGED_S
    memory = f"{large.peak_mib:6.0f}" if large.peak_mib else ""
    print(
        f"{usual.what:<58}{1000 * usual.seconds:>11.4f}{1000 * large.seconds:>12.4f}"
        f"{ratio:>7.1f}{job:>7.1f}{memory}{'' if is_sound else '  GROWS FASTER THAN ITS JOB'}",
        flush=True,
    )
    return is_sound


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    arguments = parser.parse_args()
    os.environ["AMAZONS_HOST"] = str(HOST)
    print(f"{f'--seed {arguments.seed}':<58}  usual, ms   large, ms  ratio    job   MiB")
    sound = []
    for name in arguments.only:
        usual, large = (measure(PARTS[name], scale, arguments.seed) for scale in (1, 10))
        sound += [compare(*pair) for pair in zip(usual, large, strict=True)]
    print(f"{sum(sound)} of {len(sound)} cases grow no faster than their jobs.")
    return int(not all(sound))


if __name__ == "__main__":
    sys.exit(main())
