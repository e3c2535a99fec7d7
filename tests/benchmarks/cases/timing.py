"""What a case measures, and the check that no name is left without a case."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass
class Timing:
    what: str
    seconds: float
    job: float = 0  # Its size in any unit, where the large one is not ten times the usual one.
    peak_mib: float = 0


def require_cases(names: Iterable[str], timed: Iterable[str]) -> None:
    if missing := sorted(set(names) - set(timed)):
        sys.exit(f"error: no case times {', '.join(missing)}. Add one.")
