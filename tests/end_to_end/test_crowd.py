"""Many tabs at once, on a server whose bots are playing and which follows a tournament."""

import json
import random
import signal
import urllib.error
import urllib.parse
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from support import DIRECT, PATIENCE_S, HostTest, journal_lines, recorded_ids, replay, wait_until

TABS = 8
SIDES = ("white", "black")
PERSON = 0  # The first of the page's players.


def requests(state, tab=0, side="white", player=PERSON, mode="play", think=1):
    now = {"revision": state["revision"], "ply": state["position"]["ply"], "tab": tab}
    return {
        **dict.fromkeys(("hint", "undo", "redo", "analyse", "review"), (b"", now)),
        "seat": (b"", {"side": side, "player": player}),
        "mode": (b"", {"mode": mode}),
        "tempo": (b"", {"delay": 0, "think": think}),
        "new": (b"6x6", {}),
        "save": (None, {}),
        "earlier": (None, {}),
        "position": (None, now),
        "runs": (None, {}),
        "run/news": (None, {"run": "run", "seen": ""}),
        "run/games": (None, {"run": "run", "skip": 0, "most": 20}),
        "run/playing": (None, {"run": "run"}),
    }


class Crowd(HostTest):
    def ask(self, path, body=None, **query):
        address = f"{self.address}api/{path}?{urllib.parse.urlencode(query)}"
        try:
            return DIRECT.open(address, body, timeout=PATIENCE_S)
        except urllib.error.HTTPError as refusal:
            return refusal

    def state_unless_full(self):
        with self.ask("events") as events:
            if events.status == 429:  # A closed stream keeps its place until the next heartbeat.
                return None
            return next(json.loads(line[5:]) for line in events if line.startswith(b"data:"))

    def state(self):
        return wait_until(self.state_unless_full, "room for a tab")

    def status_of(self, path, **choices):
        body, query = requests(self.state(), **choices)[path]
        with self.ask(path, body, **query) as answer:
            text = answer.read()
        if path == "run/news":
            self.assertNotIn("problem", json.loads(text))
        return answer.status

    def use_a_tab(self, seed):
        chance = random.Random(seed)
        return {
            self.status_of(
                path,
                tab=seed,
                side=chance.choice(SIDES),
                player=chance.randrange(14),
                mode=chance.choice(("play", "paused", "step")),
                think=chance.randrange(1, 20),
            )
            for path in chance.choices(list(requests(self.state())), k=100)
        }

    def assert_grants_a_lone_tab_everything(self):
        """In a crowd, it is luck whether a request still fits the game when it arrives."""
        for side in SIDES:
            self.assertEqual(self.status_of("seat", side=side), 200)
        with self.ask("load", b"1. d1-d7/g7 j7-i7/h7", name="game.pgn", game=1) as loaded:
            self.assertEqual(loaded.status, 200)
        for path in requests(self.state()):
            self.assertEqual(self.status_of(path), 200, path)

    def test_every_request_is_answered_and_no_game_is_doubled(self):
        players = ("otrera,option.Threads=2", "random,in-process=true", "random", "greedy", "mcts")
        flags = ("--games", 10_000, "--nodes", 30, "--board", "6x6", "--concurrency", 4)
        run = self.folder / "results/run"
        with open(self.folder / "log", "w") as log:
            host = self.start("tournament", *players, *flags, "--out", run, stdout=log, stderr=log)
        wait_until(lambda: len(journal_lines(run)) > 1, "a game")
        server = self.start("serve", "--port", 0, "--no-open", "--white", "mcts")
        self.address = server.stdout.readline().strip()

        with ThreadPoolExecutor(TABS) as tabs:
            statuses = set().union(*tabs.map(self.use_a_tab, range(TABS)))
        self.assertLessEqual(statuses, {200, 409})
        with self.ask("save") as saved:
            replay(json.load(saved))
        self.assert_grants_a_lone_tab_everything()

        for process in (server, host):
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), 130)
        self.assertIn("Interrupted, with", (self.folder / "log").read_text())
        self.assertEqual(max(Counter(recorded_ids(run)).values()), 1)
