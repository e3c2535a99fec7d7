"""A league, as its members and its organiser use it."""

import io
import itertools
import json
import re
import signal
import subprocess
import zipfile
from collections import Counter

from board_client import main_line
from hand_ins import zipped
from league_client import QUICK, LeagueTest, Member, c_bot, ending_now
from support import ROOT, csv_rows, replay, wait_until

MARKS = 'games = 4\n[[marks]]\nopponent = "random"\nwins = 0\npoints = 40\n'
CANVAS = (
    "Student,ID,SIS Login ID,Section,Bot (7)\n    Points Possible,,,,40\n"
    '"King, Ada",11,ak,A,\n"Lee, Bo",12,bl,A,\n"Lee, Bo",13,bl2,A,\n"Ng, Cy",14,cn,A,\n'
)

OWNER = {"organiser"}
AUTHOR = {"organiser", "author"}
MEMBERS = {"organiser", "author", "other"}
# Who gets past the guards of each route, when it names the author's version, game or table.
WHO_MAY = {
    **dict.fromkeys(("GET league", "GET standings", "GET history", "GET template"), MEMBERS),
    **dict.fromkeys(("GET member", "GET tables"), MEMBERS),  # Each member gets their own.
    **dict.fromkeys(("GET versions/*", "GET details", "GET source", "POST weak-spots"), AUTHOR),
    **dict.fromkeys(("GET games", "GET game", "GET events", "GET save"), AUTHOR),
    **dict.fromkeys(("POST position", "POST arrows"), AUTHOR),
    **dict.fromkeys(("POST move", "POST resign", "POST go-back"), ("author",)),
    **dict.fromkeys(("POST offer", "POST answer"), AUTHOR),
    **dict.fromkeys(("POST versions", "POST challenge", "POST tables"), ("author", "other")),
    **dict.fromkeys(("GET overview", "GET routes", "GET runs", "POST members"), OWNER),
    **dict.fromkeys(("GET run/news", "GET run/games", "GET run/game", "GET run/playing"), OWNER),
    **dict.fromkeys(("POST renew", "POST remove", "POST withdraw", "POST end-other-keys"), OWNER),
}


class League(LeagueTest):
    def test_a_member_uploads_and_the_last_working_version_plays_on(self):
        self.start_league("--concurrency", 1, contest=QUICK + "[league]\nuploads = 6\n")
        ada, bo = self.invite("Ada", "Bo")
        with ada.ask("template", lang="c") as answer:
            template = answer.read()
        self.assertIn("mybot/bot.c", zipfile.ZipFile(io.BytesIO(template)).namelist())
        self.write("bot.zip", template)
        curl = re.search("curl .*", (ROOT / "docs/league.md").read_text())[0]
        self.environment |= {"KEY": ada.key, "LEAGUE": ada.base.rstrip("/")}
        first = json.loads(self.run_program("sh", "-c", curl).stdout)["id"]
        self.assertEqual(ada.tried(first), {"id": first, "state": "playing", "problem": None})
        wait_until(lambda: ada.standings().get("Ada"), "a rating")

        for source, words in ((b"int main( {", "error: expected"), (c_bot("abort()"), "SIGABRT")):
            broken = ada.enter(source)
            self.assertEqual(broken["state"], "broken")
            self.assertIn(words, broken["problem"])
            self.assertNotIn(str(self.folder), broken["problem"])
        self.assertEqual(ada.standings()["Ada"]["version"], first)

        second = ada.enter(c_bot(note="2"))["id"]
        self.assertEqual(ada.tried(first)["state"], "retired")
        self.assertEqual(ada.json("member")["comparison"]["with"], first)
        again = ada.enter(template, "other-name.zip")["id"]
        ratings = {v["id"]: (v["bot"], v["rating"]) for v in ada.json("member")["versions"]}
        self.assertEqual(ratings[again], ratings[first])
        ada.json("go-back", b"", version=second)
        self.assert_status(ada.ask("go-back", b"", version=broken["id"]), 409, "never worked")
        self.organiser.json("withdraw", b"", version=second)
        self.assert_status(ada.ask("go-back", b"", version=second), 409, "withdrawn")
        self.assertEqual(ada.tried(again)["state"], "playing")

        for status, body, file in ((400, b"", "a.c"), (400, b"x", "../a.c"), (400, b"x", ".git")):
            self.assert_status(ada.ask("versions", body, file=file), status)
        self.assert_status(ada.ask("versions", bytes(2**24 + 1), file="a.c"), 413, "16 MiB")
        self.assertEqual(ada.enter(b"PK no archive", "a.zip")["state"], "broken")
        self.assert_status(ada.ask("versions", b"x", file="a.c"), 429, "6 uploads")
        self.assertEqual(bo.enter(zipped({"bot/bot.c": c_bot()}), "b.zip")["state"], "playing")

    def test_nobody_sees_what_is_anothers(self):
        terms = f'{QUICK}sandbox = false\nno-sandbox = true\nsandbox-read = "."\n'
        organiser = self.start_league(contest=terms + "[league]\npseudonyms = true\n")
        author, other, removed = self.invite("Ada Secret", "Bo", "Cy")
        organiser.json("remove", b"", member=3)
        # It tells what it can read of the league, and at last forfeits with a secret in its words.
        files = ("club/league.db", "contest.toml")
        looks = ", ".join(f'!!fopen("{self.folder / file}", "r")' for file in files)
        spy = (
            f'fprintf(stderr, "secret sees %d%d\\n", {looks}); static int n; if (++n == 5) abort()'
        )
        version = author.enter(c_bot(spy))["id"]
        game = author.games(version)[-1]["id"]
        self.assertIn("secret sees 01", json.dumps(author.json("game", id=game)["logs"]))
        bot = author.json("member")["versions"][0]["bot"]
        table = author.json("tables", b"", side="white", bot=bot)["id"]

        callers = {"organiser": organiser, "author": author, "other": other, "removed": removed}
        callers["nobody"] = Member(f"{author.base}?key={'7' * 32}")
        query = {"version": version, "id": game, "game": table, "bot": bot, "member": 1}
        query |= {"lang": "c", "side": "white", "revision": 1, "file": "a.c", "accept": 1}
        query |= {"from": "a1", "to": "a1", "arrow": "a1", "proposal": "rematch"}
        routes = [
            route.replace("/api/", "") for route in organiser.json("routes") if "api" in route
        ]
        self.assertCountEqual(routes, WHO_MAY)
        for route in routes:
            method, path = route.replace("*", str(version)).split()
            for name, caller in callers.items():
                if name == "organiser" and path in ("renew", "remove", "withdraw"):
                    continue  # Other tests let the organiser do these.
                with caller.ask(path, b"" if method == "POST" else None, **query) as answer:
                    got_past = answer.status not in (401, 403, 404)
                    self.assertEqual(got_past, name in WHO_MAY[route], f"{route}, {name}")
                    if name not in AUTHOR:
                        self.assertNotIn(b"secret", answer.read().lower(), route)

        own = other.enter(c_bot())["id"]
        other.json("challenge", b"", bot=bot)

        def challenges():
            games = [game for game in other.games(own) if game["kind"] == "challenge"]
            return len(games) == 2 and games

        seen = [other.json("game", id=game["id"]) for game in wait_until(challenges, "two games")]
        self.assertIn("crash", [one["game"]["reason"] for one in seen])
        self.assertNotIn("secret", json.dumps([seen, other.standings()]).lower())
        self.assertIn("Ada Secret", wait_until(lambda: organiser.standings(), "the standings"))
        self.stop_league()
        rated = "SELECT count(*) FROM games JOIN batches b ON b.id = batch WHERE kind = 'ladder'"
        self.assertEqual(
            self.rows("SELECT sum(white_wins + black_wins) FROM meetings"), self.rows(rated)
        )
        for file in (self.folder / "club").glob("league.db*"):
            self.assertFalse(
                [name for name, one in callers.items() if one.key.encode() in file.read_bytes()]
            )

    def test_members_play_in_person_and_a_renewed_link_keeps_its_seat(self):
        organiser = self.start_league("--concurrency", 1, contest=QUICK)
        ada, bo = self.invite("Ada", "Bo")
        version = bo.enter(c_bot())["id"]
        bot = bo.json("member")["versions"][0]["bot"]
        first = {"from": "b1", "to": "b4", "arrow": "d4"}
        left, ada.game = (ada.json("tables", b"", side="white", bot=bot)["id"] for _ in range(2))
        self.assertEqual(ada.json("save", game=left)["reason"], "resign")
        self.assertEqual(main_line(ada.json("move", b"", **first)), ["b1-b4/d4"])
        wait_until(lambda: len(ada.json("save")["moves"]) == 2, "the bot's answer")
        self.assertEqual(ada.json("save")["black"], f"Bo, version {version}")

        ada.game = ada.json("tables", b"", side="black", opponent="Bo")["id"]
        self.assertTrue(bo.json("tables")["games"][0]["isMyTurn"])
        with bo.ask("events", game=ada.game) as events:
            renewed = Member(organiser.json("renew", b"", member=2)["members"][0]["link"])
            events.read()
        self.assert_status(bo.ask("standings"), 401)
        renewed.json("move", b"", game=ada.game, **first)

        renewed.games(version)
        wait_until(lambda: len(renewed.games(version)) > 1, "two games")
        renewed.json("weak-spots", b"", version=version)
        spots = wait_until(
            lambda: renewed.json("details", version=version)["weakSpots"], "a review"
        )
        self.assertGreater(spots["games"], 1)

    def test_a_lost_game_in_person_keeps_nobody_from_the_others(self):
        organiser = self.start_league("--concurrency", 1, contest=QUICK)
        ada, bo = self.invite("Ada", "Bo")
        bo.enter(c_bot())
        bot = bo.json("member")["versions"][0]["bot"]
        for damage in (lambda file: file.unlink(), lambda file: file.write_text("{")):
            lost = ada.json("tables", b"", side="white", bot=bot)["id"]
            [file] = self.folder.glob(f"club/**/{lost}.json")
            damage(file)
            bo.json("tables", b"", side="white", bot=bot)
            self.assertEqual(ada.json("tables")["games"], [])
            self.assertIn(lost, str(organiser.json("overview")["faults"]))

    def test_it_survives_a_kill_rests_when_settled_and_is_backed_up_as_it_runs(self):
        self.start_league(contest='board = "8x8"\nnodes = 20\n[league]\npublic = true\n')
        [ada] = self.invite("Ada")
        version = ada.upload(c_bot())
        self.stop_league(signal.SIGKILL)
        self.start_league()
        known = {game["id"]: game for game in ada.games(version)}
        self.host("league", "club", "--backup", "copies/1")
        self.assert_refused(("league", "club", "--port", 0), "is running already")
        self.stop_league(signal.SIGKILL)
        self.start_league()
        self.await_activity("Resting")

        journals = (self.folder / "club/batches").glob("*/*/games.jsonl")
        played = sum(len(journal.read_text().splitlines()) - 1 for journal in journals)
        standings = json.loads(self.run_program("curl", "-s", f"{ada.base}api/standings").stdout)[
            "standings"
        ]
        [row] = [row for row in standings if row["version"] == version]
        self.assertEqual(row["games"], played)
        self.assertLessEqual(row["error"], 90)
        self.assertEqual(standings, sorted(standings, key=lambda row: -row["rating"]))
        self.assertEqual(ada.standings()["Otrera level 5"]["rating"], 1135)
        self.assertEqual(self.result("report", "club")["standings"], standings)
        self.assertEqual(ada.games(version, before=max(known) + 1), list(known.values()))
        self.assertEqual(self.organiser.json("overview")["faults"], [])
        self.stop_league()

        self.write("other.toml", 'board = "8x8"\nnodes = 21\n')
        self.assert_refused(("league", "club", "--contest", "other.toml", "--port", 0), "limits")
        self.run_program("rm", "-r", "club", self.home / ".cache")
        self.start_league(folder="copies/1")
        replay(ada.json("game", id=max(known))["game"])
        ada.json("challenge", b"", bot=ada.standings()["Otrera level 1"]["bot"])
        self.assertEqual(ada.games(version, kind="challenge")[0]["reason"], "no-moves")

    def test_at_the_deadline_the_final_is_played_and_the_marks_reach_the_gradebook(self):
        self.start_league("--concurrency", 1, contest=QUICK)
        ada, bo, other_bo, _ = self.invite("--roster", self.write("canvas.csv", CANVAS))
        [named] = self.invite("Di Fox")
        self.assertEqual(self.invite("--roster", "canvas.csv"), [])
        versions = [member.enter(c_bot())["id"] for member in (ada, bo, named)]
        other_bo.enter(b"broken")
        late = ada.upload(c_bot(note="in time, but not yet tried"))
        self.stop_league()

        self.write("slip.toml", QUICK + "[league]\ndeadline = 2020-01-01T00:00:00Z")
        for folder, cause in (("club", "the last upload"), ("new", "anybody could upload")):
            self.assert_refused(("league", folder, "--contest", "slip.toml", "--port", 0), cause)
        self.start_league(contest=f'{QUICK}format = "knockout"\n{MARKS}{ending_now()}')
        self.await_activity("over")
        self.assert_status(ada.ask("versions", b"x", file="a.c"), 403, "deadline")
        self.assert_status(ada.ask("go-back", b"", version=versions[0]), 403, "deadline")
        self.assertIn("final", Counter(game["kind"] for game in ada.games(late)))
        final = ada.json("league")["final"]
        self.assertCountEqual([row["name"] for row in final], ["King, Ada", "Lee, Bo", "Di Fox"])
        self.assertEqual([row["rank"] for row in final], [1, 2, 3])

        self.write("canvas.csv", CANVAS + '"Fox, Di",15,df,A,\n')
        report = self.result("report", "club", "--gradebook", "canvas.csv")
        self.assertEqual(len(report["grades"]), 4)
        marks = {
            row["ID"]: row["Bot (7)"] for row in csv_rows(self.folder / "club/marks/gradebook.csv")
        }
        self.assertEqual(marks, {"": "40", "11": "40", "12": "40", "13": "0", "14": "", "15": "40"})
        self.stop_league()
        self.write("later.toml", QUICK)
        self.assert_refused(
            ("league", "club", "--contest", "later.toml", "--port", 0), "final has begun"
        )

    def test_a_member_with_only_a_name_gets_no_other_students_cell(self):
        self.start_league("--concurrency", 1, contest=QUICK)
        for member in self.invite("Eve", "Ada King"):
            member.enter(c_bot())
        self.assertEqual(
            self.invite("--roster", self.write("a.csv", 'Name,ID\n"King, Ada",11')), []
        )
        self.stop_league()
        self.start_league(contest=QUICK + MARKS + ending_now())
        self.await_activity("over")
        words = ("report", "club", "--gradebook", "canvas.csv")
        for other in ("Eve", '"Low, Eve"', "EVE LOW"):
            self.write("canvas.csv", CANVAS + f'"Adams, Evelyn",15,eve,A,\n{other},16,e6,A,\n')
            self.assert_refused(words, "Eve has no ID", "line 7 or on line 8")
        self.write("canvas.csv", CANVAS + '"Low, Eve",16,eve,A,\n')
        self.host(*words)
        rows = csv_rows(self.folder / "club/marks/gradebook.csv")
        self.assertEqual([row["ID"] for row in rows if row["Bot (7)"]], ["", "11", "16"])

    def test_no_member_holds_up_the_final_or_changes_it_afterwards(self):
        self.start_league("--concurrency", 1, contest=QUICK)
        ada, bo, cy, di = self.invite("Ada", "Bo", "Cy", "Di")
        script = (ROOT / "sdk/templates/python/bot.py").read_text()
        first = ada.enter(c_bot())["id"]
        ada.enter(c_bot(), "bot(1).c")
        self.assertEqual(len({version["bot"] for version in ada.json("member")["versions"]}), 1)
        bo.enter(f"def plot():\n    import torch\n{script}".encode(), "bot.py")
        put_off = [bo.upload(f"import torch\n{script}".encode(), "bot.py")]
        wait_until(lambda: bo.json(f"versions/{put_off[0]}")["problem"], "the machine's fault")
        self.assertEqual(bo.enter(b"def (", "bot.py")["state"], "broken")
        self.assertEqual(bo.json(f"versions/{put_off[0]}")["state"], "waiting")
        put_off.append(bo.upload(f"import torch # 2\n{script}".encode(), "bot.py"))
        self.assertEqual(bo.tried(put_off[0])["state"], "retired")
        no_openings = f'print("id openings none")\n{script}'.encode()
        self.assertIn("opening", cy.enter(no_openings, "bot.py")["problem"])
        bomb = io.BytesIO()
        with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("book.bin", bytes(65 * 2**20))
        self.assertIn("64 MiB", cy.enter(bomb.getvalue(), "bot.zip")["problem"])
        self.organiser.json("withdraw", b"", version=di.enter(c_bot(note="copied"))["id"])
        self.assertIn("withdrawn", di.enter(c_bot(note="copied"))["problem"])
        chosen, _ = (di.enter(c_bot(note=note))["id"] for note in "ab")
        di.json("go-back", b"", version=chosen)
        self.organiser.json("remove", b"", member=4)
        self.organiser.json("renew", b"", member=4)
        self.assertEqual(self.organiser.tried(chosen)["state"], "playing")
        self.stop_league()

        def grades():
            return {
                grade["id"]: grade["points"] for grade in self.result("report", "club")["grades"]
            }

        # The final's hour of grace for the upload that waits is over.
        self.rows("UPDATE versions SET uploaded = uploaded - 7200")
        past = ending_now(seconds_ago=3700)
        self.start_league(contest=QUICK + MARKS + past)
        self.await_activity("over")
        self.assertEqual(grades(), {"Ada": 40, "Bo": 40, "Cy": 0, "Di": 40})
        self.assert_status(self.organiser.ask("withdraw", b"", version=first), 409, "has begun")
        self.stop_league()
        for terms in (
            QUICK + MARKS.replace("40", "50") + past,
            f'{QUICK}format = "swiss"\n{MARKS}{past}',
        ):
            other = self.write("other.toml", terms)
            self.assert_refused(("league", "club", "--contest", other, "--port", 0), "has begun")

        journal = self.folder / "club/final/games.jsonl"
        journal.write_text(damaged := "x" * 99 + journal.read_text())
        self.start_league()
        wait_until(lambda: self.organiser.json("overview")["faults"], "a fault")
        self.stop_league()
        self.assertEqual(journal.read_text(), damaged)

        self.run_program("mv", "club/final", "club/marks", ".")
        self.start_league(contest=QUICK + MARKS)
        self.assertIsNone(cy.json("league")["final"])
        cy.enter(c_bot())
        self.stop_league()
        self.start_league(contest=QUICK + MARKS + ending_now())
        self.await_activity("over")
        self.assertEqual(grades()["Cy"], 40)

    def test_a_damaged_batch_is_given_up(self):
        self.start_league("--concurrency", 1, contest=QUICK)
        [ada] = self.invite("Ada")
        ada.games(ada.enter(c_bot())["id"])
        self.stop_league()
        self.rows("UPDATE batches SET is_done = 0 WHERE id = 1")
        with open(self.folder / "club/batches/0/1/games.jsonl", "a") as journal:
            journal.write("{damaged\n")
        self.start_league()
        wait_until(lambda: self.rows("SELECT id FROM batches WHERE id = 1 AND is_done"), "its end")
        self.assertIn("games.jsonl, line", self.organiser.json("overview")["faults"][0]["text"])

    def test_a_full_disk_refuses_uploads_and_loses_nothing(self):
        (self.folder / "club").mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=24m", "none", self.folder / "club"]
        if subprocess.run(mount, capture_output=True).returncode != 0:
            self.skipTest("it needs the right to mount a small disk")
        self.addCleanup(subprocess.run, ["umount", self.folder / "club"], check=True)
        self.start_league("--concurrency", 1, contest=QUICK)
        [ada] = self.invite("Ada")
        version = ada.enter(c_bot())["id"]
        known = ada.games(version)
        self.run_program("dd", "if=/dev/zero", "of=club/filler", status=1)
        wait_until(lambda: self.organiser.json("overview")["faults"], "a fault")
        self.run_program("dd", "if=/dev/zero", "of=club/more", status=1)
        self.assert_status(ada.ask("versions", c_bot(note="x" * 2**20), file="a.c"), 507, "full")
        self.assertEqual(ada.games(version, before=known[0]["id"] + 1), known)
        self.stop_league(signal.SIGKILL)
        (self.folder / "club/filler").unlink()
        self.start_league()
        newer = ada.enter(c_bot(note="2"))["id"]
        ada.games(newer)
        self.stop_league()
        self.assertEqual(self.rows("PRAGMA integrity_check"), [("ok",)])
        self.assertEqual(self.rows("SELECT count(*) FROM games WHERE reason != 'no-moves'"), [(0,)])

    def test_rosters_as_people_save_them(self):
        moodle = "Identifier,Full name,Email address,Status\nParticipant 11,Zoë King,z@k,x\n"
        people = "First name;Last name;ID number;Email address\r\nZoë;King;11;z@k\r\n"
        for number, (content, flags) in enumerate(
            (
                (moodle, ()),
                ("```\nName,ID\nZoë\u00a0King,11\n```\n", ()),
                (people.encode("utf-8-sig"), ()),
                (people.replace(";", "\t").encode("utf-16"), ()),
                (people.encode("cp1252"), ("--encoding", "cp1252")),
                ("Class 4, spring\n\n NAME , Student ID\n,\nZoë King,11\n\n", ()),
                ("Name,Identifier\nZoë King,11\n", ()),
                ("Name,Identifier,ID\nZoë King,zk123,11\n", ()),
                ("Name,Identifier,ID\nZoë King,zoe,11\n", ()),
                ("Vorname,Student Name,ID\rx,Zoë King,11\r", ()),
            )
        ):
            self.write("list.csv", content)
            self.host("invite", number, "--roster", "list.csv", *flags)
            found = self.rows("SELECT name, student_id FROM members", str(number))
            self.assertEqual(found, [("Zoë King", "11")], content)
        self.host(
            "invite",
            "logins",
            "--roster",
            self.write("list.csv", "Name,Identifier\nA,al123\nB,bk123\n"),
        )
        self.assertEqual(
            self.rows("SELECT student_id FROM members ORDER BY 1", "logins"),
            [("al123",), ("bk123",)],
        )
        for content, words in (
            (people.encode("cp1252"), "--encoding"),
            ("King,Ada\n", "no heading"),
            ("ID\n11\n", "is a number"),
            ("Name,ID\nKing, Ada,11\n", "line 2"),
            ("Name,ID\nAda,1\nBo,1\n", "'1' is in the list twice"),
            ("Name,ID\n,7\n", "line 2 has no name"),
            ("Ada\x1b[2J\n", "cannot be a member's name"),
            (zipped({"a.xml": "x"}), "Save it as CSV"),
            ("\n", "names nobody"),
        ):
            self.assert_refused(
                ("invite", "club", "--roster", self.write("list.csv", content)), words
            )
        self.assertEqual(self.rows("SELECT count(*) FROM members"), [(0,)])

    def test_a_name_is_one_member_however_it_is_written(self):
        spellings = ("Zoë King", "ZOË KING", "zoë  king", "King,Zoë", "King , Zoe\u0308")
        for number, (named, listed) in enumerate(itertools.pairwise((*spellings, spellings[0]))):
            self.assert_refused(("invite", number, named, listed), "in the list twice")
            self.host("invite", number, named)
            self.host("invite", number, listed)
            twins = self.write("list.csv", f'Name,ID\n"{listed}",1\n"{named}",2\n')
            self.assert_refused(("invite", number, "--roster", twins), "several of that")
            alone = self.write("alone.csv", f'Name,ID\n"{listed}",1\nKing Zoë,3\n')
            for roster in (alone, twins):
                self.host("invite", number, "--roster", roster)
            self.host("invite", number, listed)
            found = self.rows("SELECT student_id FROM members ORDER BY id", str(number))
            self.assertEqual(found, [("1",), ("3",), ("2",)], listed)

    def test_mistakes_are_refused_before_it_begins(self):
        for contest, words in (
            ("deadline = 2030-01-01T00:00:00Z", "under [league]"),
            ("[league]\ndeadline = 2030-01-01", "line 2: deadline must be a date with a time"),
            ("[league]\npublik = true", "Did you mean 'public'"),
            ("[league]\nmovetime = 5", "above the first"),
            ('format = "ladder"', "line 1: format is 'ladder'"),
            (MARKS.replace("random", "gredy"), "greedy"),
        ):
            self.assert_refused(("league", "a", "--contest", self.write("c.toml", contest)), words)
        self.assert_refused(("league", "a", "--no-sandbox"), "--no-sandbox")
        self.assert_refused(("league", ".", "--port", 0), "holds other things")
        self.write("own/contest.toml", QUICK)
        self.assert_refused(("league", "own", "--contest", "c.toml"), "has the league's terms")
        self.invite("Ada")
        namesakes = self.write("list.csv", "Name,ID\nAda,1\nAda,2\n")
        self.assert_refused(("invite", "club", "--roster", namesakes), "several of that name")
        self.rows("PRAGMA user_version = 99")
        self.assert_refused(("invite", "club", "Bo"), "later version")
