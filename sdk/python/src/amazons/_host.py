"""Runs amazons-host, and reads what it prints."""

import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

SECONDS_TO_END = 2
LAST_WORDS = 2000  # In bytes.


class HostNotFoundError(FileNotFoundError):
    """amazons-host is neither at $AMAZONS_HOST nor on PATH."""


class EngineError(RuntimeError):
    """A player could not start, crashed, hung or broke the rules."""


def find_host() -> str:
    named = os.environ.get("AMAZONS_HOST")
    if found := shutil.which(named or "amazons-host"):
        return found
    cause = f"AMAZONS_HOST is {named!r}, which is not a program" if named else "it is not on PATH"
    raise HostNotFoundError(
        f"Engines and records need amazons-host, but {cause}. Build it with "
        "./run --version in a checkout, and set AMAZONS_HOST to build/bin/amazons-host there."
    )


def _end(process: subprocess.Popen[bytes], *files: IO[bytes] | None) -> None:
    """The host is first asked to end, so that it removes its temporary files."""
    for ask in (process.terminate, process.kill):
        ask()
        with suppress(subprocess.TimeoutExpired):
            process.wait(SECONDS_TO_END)
    for file in filter(None, files):
        file.close()


class Host:
    """One run of a command. It is ended by `close`, or at the latest when Python exits."""

    def __init__(
        self, arguments: Sequence[str], stdin: IO[bytes] | int | None = subprocess.PIPE
    ) -> None:
        command = [find_host(), *arguments]
        self._errors = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        # In a session of its own, it outlives a Ctrl-C at Python's prompt.
        self._process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,
        )
        assert self._process.stdout
        self._input, self.output = self._process.stdin, self._process.stdout
        self._poll = select.poll()
        self._poll.register(self.output, select.POLLIN)
        self.close = weakref.finalize(
            self, _end, self._process, self._input, self.output, self._errors
        )

    def send(self, text: str) -> None:
        """If the host has ended, the next read says so."""
        assert self._input
        with suppress(BrokenPipeError):
            self._input.write(text.encode())

    def read_through(self, word: str, seconds: float | None) -> str:
        """All up to the end of a line that begins with `word`. Raises EOFError or TimeoutError."""
        deadline = None if seconds is None else time.monotonic() + seconds
        data, mark = bytearray(b"\n"), b"\n" + word.encode()
        while not (data.endswith(b"\n") and data.startswith(mark, data.rfind(b"\n", 0, -1))):
            left = None if deadline is None else 1000 * (deadline - time.monotonic())
            if (left is not None and left < 0) or not self._poll.poll(left):
                raise TimeoutError
            chunk = self.output.read(1 << 16)
            if not chunk:
                raise EOFError
            data += chunk
        return data.decode(errors="replace")

    def interrupt(self) -> None:
        """Unlike `close`, this may be called while another thread reads."""
        _end(self._process)

    def wait(self) -> int:
        """For a host that has closed its output."""
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(SECONDS_TO_END)
        self._process.kill()
        return self._process.wait()

    def describe_end(self) -> str:
        status = self.wait()
        if status >= 0:
            return f"exited with status {status}"
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"

    def errors(self, most_bytes: int | None = None) -> str:
        """The end of its stderr."""
        size = self._errors.seek(0, os.SEEK_END)
        self._errors.seek(max(size - (most_bytes or size), 0))
        return self._errors.read().decode(errors="replace").strip()
