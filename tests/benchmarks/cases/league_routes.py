"""Every route of a league of 6 members, and the commands that read it."""

import random
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import amazons
from grading import TEMPLATES
from measuring import HOST, serving
from tab import Tab

from .board_routes import offers, squares_of, watch
from .commands import timed
from .route_clock import RouteClock, route_clock
from .timing import Timing

SOURCE = (TEMPLATES / "c/bot.c").read_bytes()


def has_come_to(clock: RouteClock, organiser: Tab, activity: str) -> bool:
    time.sleep(0.2)
    overview = clock.run(organiser.ask("overview"))
    return overview["games"] > 0 and not overview["queue"] and activity in overview["activity"]


def look(clock: RouteClock, organiser: Tab, member: Tab, version: int) -> None:
    clock.ask(organiser, "GET overview")
    for route in ("league", "standings", "member", "tables"):
        clock.ask(member, f"GET {route}")
    bot = clock.ask(member, "GET member")["versions"][0]["bot"]
    clock.ask(member, "GET history", bot=bot)
    clock.ask(member, "GET versions/*", rest=version)
    clock.ask(member, "GET details", version=version)
    clock.ask(
        member, "GET game", id=clock.ask(member, "GET games", version=version)["games"][0]["id"]
    )
    clock.fetch(member, "GET source", version=version)
    clock.fetch(member, "GET template", lang="rust")


def in_person(clock: RouteClock, members: list[Tab], chance: random.Random) -> None:
    game = clock.ask(members[0], "POST tables", side="white", opponent="Member 1")["id"]
    board, tabs = amazons.Board("6x6"), [Tab(member.address, game) for member in members[:2]]
    clock.follow(Tab(members[1].address, game))
    clock.ask(tabs[0], "POST position")
    clock.ask(tabs[0], "POST arrows", **squares_of(chance.choice(board.legal_moves)))
    offers(clock, tabs, board, chance)
    clock.fetch(tabs[0], "GET save")


def change(clock: RouteClock, organiser: Tab, member: Tab, version: int) -> None:
    """Each of these wakes the ladder, so they come last."""
    rival = clock.ask(organiser, "GET overview")["members"][-1]
    clock.ask(organiser, "POST end-other-keys")
    clock.ask(organiser, "POST renew", member=rival["id"])
    clock.ask(member, "POST challenge", bot=rival["bot"])
    clock.ask(member, "POST weak-spots", version=version)
    clock.ask(organiser, "POST withdraw", version=rival["version"])
    clock.ask(organiser, "POST remove", member=rival["id"])
    later = clock.ask(member, "POST versions", SOURCE + b"\n", 202, file="bot.c")["id"]
    while clock.ask(member, "GET versions/*", rest=later)["state"] == "waiting":
        time.sleep(0.1)
    clock.ask(member, "POST go-back", version=version)


def ladder(clock: RouteClock, address: str, scale: int, chance: random.Random) -> Iterator[Timing]:
    organiser = Tab(address)
    names = "\n".join(f"Member {i}" for i in range(6 * scale)).encode()
    invited = clock.ask(organiser, "POST members", names)["members"]
    members = [Tab(f"{address}&key={member['key']}") for member in invited]
    versions = [
        clock.ask(Tab(member.address), "POST versions", SOURCE, 202, file="bot.c")["id"]
        for member in members
    ]
    clock.poll("league until the ladder rests", lambda: has_come_to(clock, organiser, "Resting"))
    for _ in range(5):
        look(clock, organiser, members[0], versions[0])
        in_person(clock, members, chance)
    yield timed("report of a league", "club")
    yield timed("league --backup", "club", "--backup", "copy")
    change(clock, Tab(address), Tab(members[0].address), versions[0])


def timings(scale: int, chance: random.Random) -> Iterator[Timing]:
    terms = 'board = "6x6"\nnodes = 1\nformat = "swiss"\nrounds = 5\n'
    words = (HOST, "league", "club", "--contest", "contest.toml")
    with route_clock() as clock:
        Path("contest.toml").write_text(terms)
        with serving(*words) as (address, _):
            yield from ladder(clock, address, scale, chance)
        Path("contest.toml").write_text(f"{terms}[league]\ndeadline = {datetime.now(UTC):%FT%TZ}")
        with serving(*words) as (address, _):
            organiser = Tab(address)
            clock.poll(
                "league until the final is over", lambda: has_come_to(clock, organiser, "over")
            )
            watch(clock, organiser, "final")
            clock.require_every_route(organiser)
        yield from clock.timings.values()
