"""Times requests to a server, and keeps the quickest of each kind."""

import asyncio
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tab import Json, Tab

from .timing import Timing, require_cases


class RouteClock:
    def __init__(self, runner: asyncio.Runner) -> None:
        self.run = runner.run
        self.timings: dict[str, Timing] = {}

    def note(self, what: str, seconds: float, job: float = 0) -> None:
        timing = self.timings.setdefault(what, Timing(what, seconds, job))
        timing.seconds = min(timing.seconds, seconds)

    def fetch(
        self, tab: Tab, what: str, /, body: bytes = b"", status: int = 200, **query: object
    ) -> bytes:
        """`what` is the method and the route, and may go on to say more."""
        method, route, *_ = what.split()
        route = route.replace("*", str(query.pop("rest", "")))
        start = time.perf_counter()
        answer = self.run(tab.fetch(route, body if method == "POST" else None, status, **query))
        self.note(what, time.perf_counter() - start)
        return answer

    def ask(
        self, tab: Tab, what: str, /, body: bytes = b"", status: int = 200, **query: object
    ) -> Json:
        return json.loads(self.fetch(tab, what, body, status, **query))

    def poll(self, what: str, is_ready: Callable[[], object], job: float = 0) -> None:
        """Times what a page waits for over several requests."""
        start = time.perf_counter()
        while not is_ready():
            time.sleep(0.002)
        self.note(what, time.perf_counter() - start, job)

    def follow(self, tab: Tab) -> None:
        start = time.perf_counter()
        self.run(self.run(tab.follow()).readuntil(b"\n\n"))
        self.note("GET events", time.perf_counter() - start)
        assert tab.connection is not None
        tab.connection[1].close()

    def require_every_route(self, owner: Tab) -> None:
        routes = self.ask(owner, "GET routes")
        for route in routes:
            if "/api/" not in route:
                start = time.perf_counter()
                self.run(owner.fetch(route.split()[1]))
                self.note("GET / and the other files", time.perf_counter() - start)
        timed = (" /api/".join(what.split()[:2]) for what in self.timings)
        require_cases((route for route in routes if "/api/" in route), timed)


@contextmanager
def route_clock() -> Iterator[RouteClock]:
    with asyncio.Runner() as runner:
        yield RouteClock(runner)
