"""What the benchmarks share: figures with targets, and the cost of a command."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOST = Path(os.environ.get("AMAZONS_HOST", HERE.parents[1] / "build/bin/amazons-host"))


@dataclass
class Figure:
    what: str
    value: float
    at_most: float = float("inf")
    at_least: float = 0


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float  # Of it and all its descendants.
    peak_mib: float  # Of its own process.

    @staticmethod
    def of(*words: object, one_core: bool = False) -> "Cost":
        """Its standard output goes to the file `output`."""
        shutil.rmtree("results", ignore_errors=True)
        pin = ["taskset", "-c", str(max(os.sched_getaffinity(0)))] if one_core else []
        start, peak_kib = time.perf_counter(), 0
        with open("output", "w") as output, open("errors", "w") as errors:
            process = subprocess.Popen([*pin, *map(str, words)], stdout=output, stderr=errors)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            with suppress(OSError, IndexError):
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak_kib = int(status.split("VmHWM:")[1].split()[0])
            time.sleep(0.005)
        process.returncode, usage = ended[1:]
        if process.returncode != 0:
            sys.exit(Path("errors").read_text())
        return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_kib / 1024)


def run_benchmarks(description: str | None, *functions: Callable[[], Iterator[Figure]]) -> int:
    benchmarks = {function.__name__: function for function in functions}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", nargs="+", choices=benchmarks, default=list(benchmarks))
    names, missed = parser.parse_args().only, False
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in names:
            for figure in benchmarks[name]():
                met = figure.at_least <= figure.value <= figure.at_most
                missed |= not met
                print(
                    f"{figure.what:<46}{figure.value:>9.2f}{'' if met else '  MISSED'}", flush=True
                )
    return int(missed)
