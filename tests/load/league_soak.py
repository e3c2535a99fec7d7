#!/usr/bin/env python3
"""30 members upload good, broken and unruly bots to a league that is killed again and again."""

import json
import random
import signal
import sys
import threading
import time
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPException
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "end_to_end"))
from league_client import LeagueTest, c_bot
from support import replay, wait_until

MEMBERS, UPLOADS, KILLS = 30, 3, 20
# Each works in its trial, and later does one of these once in about 40 moves.
NOW_AND_THEN = "static int n; if (++n > 4 && (request->seed + n) % 40 == 0)"
MISDEEDS = (
    "abort()",
    "for (;;) pause()",
    "for (;;) {}",
    'for (;;) fputs("flood flood flood", stderr)',
    "for (;;) { volatile char* page = malloc(4096); *page = 1; }",
    "for (;;) if (fork() == 0) pause()",
    'for (FILE* file = fopen("junk", "w");;) fprintf(file, "%99999d", 1)',
    'return "it gives up"',
)


def source_for(kind, chance):
    note = f"{kind} {chance.random()}"
    if kind == "broken":
        return chance.choice((f"/* {note} */ int main( {{".encode(), c_bot("abort()", note)))
    misdeed = f"{NOW_AND_THEN} {{ {chance.choice(MISDEEDS)}; }}"
    return c_bot(misdeed if kind == "unruly" else "", note)


class Soak(LeagueTest):
    def take_part(self, over, number, member):
        """Returns each acknowledged version's kind and source."""
        chance, sent = random.Random(number), {}
        while len(sent) < UPLOADS and not over.wait(40 * chance.random()):
            kind = chance.choice(("good", "good", "broken", "unruly"))
            source = source_for(kind, chance)
            try:
                sent[member.upload(source)] = (kind, source, member)
            except (OSError, HTTPException):
                continue  # The league is down, or was killed before it answered.
        return sent

    def test_nothing_is_lost_or_doubled_and_no_sound_bot_forfeits(self):
        self.start_league(contest='board = "8x8"\nmovetime = 20\nmemory = 200\ndisk = 50\n')
        members = self.invite(*(f"member {number}" for number in range(MEMBERS)))
        chance, seen = random.Random(31), set()
        over = threading.Event()
        with ThreadPoolExecutor(MEMBERS) as pool, ExitStack() as ending:
            ending.callback(over.set)  # After a failure, the members would try for ever.
            parts = [pool.submit(self.take_part, over, *each) for each in enumerate(members)]
            for _ in range(KILLS):
                time.sleep(12 * chance.random())
                seen |= set(self.rows("SELECT * FROM games"))
                self.stop_league(signal.SIGKILL)
                self.start_league()
            sent = {version: facts for part in parts for version, facts in part.result().items()}
        self.assertEqual(len(sent), MEMBERS * UPLOADS)
        for version, (kind, source, member) in sent.items():
            self.assertEqual(member.tried(version)["state"] == "broken", kind == "broken", version)
            with member.ask("source", version=version) as answer:
                self.assertEqual(answer.read(), source)
        playing = "SELECT count(*) FROM versions WHERE state = 'playing'"

        def rated():
            return sum(row["version"] is not None for row in self.organiser.standings().values())

        wait_until(lambda: [(rated(),)] == self.rows(playing), "everybody's first games")
        self.assertEqual(self.organiser.json("overview")["faults"], [])
        self.stop_league()

        self.assertLessEqual(seen, set(self.rows("SELECT * FROM games")))
        done = self.rows("SELECT id FROM batches WHERE is_done")
        recorded = Counter()
        for (batch,) in done:
            journal = self.folder / f"club/batches/{batch // 1000}/{batch}/games.jsonl"
            header, *games = map(json.loads, journal.read_text().splitlines())
            self.assertEqual(len(games), 2 * len(header["run"]["listed"]))
            for game in games:
                replay(game)
                recorded[batch, game["id"]] += 1
        listed = "SELECT batch, number FROM games JOIN batches b ON b.id = batch WHERE is_done"
        self.assertEqual(recorded, Counter(self.rows(listed)))
        counted = self.rows("SELECT sum(white_wins + black_wins) FROM meetings")
        self.assertEqual(counted, self.rows("SELECT count(*) FROM games"))

        forfeits = self.rows(
            "SELECT v.id FROM games LEFT JOIN versions v "
            "ON bot = iif(winner = 'white', black, white) WHERE reason != 'no-moves'"
        )
        self.assertTrue(forfeits)
        for (version,) in forfeits:
            self.assertIn(
                b"/* unruly", (self.folder / f"club/uploads/{version}/bot.c").read_bytes()
            )
        print(f"{counted[0][0]} games, {len(forfeits)} forfeits, all by unruly bots")


if __name__ == "__main__":
    unittest.main()
