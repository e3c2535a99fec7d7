"""What the benchmarks share: figures with their limits and targets, and the cost of a command."""

import argparse
import math
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOST = Path(os.environ.get("AMAZONS_HOST", HERE.parents[1] / "build/bin/amazons-host"))

# Every host that a benchmark starts inherits this, and so leaves the user's own cache and games
# alone.
CACHE = tempfile.TemporaryDirectory(prefix="amazons-cache-")
os.environ["XDG_CACHE_HOME"] = CACHE.name
os.environ["XDG_DATA_HOME"] = f"{CACHE.name}/data"


@dataclass
class Range:
    low: float
    high: float

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __str__(self) -> str:
        if self.low == -math.inf:
            return f"at most {self.high:g}"
        if self.high == math.inf:
            return f"at least {self.low:g}"
        return f"{self.low:g} to {self.high:g}"


def at_most(value: float) -> Range:
    return Range(-math.inf, value)


def at_least(value: float) -> Range:
    return Range(value, math.inf)


@dataclass
class Figure:
    """One measurement.

    `limit` is the level in docs/performance.md, with room for noise. A value outside it is a
    regression, and fails the benchmark. `target` is what the project aims for. A value outside it
    is printed as missed, but does not fail the benchmark.
    """

    what: str
    value: float
    limit: Range | None = None
    target: Range | None = None

    def has_regressed(self) -> bool:
        return self.limit is not None and self.value not in self.limit

    def __str__(self) -> str:
        notes = []
        if self.limit:
            notes.append(f"limit {self.limit}: {'REGRESSION' if self.has_regressed() else 'ok'}")
        if self.target:
            notes.append(
                f"target {self.target}: {'met' if self.value in self.target else 'missed'}"
            )
        return f"{self.what:<54}{self.value:>10.2f}  {'; '.join(notes)}".rstrip()


def report(figures: Iterable[Figure]) -> int:
    """Prints each figure as it comes, and returns the exit status: 1 if any has regressed."""
    regressed = False
    for figure in figures:
        print(figure, flush=True)
        regressed |= figure.has_regressed()
    return int(regressed)


def peak_mib_of(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


@contextmanager
def serving(*words: object) -> Iterator[tuple[str, int]]:
    """Runs a server on a free port. Gives the address that it prints, and its process's id."""
    command = [*map(str, words), "--port", "0", "--no-open"]
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as run,
    ):
        assert run.stdout is not None
        try:
            if not (address := run.stdout.readline().strip()):
                errors.seek(0)
                sys.exit(errors.read())
            yield address, run.pid
        finally:
            run.send_signal(signal.SIGINT)


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float  # Of the command and all its descendants.
    peak_mib: float  # Of the command's own process, without its children.

    @staticmethod
    def of(*words: object, one_core: bool = False) -> "Cost":
        """Runs a command. Its standard output goes to the file `output`."""
        shutil.rmtree("results", ignore_errors=True)
        pin = ["taskset", "-c", str(max(os.sched_getaffinity(0)))] if one_core else []
        start, peak_mib = time.perf_counter(), 0.0
        with open("output", "w") as output, open("errors", "w") as errors:
            process = subprocess.Popen([*pin, *map(str, words)], stdout=output, stderr=errors)
        with ThreadPoolExecutor(1) as pool:
            end = pool.submit(os.wait4, process.pid, 0)
            while not wait([end], 0.005).done:
                with suppress(OSError, IndexError):
                    peak_mib = peak_mib_of(process.pid)
        _, process.returncode, usage = end.result()
        if process.returncode != 0:
            sys.exit(Path("errors").read_text())
        return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_mib)


def run_benchmarks(description: str | None, *functions: Callable[[], Iterator[Figure]]) -> int:
    benchmarks = {function.__name__: function for function in functions}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", nargs="+", choices=benchmarks, default=list(benchmarks))
    names = parser.parse_args().only
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        return report(figure for name in names for figure in benchmarks[name]())
