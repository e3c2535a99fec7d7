"""Many tabs at once, on a server whose bots are playing and which follows a tournament."""

import json
import random
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from board_client import BoardClient, main_line
from support import HostTest, journal_lines, recorded_ids, replay, wait_until

TABS = 8
SIDES = ("white", "black")
PERSON = 0  # The first of the page's players.


def requests(state, tab=0, side="white", player=PERSON, mode="play", think=1):
    now = {"revision": state["revision"], "tab": tab}
    moves = " ".join(main_line(state)).encode()
    on_position = ("hint", "undo", "redo", "analyse", "review", "line", "comment", "position")
    return {
        **dict.fromkeys(on_position, (moves, now)),
        "seat": (b"", {"side": side, "player": player}),
        "mode": (b"", {"mode": mode}),
        "tempo": (b"", {"delay": 0, "think": think}),
        "new": (b"6x6", {}),
        "save": (None, {}),
        "library": (None, {}),
        "runs": (None, {}),
        "run/news": (None, {"run": "run", "seen": ""}),
        "run/games": (None, {"run": "run", "skip": 0, "most": 20}),
        "run/playing": (None, {"run": "run"}),
    }


class Crowd(HostTest):
    def status_of(self, path, **choices):
        tab = BoardClient(self.address)
        with tab.ask("open", b"") as opened:
            if opened.status != 200:  # Another tab has left that game in this instant.
                return opened.status
            state = json.load(opened)
        body, query = requests(state, **choices)[path]
        with tab.ask(path, body, game=state["id"], **query) as answer:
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
            for path in chance.choices(self.paths, k=100)
        }

    def assert_grants_a_lone_tab_everything(self):
        """In a crowd, it is luck whether a request still fits the game when it arrives."""
        for side in SIDES:
            self.assertEqual(self.status_of("seat", side=side), 200)
        self.board.open()
        self.board.json("load", b"1. d1-d7/g7 j7-i7/h7", name="game.pgn", number=1)
        for path in self.paths:
            self.assertEqual(self.status_of(path), 200, path)

    def test_every_request_is_answered_and_no_game_is_doubled(self):
        players = ("otrera,option.Threads=2", "random,in-process=true", "random", "greedy", "mcts")
        flags = ("--games", 10_000, "--nodes", 30, "--board", "6x6", "--concurrency", 4)
        run = self.folder / "results/run"
        with open(self.folder / "log", "w") as log:
            host = self.start("tournament", *players, *flags, "--out", run, stdout=log, stderr=log)
        wait_until(lambda: len(journal_lines(run)) > 1, "a game")
        server = self.start("serve", "--port", 0, "--no-open", "--white", "mcts")
        self.address = server.stdout.readline()
        self.board = BoardClient(self.address)
        self.paths = list(requests(self.board.open()))

        with ThreadPoolExecutor(TABS) as tabs:
            statuses = set().union(*tabs.map(self.use_a_tab, range(TABS)))
        self.assertLessEqual(statuses, {200, 409})
        for game in self.board.json("library")["games"]:
            replay(self.board.json("download", id=game["id"]))
        self.assert_grants_a_lone_tab_everything()

        for process in (server, host):
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), 130)
        self.assertIn("Interrupted, with", (self.folder / "log").read_text())
        self.assertEqual(max(Counter(recorded_ids(run)).values()), 1)
