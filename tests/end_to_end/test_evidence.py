"""A number says no more than the games show."""

import json
import shutil

from support import HostTest, journal_lines, wait_until

TINY = ("--board", "6x6", "--nodes", 5, "--seed", 1)


class Copies(HostTest):
    def setUp(self):
        super().setUp()
        self.players = (self.engine("plain"), "greedy,option.Seed=1")

    def test_an_sprt_that_runs_out_of_new_games_is_undecided(self):
        words = ("match", *self.players, *TINY, "--openings", "none", "--sprt", "0,30")
        self.assert_says(
            self.host(*words, "--out", "run", status=4).stdout, "undecided, since", "Only 2 of"
        )
        result = self.result("resume", "run", status=4)
        self.assertEqual((result["distinct_games"], result["sprt"]["verdict"]), (2, None))
        self.assertIn("repeat", result["sprt"]["reason"])

    def test_more_copies_do_not_narrow_the_error(self):
        self.write("book.txt", "b1-b2/b3\n\ne1-e2/e3\n")
        for others in ((), ("greedy,option.Seed=2",)):
            words = (
                "tournament",
                *self.players,
                *others,
                *TINY,
                "--openings",
                "book.txt",
                "--games",
            )
            few, many = (self.result(*words, games) for games in (4, 40))
            self.assertEqual(many["distinct_games"], len(few["games"]))
            for key in ("elo", "elo_error"):
                self.assertEqual(
                    *([player[key] for player in run["players"]] for run in (few, many))
                )

    def test_every_report_says_so_when_it_matters(self):
        words = ("tournament", *self.players, *TINY, "--games", 10)
        self.assertNotIn("distinct", self.host(*words).stdout)
        said = self.host(*words, "--openings", "none", "--out", "run").stdout
        for text in (
            said,
            *(
                (self.folder / "run" / name).read_text()
                for name in ("report.html", "feedback/plain.txt")
            ),
        ):
            self.assertIn("Only 2 of the 10 games are distinct", text)


class ChangedCode(HostTest):
    """The bot `gate` holds the run up in its first game, while another is changed."""

    def play_around(self, bot, change, *flags):
        wait = "Path('asked').touch()\nwhile not Path('open').exists(): time.sleep(0.01)"
        gate = self.engine("gate", on_go=wait)
        words = ("match", gate, bot, "--games", 2, "--nodes", 5, "--concurrency", 1, "--out", "run")
        host = self.start(*words, "--json", *flags)
        wait_until((self.folder / "gate/asked").exists, "the first game")
        change()
        (self.folder / "gate/open").touch()
        output, errors = host.communicate()
        return host.returncode, output, errors

    def assert_plays_on(self, bot, change):
        status, output, errors = self.play_around(bot, change)
        self.assertEqual(status, 0, errors)
        self.assert_played_out(json.loads(output), 2)
        self.assertIn("plays on from a copy", errors)

    def test_a_plugin_that_is_overwritten(self):
        bot, broken = self.plugin("bot.so"), self.plugin("broken.so", "abort()")
        self.assert_plays_on(bot, lambda: shutil.copyfile(broken, bot))

    def test_a_script_that_is_edited_keeps_its_data(self):
        bot = self.engine(
            "bot", on_go="Path('../weights').read_text(); open('log', 'a').write('x')"
        )
        self.write("weights", "")
        log = self.write("bot/log", "")
        self.assert_plays_on(bot, lambda: self.write("bot/on_go.py", "os.abort()"))
        self.assertTrue(log.read_text())

    def test_a_file_bots_module(self):
        self.file_bot("old")
        self.assert_plays_on(
            "legacy:python3 old/file_bot.py", lambda: self.write("old/amazons.py", "broken")
        )

    def test_what_a_wrapper_starts(self):
        self.engine("bot")
        self.write("bot/run.sh", "#!/bin/sh\nexec python3 engine.py").chmod(0o755)
        self.assert_plays_on("uci:bot/run.sh", lambda: self.write("bot/engine.py", "broken"))

    def test_a_wrapper_with_a_full_path_stops_the_run(self):
        self.engine("bot")
        self.write("bot/run.sh", f"#!/bin/sh\nexec python3 {self.folder}/bot/engine.py").chmod(
            0o755
        )
        status, _, errors = self.play_around(
            "uci:bot/run.sh", (self.folder / "bot/engine.py").touch
        )
        self.assertEqual(status, 1)
        self.assert_says(errors, "run has changed", "full path")

    def test_a_bot_that_cannot_be_copied_stops_the_run(self):
        bot = self.file_bot("old") + ",in-place=true"
        status, _, errors = self.play_around(bot, lambda: self.write("old/file_bot.py", "broken"))
        self.assertEqual(status, 1)
        self.assert_says(errors, "old has changed", "resume run")
        self.assertEqual(len(journal_lines(self.folder / "run")), 1)


class EntriesThatCannotStart(HostTest):
    def test_win_nothing_and_leave_the_ratings_alone(self):
        sound = ("greedy", "random", "mcts")
        broken = [self.engine(f"broken{number}", 'build = "false"') for number in range(2)]
        broken += [self.file_bot(f"broken{number}", "a syntax error") for number in (2, 3)]
        flags = ("--nodes", 20, "--seed", 1)
        for name in ("round-robin", "swiss", "knockout"):
            result = self.result(
                "tournament", *sound, *broken, *flags, "--format", name, "--out", name
            )
            self.assertEqual(result, self.result("resume", name))
            self.assertLessEqual({game[game["winner"]] for game in result["games"]}, set(sound))
            for player in result["players"][3:]:
                self.assertEqual((player["wins"], player.get("points", 0)), (0, 0))
            self.assertIn("won 0 and", (self.folder / name / "feedback/broken0.txt").read_text())

        among_all = self.result("report", "round-robin")["players"][:3]
        alone = self.result("tournament", *sound, *flags)["players"]
        for key in ("name", "elo", "elo_error"):
            self.assertEqual(
                *([player[key] for player in players] for players in (among_all, alone))
            )
