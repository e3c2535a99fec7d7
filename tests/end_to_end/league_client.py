"""Runs a league for a test, and talks to it as its organiser or as a member."""

import json
import signal
import sqlite3
import time
import urllib.parse
from contextlib import closing

from board_client import BoardClient
from hand_ins import C_PLUGIN
from support import HostTest, wait_until

QUICK = 'board = "6x6"\nnodes = 20\n'


def ending_now(seconds_ago=0):
    """The contest file's section with a deadline that has just come."""
    deadline = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - seconds_ago))
    return f"[league]\ndeadline = {deadline}\n"


def c_bot(on_move="", note=""):
    """The template, which also runs that code at each move. A note makes it another version."""
    headers = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "unistd"))
    source = C_PLUGIN.replace("  size_t count = 0;", f"  size_t count = 0;\n  {on_move};", 1)
    return f"/* {note} */\n{headers}{source}".encode()


class Member(BoardClient):
    def upload(self, source, file="bot.c"):
        with self.ask("versions", source, file=file) as answer:
            assert answer.status == 202, answer.read()
            return json.load(answer)["id"]

    def tried(self, version):
        def verdict():
            found = self.json(f"versions/{version}")
            return found["state"] != "waiting" and found

        return wait_until(verdict, f"the trial of version {version}")

    def enter(self, source, file="bot.c"):
        return self.tried(self.upload(source, file))

    def standings(self):
        return {row["name"]: row for row in self.json("standings")["standings"]}

    def games(self, version, **query):
        def first_page():
            return self.json("games", version=version, **query)["games"]

        return wait_until(first_page, f"a game of version {version}")


class LeagueTest(HostTest):
    server = None
    port = 0

    def start_league(self, *flags, contest=None, folder="club"):
        """Returns the organiser. It keeps its port, so that links hold after a restart."""
        if contest is not None:
            flags += ("--contest", self.write("contest.toml", contest))
        self.others = set(self.processes())
        with open(self.folder / "league.log", "a") as log:
            words = ("league", folder, "--port", self.port, "--no-open", *flags)
            self.server = self.start(*words, stderr=log)
        self.addCleanup(self.stop_league)
        address = self.server.stdout.readline()
        self.assertTrue(address, (self.folder / "league.log").read_text())
        self.port = urllib.parse.urlsplit(address).port
        self.organiser = Member(address)
        return self.organiser

    def stop_league(self, how=signal.SIGINT):
        if self.server.poll() is None:
            self.server.send_signal(how)
            self.assertEqual(self.server.wait(), 130 if how == signal.SIGINT else -how)
            wait_until(lambda: self.others.issuperset(self.processes()), "the bots' end")

    def invite(self, *words):
        return [
            Member(member["link"]) for member in self.result("invite", "club", *words)["members"]
        ]

    def rows(self, query, folder="club"):
        with closing(sqlite3.connect(self.folder / folder / "league.db")) as database, database:
            return database.execute(query).fetchall()

    def await_activity(self, words):
        wait_until(lambda: words in self.organiser.json("overview")["activity"], words)

    def assert_status(self, answer, status, words=""):
        with answer:
            text = answer.read().decode()
        self.assertEqual(answer.status, status, text)
        self.assertIn(words, text)
