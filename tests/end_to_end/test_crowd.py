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


class Crowd(HostTest):
    def ask(self, path, body=None, **query):
        address = f"{self.address}api/{path}?{urllib.parse.urlencode(query)}"
        return DIRECT.open(address, body, timeout=PATIENCE_S)

    def state(self):
        with self.ask("events") as events:
            return next(json.loads(line[5:]) for line in events if line.startswith(b"data:"))

    def use_a_tab(self, seed):
        chance, answers = random.Random(seed), Counter()
        for _ in range(100):
            state = self.state()
            now = {"revision": state["revision"], "ply": state["position"]["ply"], "tab": seed}
            side = chance.choice(("white", "black"))
            path, body, query = chance.choice(
                [
                    *((path, b"", now) for path in ("hint", "undo", "redo", "analyse", "review")),
                    ("seat", b"", {"side": side, "player": chance.randrange(14)}),
                    ("mode", b"", {"mode": chance.choice(("play", "paused", "step"))}),
                    ("tempo", b"", {"delay": 0, "think": chance.randrange(1, 20)}),
                    ("new", b"6x6", {}),
                    ("save", None, {}),
                    ("earlier", None, {}),
                    ("position", None, now),
                    ("runs", None, {}),
                    ("run/news", None, {"run": "run", "seen": ""}),
                    ("run/games", None, {"run": "run", "skip": 0, "most": 20}),
                    ("run/playing", None, {"run": "run"}),
                ]
            )
            try:
                with self.ask(path, body, **query) as answer:
                    answer.read()
            except urllib.error.HTTPError as refusal:
                answer = refusal
            answers[path, answer.status] += 1
        return answers

    def test_every_request_is_answered_and_both_end_cleanly(self):
        players = ("random", "greedy", "mcts", "otrera,option.Threads=2", "random,in-process=true")
        flags = ("--games", 10_000, "--nodes", 30, "--board", "6x6", "--concurrency", 4)
        run = self.folder / "results/run"
        with open(self.folder / "log", "w") as log:
            host = self.start("tournament", *players, *flags, "--out", run, stdout=log, stderr=log)
        wait_until(lambda: len(journal_lines(run)) > 1, "a game")
        server = self.start("serve", "--port", 0, "--no-open", "--white", "mcts")
        self.address = server.stdout.readline().strip()

        with ThreadPoolExecutor(TABS) as tabs:
            answers = sum(tabs.map(self.use_a_tab, range(TABS)), Counter())
        self.assertLessEqual({status for _, status in answers}, {200, 400, 409})
        self.assertEqual([path for path, _ in answers if not answers[path, 200]], [])
        with self.ask("save") as saved:
            replay(json.load(saved))

        for process in (server, host):
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), 130)
        self.assertEqual(max(Counter(recorded_ids(run)).values()), 1)
