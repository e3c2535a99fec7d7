"""Every command of the host. The bots are the quickest there are, so the time is the host's."""

import json
import random
import re
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from grading import write_class
from measuring import HERE, HOST, Cost, peak_mib_of, serving

from .inputs import QUICK_BOT, annotated, board_after, game_in_progress, output_of, write_json
from .timing import Timing, require_cases

ADAPTERS = HERE.parents[1] / "adapters"


def timed(what: str, *words: object, job: float = 0) -> Timing:
    """`what` begins with the command."""
    cost = Cost.of(HOST, what.split()[0], *words)
    return Timing(what, cost.seconds, job, cost.peak_mib)


def matches(scale: int, chance: random.Random) -> Iterator[Timing]:
    pair = ("random", "random", "--seed", chance.randrange(10**6), "--games")
    yield timed("match of 1,000 games", *pair, 1000 * scale, "--out", "match")
    yield timed("match of 200 games, --log-all", *pair, 200 * scale, "--log-all")
    yield timed("match of 200 games, --sandbox", *pair, 200 * scale, "--sandbox")
    yield timed("resume to 2,000 games", "match", "--games", 2000 * scale)
    yield timed("report of 2,000 games", "match")
    yield timed("report of 2,000 games, --json", "match", "--json")
    start = game_in_progress(scale, chance).root().fen()
    timing = timed("match of 20 games on 100 squares", *pair, 20, "--board", start, "--json")
    # A move's job is to look over the board.
    games = json.loads(Path("output").read_text())["games"]
    timing.job = scale * sum(len(game["moves"]) for game in games)
    yield timing
    for kind, program, script in (
        ("legacy", sys.executable, "oldbot.py"),
        ("botzone", sys.executable, "zonebot.py"),
        ("sau", sys.executable, "saubot.py"),
        ("codingame", "node", "cgbot.js"),
    ):
        bot = f"{kind}:{program} {ADAPTERS / kind / 'example' / script}"
        yield timed(f"match of 2 games, {kind}:", bot, "random", "--games", 2 * scale)


def tournaments(scale: int, chance: random.Random) -> Iterator[Timing]:
    def players(count: int) -> list[str]:
        return [f"{QUICK_BOT},name=p{chance.getrandbits(40)}" for _ in range(count)]

    count = round(20 * scale**0.5)
    yield timed("tournament of 20, all against all", *players(count), job=count * (count - 1))
    for name, *flags in (("swiss", "--rounds", 7), ("knockout",), ("gauntlet",)):
        words = (*players(200 * scale), "--format", name, *flags, "--out", name)
        yield timed(f"tournament of 200, {name}", *words)
        yield timed(f"report of 200, {name}", name)
    output_of("tournament", *players(199 * scale), "--format", "gauntlet", "--out", "growing")
    yield timed("resume of 200, --add", "growing", "--add", *players(1))


def classes(scale: int, _: random.Random) -> Iterator[Timing]:
    students = 15 * scale
    write_class(students)
    yield timed("grade of 15 hand-ins", "class.zip", "--out", "class")
    yield timed("check of 15 hand-ins, already built", "class.zip")
    write_class(students + 1)
    yield timed("resume of 15 hand-ins, --refresh", "class", "--refresh")
    rows = "".join(f"Student {i},{1000 + i},,,A,\n" for i in range(students))
    heading = "Student,ID,SIS User ID,SIS Login ID,Section,Amazons (1)\nPoints Possible,,,,,100\n"
    Path("export.csv").write_text(heading + rows)
    yield timed("report of 15 hand-ins, --gradebook", "class", "--gradebook", "export.csv")
    yield timed("report of 15 hand-ins, --anonymous", "class", "--anonymous")


def authors(scale: int, chance: random.Random) -> Iterator[Timing]:
    Path("many").mkdir()
    for number in range(20 * scale):
        shutil.copy(HOST.parents[1] / "lib/amazons/plugins/random.so", f"many/bot{number}.so")
    yield timed("list of 20 plugins", "--plugins", "many")
    yield timed("new", "mine", "--lang", "c", job=1)
    for number in range(200 * scale):
        Path(f"mine/{number}.bin").write_bytes(chance.randbytes(50_000))
    yield timed("check of a bot with 200 files, 10 MB", "./mine", "--nodes", 1)
    yield timed("match of that bot, unchanged", "./mine", "random", "--games", 2)
    for language, source, line in (
        ("cpp", "bot.cpp", "int unused{0}() {{ return {1}; }}\n"),
        ("python", "bot.py", "def unused{0}():\n    return {1}\n"),
    ):
        output_of("new", language, "--lang", language)
        with open(f"{language}/{source}", "a") as file:
            file.writelines(line.format(i, chance.randrange(1000)) for i in range(100 * scale))
        yield timed(f"export of 100 functions in {language}", f"./{language}", "--to", "botzone")
    seed = ("--seed", chance.randrange(10**6))
    yield timed("rate by 20 games", "greedy", "--board", "6x6", "--games", 20 * scale, *seed)
    yield timed(
        "tune by 40 games",
        "otrera",
        "--param",
        "Level",
        "--nodes",
        20,
        "--board",
        "6x6",
        "--games",
        40 * scale,
        *seed,
    )


def records(scale: int, chance: random.Random) -> Iterator[Timing]:
    source = "match/games.jsonl"
    for target in ("pgn", "sgf", "json", "pgn"):
        kind = source.rpartition(".")[2]
        yield timed(f"convert of 2,000 games, {kind} to {target}", source, "--to", target)
        Path("output").rename(source := f"games.{target}")
    game = write_json("game.json", annotated(game_in_progress(scale, chance), chance))
    yield timed("convert of an annotated game", game, "--to", "pgn")
    words = (game, "--engine", "greedy", "--nodes", 1, "--to", "pgn")
    yield timed("analyse of 40 moves on 100 squares", *words, job=scale * scale)
    output_of("match", "greedy", "random", "--games", 4 * scale, "--nodes", 1, "--out", "weak")
    yield timed(
        "analyse of 4 games", "weak", "--player", "greedy", "--games", 4 * scale, "--nodes", 200
    )


def searches(scale: int, chance: random.Random) -> Iterator[Timing]:
    endings = [board_after("6x6", 12, chance).fen() for _ in range(5)]
    yield timed("bench at 10,000 nodes", "--nodes", 10_000 * scale)
    timing = timed(
        "perft 3", 3, "--board", board_after("8x8", 24 if scale == 1 else 12, chance).fen()
    )
    timing.job = int(Path("output").read_text().split()[-1])
    yield timing
    # Endings differ so much that the larger job is the same ones, ten times.
    solving, checking = Timing("solve of 5 endings, --proof", 0), Timing("verify of those", 0)
    for ending in scale * endings:
        solving.seconds += timed("solve", "--board", ending, "--proof", "proof").seconds
        checking.seconds += timed("verify", "proof").seconds
    yield from (solving, checking)
    moves = list(map(str, board_after("10x10", 40, chance).move_stack))
    turns = (
        f"position startpos moves {' '.join(moves[: i % 40])}\ngo nodes 1\n"
        for i in range(2000 * scale)
    )
    Path("turns").write_text("uci\n" + "".join(turns))
    cost = Cost.of("sh", "-c", 'exec "$0" engine random <turns', HOST)
    yield Timing("engine for 2,000 moves", cost.seconds, peak_mib=cost.peak_mib)


def servers(scale: int, _: random.Random) -> Iterator[Timing]:
    def until_listening(what: str, *words: object) -> Timing:
        start = time.perf_counter()
        with serving(HOST, re.split("[ ,]", what)[0], *words) as (_, pid):
            return Timing(what, time.perf_counter() - start, peak_mib=peak_mib_of(pid))

    yield until_listening("serve of 2,000 games, until it listens", "match")
    yield until_listening("league, new, until it listens", "club")
    yield timed("invite of 150", "club", *(f"Member {i}" for i in range(150 * scale)))


def timings(scale: int, chance: random.Random) -> Iterator[Timing]:
    parts = (matches, tournaments, classes, authors, records, searches, servers)
    # Each part has its own chance, so that both sizes begin with the same draws.
    chances = [random.Random(chance.random()) for _ in parts]
    found = [
        timing for part, own in zip(parts, chances, strict=True) for timing in part(scale, own)
    ]
    listed = output_of("--help").decode().split("Commands:")[1].split("\n\n")[0]
    require_cases(
        re.findall(r"^  (\w+)", listed, re.M), (re.split("[ ,]", t.what)[0] for t in found)
    )
    yield from found
