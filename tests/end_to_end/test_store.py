"""A run owns its bots: it plays what was entered, and needs nothing but its own folder."""

import json
import os
import shutil
import signal

from hand_ins import C_PLUGIN, zipped
from support import (
    GATE,
    ROOT,
    RULES,
    SMALL,
    HostTest,
    essence,
    files_in,
    journal_lines,
    recorded_ids,
    wait_until,
)

SHORT = ("--board", "Q3/4/3q w", "--openings", "none", "--nodes", 5, "--seed", 1)
# It forfeits with what it has read, so that every game starts it anew and reads again.
TELL = "sys.exit('read ' + Path({}).read_text())"


class StoreTest(HostTest):
    def setUp(self):
        super().setUp()
        self.cache = self.home / ".cache/amazons"
        self.run_folder = self.folder / "run"

    def match_around(self, bot, change, *flags):
        """The change comes in the first of three games, before the bot has been asked anything."""
        gate = self.engine("gate", on_go=GATE)
        words = ("match", gate, bot, "--games", 3, "--nodes", 5, "--openings", "none", "--json")
        return self.play_around((*words, "--concurrency", 1, "--out", "run", *flags), change)

    def finished(self, done):
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def stop(self, run):
        """Leaves the run with one game."""
        (run / "games.jsonl").write_bytes(b"\n".join([*journal_lines(run)[:2], b""]))


class ChangesDuringARun(StoreTest):
    def assert_keeps_the_old_net(self, bot, *names):
        """Returns the host's notes."""
        nets = [self.write(name, "old net") for name in names]
        done = self.match_around(bot, lambda: [net.write_text("new net") for net in nets])
        details = [game["detail"] for game in self.finished(done)["games"]]
        self.assertEqual([detail.rpartition("read ")[2] for detail in details], ["old net"] * 3)
        shutil.rmtree(self.run_folder)
        return done.stderr

    def test_data_in_the_bots_folder(self):
        tell = TELL.format("'nets/weights.bin'")
        for bot in (self.engine("bot", on_go=tell), "uci:python3 bot/engine.py"):
            self.assert_keeps_the_old_net(bot, "bot/nets/weights.bin")
        self.assert_keeps_the_old_net(self.file_bot("old", tell), "old/nets/weights.bin")

    def test_data_that_a_word_names(self):
        self.engine("bot", on_go=TELL.format("sys.argv[1].removeprefix('--net=')"))
        for word in ("./nets/a.bin", "--net=nets/a.bin", self.folder / "nets/a.bin"):
            with self.subTest(word):
                self.assert_keeps_the_old_net(f"uci:python3 bot/engine.py {word}", "nets/a.bin")
        self.write("bot/bot.toml", 'command = "python3 engine.py ../nets/a.bin"')
        self.assertIn("a copy of nets/a.bin", self.assert_keeps_the_old_net("./bot", "nets/a.bin"))

    def test_data_behind_a_link(self):
        bot = self.engine("bot", on_go=TELL.format("'link'"))
        (self.folder / "bot/link").symlink_to("../nets/a.bin")
        self.assert_keeps_the_old_net(bot, "nets/a.bin")
        bot = self.engine("other", on_go=TELL.format("'link/a.bin'"))
        (self.folder / "other/link").symlink_to(self.folder / "nets")
        self.assert_keeps_the_old_net(bot, "nets/a.bin")

    def test_data_that_an_option_names(self):
        bot = self.engine(
            "bot",
            on_uci="print('option name Net type string')",
            on_setoption="net = arguments.partition(' value ')[2]",
            on_go=TELL.format("net"),
        )
        for value in (self.folder / "nets/a.bin", "../nets/a.bin"):
            with self.subTest(value):
                self.assert_keeps_the_old_net(f"{bot},option.Net={value}", "nets/a.bin")

    def test_data_in_the_folder_that_dir_names(self):
        bot = self.engine("bot", on_go=TELL.format("'a.bin'"))
        self.write("bot/bot.toml", 'command = "python3 ./engine.py"\ndir = "../nets"')
        self.assert_keeps_the_old_net(bot, "nets/a.bin")
        self.assert_keeps_the_old_net("uci:python3 bot/engine.py,dir=nets", "nets/a.bin")

    def test_data_beside_a_plugin(self):
        tell = """char net[9] = ""; fgets(net, 9, fopen("weights.bin", "r"));
            fprintf(stderr, "read %s\\n", net); exit(1)"""
        bot = self.plugin("plugins/bot.so", tell.replace("\n", ""))
        self.assert_keeps_the_old_net(bot, "plugins/weights.bin")

    def assert_plays_on(self, bot, change):
        self.assert_played_out(self.finished(self.match_around(bot, change, "--board", "6x6")), 3)

    def test_a_plugin_that_is_overwritten(self):
        bot, broken = self.plugin("bot.so"), self.plugin("broken.so", "abort()")
        self.assert_plays_on(bot, lambda: shutil.copyfile(broken, bot))

    def test_a_script_that_is_edited(self):
        bot = self.engine("bot")
        self.assert_plays_on(bot, lambda: self.write("bot/on_go.py", "os.abort()"))

    def test_a_file_bot_that_is_deleted(self):
        self.file_bot("old", "answer = b'still here'")
        done = self.match_around(
            "legacy:python3 old/file_bot.py", lambda: shutil.rmtree(self.folder / "old")
        )
        self.assert_forfeits(self.finished(done), "file_bot", "protocol", "still here")

    def test_what_a_wrapper_starts(self):
        self.engine("bot", on_go=TELL.format("'net'"))
        self.write("bot/run.sh", "#!/bin/sh\nexec python3 engine.py").chmod(0o755)
        self.assert_keeps_the_old_net("uci:bot/run.sh", "bot/net")

    def test_a_wrapper_that_names_its_own_folder_in_full_is_frozen_or_pointed_out(self):
        self.engine("bot", on_go=TELL.format("sys.argv[0]).with_name('net'"))
        self.write("bot/run.sh", f"#!/bin/sh\nexec python3 {self.folder}/bot/engine.py").chmod(
            0o755
        )
        net = self.write("bot/net", "old net")
        done = self.match_around("uci:bot/run.sh", lambda: net.write_text("new net"))
        if "new net" in done.stdout:
            self.assertRegex(done.stderr, "has changed|full path")


class Writes(StoreTest):
    def test_they_stay_in_a_private_copy(self):
        scribble = """
            assert Path("data/net").read_text() == "entered" and not Path("new").exists()
            open("data/net", "r+").write("spoilt")
            Path("new").touch()
            os.remove("bot.toml")
        """
        bot = self.engine("bot", on_start=scribble)
        self.write("bot/data/net", "entered")
        before = files_in(self.folder / "bot")
        for flags in (("--out", "run"), ("--sandbox",)):
            result = self.result("match", bot, bot, *SHORT, "--games", 4, *flags)
            self.assert_played_out(result, 4)
        self.assertEqual(files_in(self.folder / "bot"), before)
        [kept] = self.run_folder.glob("stored-bots/*/data/net")
        self.assertEqual(kept.read_text(), "entered")
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_they_do_not_go_through_a_link(self):
        bot = self.engine("bot", on_start="for name in 'ab': open(name, 'w').write('spoilt')")
        for link, target in (("a", "bot/net"), ("b", "shared/net")):
            (self.folder / "bot" / link).symlink_to(self.write(target, "entered"))
        self.assert_played_out(self.result("match", bot, "random", *SHORT, "--games", 1), 1)
        for name in ("bot/net", "shared/net"):
            self.assertEqual((self.folder / name).read_text(), "entered")

    def test_in_place_keeps_them_for_any_kind_and_the_report_says_so(self):
        self.plugin("plugin/bot.so", 'fclose(fopen("learnt", "w")); answer->resign = 1')
        self.write("plugin/bot.toml", 'command = "bot.so"')
        learn = "Path('learnt').touch(); "
        for bot in (
            self.engine("engine", on_go=learn + "answer = 'bestmove resign'"),
            self.file_bot("file", learn + "answer = None"),
            "./plugin",
        ):
            with self.subTest(bot):
                run = f"{bot}-run"
                done = self.host(
                    "tournament", f"{bot},in-place=true", "random", "--nodes", 5, "--out", run
                )
                self.assertTrue((self.folder / bot / "learnt").exists())
                for text in (done.stdout, (self.folder / run / "report.html").read_text()):
                    self.assertIn(f"{bot[2:]} plays in place", text)
                players = self.result("report", run)["players"]
                self.assertEqual(
                    [player["name"] for player in players if player.get("in_place")], [bot[2:]]
                )

    def test_a_bot_in_place_plays_its_present_files(self):
        bot = self.engine("bot", "in-place = true", on_go=TELL.format("'net'"))
        net = self.write("bot/net", "old net")
        done = self.match_around(bot, lambda: net.write_text("new net"))
        self.assert_forfeits(self.finished(done), "bot", "crash", "read new net")

    def test_a_hand_in_cannot_ask_for_in_place(self):
        self.engine("class/ann", "in-place = true", on_start="Path('learnt').touch()")
        for flag in ("--sandbox", "--no-sandbox"):
            done = self.host("tournament", "class", "random", *SHORT, flag)
            self.assertIn("in-place is ignored", done.stderr)
            self.assertNotIn("plays in place", done.stdout)
            self.assertEqual(list(self.folder.rglob("learnt")), [])


class RunFolder(StoreTest):
    def test_it_is_all_that_resume_needs(self):
        self.write("bots/net", "")
        self.write("bots/source.c", C_PLUGIN)
        self.write("bots/packed.zip", zipped({"bot.c": C_PLUGIN}))
        self.plugin("plugins/named.so")
        self.engine("bots/bare", on_go="Path(sys.argv[1]).read_text()")
        self.write("class/defaults.toml", 'command = "python3 engine.py"')
        (self.folder / self.engine("class/ann") / "bot.toml").unlink()
        built = self.engine("bots/built", 'build = "touch made"', on_go="open('made')")
        players = ("greedy", "bots/source.c", "bots/packed.zip", "named", built, "class")
        players += (f"uci:python3 bots/bare/engine.py {self.folder}/bots/net",)
        flags = (*SMALL, "--format", "gauntlet", "--no-sandbox", "--out", "run")
        expected = self.result("tournament", *players, *flags)
        self.assert_played_out(expected, 12)

        moved = shutil.copytree(self.run_folder, self.home / "it's elsewhere/final")
        for gone in (self.folder, self.cache):
            shutil.rmtree(gone)
        self.stop(moved)
        self.assertEqual(essence(self.result("resume", moved, cwd=self.home)), essence(expected))

    def test_a_damaged_bot_in_it_never_plays_and_never_forfeits(self):
        bot = self.engine("bot")
        words = ("tournament", bot, "random", *SMALL, "--games", 4)
        for number, damage in enumerate(
            (
                lambda file: file.write_text("1 / 0"),
                lambda file: file.unlink(),
                lambda file: file.with_name("on_go.py").write_text("1 / 0"),
                lambda file: shutil.rmtree(file.parent),
            )
        ):
            with self.subTest(number):
                run = self.folder / f"run{number}"
                expected = essence(self.result(*words, "--out", run))
                self.stop(run)
                shutil.rmtree(self.cache)
                damage(*run.glob("stored-bots/*/engine.py"))
                away = (self.folder / "bot").rename(self.home / "away")
                self.assert_refused(("resume", run), "stored-bots", "--accept-changes")
                self.assertEqual(len(recorded_ids(run)), 1)
                away.rename(self.folder / "bot")
                self.assertEqual(essence(self.result("resume", run, "--accept-changes")), expected)

    def assert_survives(self, damage):
        """The run may stop, but no game is lost to the damage."""
        bot = self.file_bot("bot", "answer = b'sound'")
        done = self.match_around(bot, damage)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        result = self.result("resume", "run", "--accept-changes")
        self.assertEqual(len(result["games"]), 3)
        self.assert_forfeits(result, "bot", "protocol", "'sound'")

    def test_the_cache_is_deleted_in_mid_run(self):
        self.assert_survives(lambda: shutil.rmtree(self.cache))

    def test_a_file_of_the_cache_is_deleted_in_mid_run(self):
        self.assert_survives(lambda: [file.unlink() for file in self.cache.rglob("on_move.py")])

    def test_a_stored_file_is_edited_in_mid_run(self):
        def edit():
            [file] = self.run_folder.glob("stored-bots/*/on_move.py")
            file.write_text("1 / 0")

        self.assert_survives(edit)

    def test_an_edit_in_one_run_reaches_no_other(self):
        words = ("match", self.engine("bot"), "random", *SMALL, "--games", 2)
        for run in ("run", "other"):
            expected = essence(self.result(*words, "--out", run))
        next(self.run_folder.glob("stored-bots/*/engine.py")).write_text("1 / 0")
        self.stop(self.folder / "other")
        shutil.rmtree(self.folder / "bot")
        self.assertEqual(essence(self.result("resume", "other")), expected)
        self.engine("bot")
        self.assertEqual(essence(self.result(*words)), expected)


class Cache(StoreTest):
    def match(self, bot, *flags):
        self.assert_played_out(self.result("match", bot, "random", *SHORT, "--games", 1, *flags), 1)

    def counted_bot(self, folder):
        self.write(f"{folder}/build.sh", f"echo >>{self.folder}/builds; echo made >made")
        return self.engine(folder, 'build = "sh build.sh"', on_go="assert open('made').read()")

    def builds(self):
        return (self.folder / "builds").read_text().count("\n")

    def test_an_unchanged_bot_is_neither_built_nor_copied_again(self):
        def copies():
            return {file: file.stat().st_ino for file in self.cache.rglob("engine.py")}

        bot = self.counted_bot("bot")
        self.match(bot)
        first = copies()
        os.utime(self.folder / "bot/engine.py", (5, 5))
        for litter in (".git/HEAD", "__pycache__/amazons.pyc"):
            self.write(f"bot/{litter}", "")
        for same in (bot, bot + ",name=other,nodes=9", self.counted_bot("twin")):
            self.match(same)
        self.assertEqual((self.builds(), copies()), (1, first))
        self.assertFalse((self.folder / "bot/made").exists())

    def test_a_change_that_keeps_the_size_and_the_time_is_seen(self):
        bot = self.counted_bot("bot")
        for builds, text in ((1, "a"), (2, "b"), (2, "a")):
            os.utime(self.write("bot/net", text), (5, 5))
            self.match(bot)
            self.assertEqual(self.builds(), builds)

    def test_hosts_that_start_together_build_once(self):
        words = ("match", self.counted_bot("bot"), "random", *SHORT, "--games", 1)
        for host in [self.start(*words) for _ in range(3)]:
            self.assertEqual(host.wait(), 0, host.stderr.read())
        self.assertEqual(self.builds(), 1)

    def test_a_build_that_was_cut_short_is_not_taken_for_whole(self):
        bot = self.counted_bot("bot")
        wait = f"[ -e {self.folder}/begun ] || {{ touch made {self.folder}/begun; sleep 999; }}"
        self.write("bot/build.sh", f"{wait}; echo made >made")
        host = self.start("match", bot, "random")
        wait_until((self.folder / "begun").exists, "the build")
        host.send_signal(signal.SIGKILL)
        wait_until(lambda: not self.processes(), "the build to end")
        self.match(bot)

    def test_a_damaged_build_is_made_again(self):
        bot = self.counted_bot("bot")
        for damage in (lambda file: file.unlink(), lambda file: file.write_text("")):
            self.match(bot)
            damage(*self.cache.rglob("made"))
        self.match(bot)

    def test_a_run_needs_no_place_for_it(self):
        self.write(self.home / ".cache", "This is no folder.")
        self.match(self.counted_bot("bot"))
        self.assertEqual(list(self.temporary.iterdir()), [])


class BareCommands(StoreTest):
    def assert_takes_only_what_it_names(self, folder):
        self.engine("bot", on_go="assert open('net.bin').read() == 'net'")
        (self.folder / "bot/bot.toml").unlink()
        shutil.copytree(self.folder / "bot", folder, dirs_exist_ok=True)
        # The engine finds its hooks by a pattern, so this comment names one.
        self.write(folder / "engine.py", (folder / "engine.py").read_text() + "# on_go.py\n")
        self.write(folder / "net.bin", "net")
        self.write(folder / "diary.txt", "")
        words = ("match", "uci:python3 engine.py", "random", *SHORT, "--games", 1, "--json")
        done = self.host(*words, "--out", self.run_folder, cwd=folder)
        self.assert_played_out(json.loads(done.stdout), 1)
        self.assertIn("a folder of its own", done.stderr)
        stored = {file.name for file in files_in(self.run_folder / "stored-bots")}
        self.assertEqual(stored, {"engine.py", RULES.name, "on_go.py", "net.bin", "random.so"})

    def test_from_the_home_folder(self):
        self.assert_takes_only_what_it_names(self.home)

    def test_from_the_temporary_folder(self):
        self.assert_takes_only_what_it_names(self.temporary)

    def test_from_a_folder_of_many_files(self):
        for number in range(1001):
            self.write(f"huge/photos/{number}.jpg", "")
        self.assert_takes_only_what_it_names(self.folder / "huge")

    def test_from_a_folder_with_a_huge_file(self):
        os.truncate(self.write("huge/film.mkv", ""), 100 << 30)  # It takes no room on the disk.
        self.assert_takes_only_what_it_names(self.folder / "huge")

    def test_a_bots_own_folder_has_a_stated_limit_and_a_way_out(self):
        bot = self.engine("bot")
        os.truncate(self.write("bot/games.db", ""), 100 << 30)
        self.assert_refused(("match", bot, "random"), "1024 MiB", "in-place=true")
        result = self.result("match", bot + ",in-place=true", "random", *SHORT, "--games", 1)
        self.assert_played_out(result, 1)

    def test_pipes_and_odd_links_in_the_folder_do_no_harm(self):
        self.engine("bot")
        os.mkfifo(self.folder / "bot/pipe")
        for name, target in (("self", "self"), ("here", "."), ("up", ".."), ("gone", "/no/such")):
            (self.folder / "bot" / name).symlink_to(target)
        for bot in ("./bot", "uci:python3 bot/engine.py"):
            self.assert_played_out(self.result("match", bot, "random", *SHORT, "--games", 1), 1)

    def test_results_inside_the_folder_are_no_part_of_the_bot(self):
        self.engine("bot")
        for flags in ((), ("--out", "first"), ()):
            self.host("match", ".", "random", *SHORT, "--games", 1, *flags, cwd=self.folder / "bot")
        self.assertEqual(len(list(self.cache.rglob("engine.py"))), 1)


class Failures(StoreTest):
    def test_a_forfeit_has_its_cause_and_the_bots_stderr_apart(self):
        bot = self.engine("bot", on_go=r"sys.exit('first\nIts stderr:\nlast')")
        self.host("match", bot, "random", "--games", 1, "--out", "run")
        [game] = self.result("report", "run")["games"]
        self.assertEqual(game["cause"], "exited with status 1 before it answered 'go'.")
        self.assertEqual(game["stderr"], "first\nIts stderr:\nlast")

    def test_a_bots_words_cannot_shift_the_blame_to_the_machine(self):
        words = "No space left on device: it needs cc, which is not installed on this machine"
        self.engine("class/ann", f"""build = ["sh", "-c", "echo {words} >&2; exit 127"]""")
        self.engine("class/bob", on_start=f"sys.exit('{words}')")
        self.write("class/contest.toml", '[[marks]]\nopponent = "random"\nwins = 1\npoints = 1')
        grades = self.result("grade", "class", *SHORT)["grades"]
        self.assertEqual([grade["points"] for grade in grades], [0, 0])


class WhatIsTakenIn(HostTest):
    def test_data_that_only_looks_like_results(self):
        files = ("data/games.jsonl", "results/weights.jsonl")
        bot = self.engine("bot", on_start=f"assert all(map(os.path.exists, {files}))")
        for name in files:
            self.write(f"bot/{name}", "{}")
        self.assert_played_out(self.result("match", bot, "random", *SMALL), 10)

    def test_a_student_who_ran_a_match_in_the_folder_keeps_a_row(self):
        for name in ("ada", "bob"):
            self.engine(f"class/{name}")
        self.host("match", "random", "random", *SMALL, "--out", "class/ada")
        self.assert_played_out(self.result("tournament", "class", *SMALL, "--out", "class"), 2)
        self.assert_played_out(self.result("resume", "class", "--refresh"), 2)

    def test_a_folder_that_the_defaults_name_is_no_wrapping(self):
        for name in ("ada", "bob"):
            self.engine(f"class/{name}/src")
            (self.folder / f"class/{name}/src/bot.toml").unlink()
        for defaults in ('["python3", "src/engine.py"]', '"python3 engine.py"\ndir = "src"'):
            self.write("class/defaults.toml", f"command = {defaults}")
            self.assert_played_out(self.result("tournament", "class", *SMALL), 2)

    def test_a_header_that_a_source_names_in_full_is_built_again(self):
        self.host("new", "bot", "--lang", "c")
        source = self.folder / "bot/bot.c"
        source.write_text(f'#include "{self.folder}/lib/e.h"\n{source.read_text()}')
        for header, status in (("", 0), ("#error changed", 2)):
            self.write("lib/e.h", header)
            self.host("match", "./bot", "random", *SMALL, status=status)

    def test_shards_that_had_different_bots_are_not_merged(self):
        for shard in (0, 1):
            bot = self.engine("bot", on_start=f"version = {shard}")
            self.host("match", bot, "random", *SMALL, "--shard", f"{shard}/2", "--out", shard)
        shutil.copy(self.folder / "1/games-1-of-2.jsonl", self.folder / "0")
        self.assert_refused(("report", "0"), "another bot", "--accept-changes")
        self.assert_played_out(self.result("resume", "0", "--accept-changes"), 10)

    def test_shards_whose_bots_were_set_up_otherwise_are_not_merged(self):
        bot = self.engine("bot")
        for number, (one, other) in enumerate(
            (
                ("otrera,option.Level=1", "otrera,option.Level=2"),
                ("greedy,nodes=1", "greedy,nodes=2"),
                ("greedy,name=bot", "mcts,name=bot"),
                (f"{bot},movetime=50", bot),
                ("uci:python3 bot/engine.py --fast", "uci:python3 bot/engine.py --slow"),
            )
        ):
            with self.subTest(other):
                flags = ("random", *SMALL, "--games", 4, "--shard")
                self.host("match", one, *flags, "0/2", "--out", f"a{number}")
                self.assert_refused(
                    ("match", other, *flags, "1/2", "--out", f"a{number}"), "given otherwise"
                )
                self.host("match", other, *flags, "1/2", "--out", f"b{number}")
                shutil.copy(
                    self.folder / f"b{number}/games-1-of-2.jsonl", self.folder / f"a{number}"
                )
                self.assert_refused(("report", f"a{number}"), "had another")

    def test_shards_go_by_the_files_that_an_archive_or_a_key_brings(self):
        flags = ("random", *SMALL, "--games", 4, "--shard")
        self.engine("bot")
        archive = shutil.make_archive(self.folder / "bot", "zip", self.folder / "bot")
        for shard, release in enumerate(("1.0", "1.1")):
            self.host("match", archive, *flags, f"{shard}/2", "--out", "together")
            self.write(
                "net/weights.bin", (ROOT / f"tests/released/{release}/weights.bin").read_bytes()
            )
            self.host(
                "match",
                "otrera,option.Weights=net/weights.bin",
                *flags,
                f"{shard}/2",
                "--out",
                shard,
            )
        self.assert_played_out(self.result("report", "together"), 4)
        shutil.copy(self.folder / "1/games-1-of-2.jsonl", self.folder / "0")
        self.assert_refused(("report", "0"), "another otrera")

    def test_a_bot_keeps_an_empty_folder_named_results(self):
        bot = self.engine("bot", on_start="open('results/log.txt', 'w')")
        (self.folder / "bot/results").mkdir()
        self.assert_played_out(self.result("match", bot, "random", *SMALL, "--games", 2), 2)

    def test_a_run_survives_the_loss_of_its_rights_to_run(self):
        self.engine("bot")
        self.write("bot/start", "#!/bin/sh\nexec python3 engine.py\n").chmod(0o755)
        self.host("match", "bot/start", "random", *SMALL, "--games", 2, "--out", "run")
        for folder in (self.folder / "bot", self.home / ".cache"):
            shutil.rmtree(folder)
        for file in (self.folder / "run/stored-bots").glob("*/*"):
            file.chmod(0o644)
        self.assert_played_out(self.result("resume", "run", "--games", 4), 4)

    def test_a_compiler_that_is_named_by_its_path_stays_with_its_parts(self):
        bot = self.engine("bot")
        self.write("tools/part", "")
        for name in ("g++", "gcc-12", "x86_64-conda-linux-gnu-g++", "clang++-19", "go", "cargo"):
            compiler = self.write(f"tools/{name}", '#!/bin/sh\ntest -e "${0%/*}/part"\n')
            compiler.chmod(0o755)
            self.write("bot/bot.toml", f'command = "python3 engine.py"\nbuild = "{compiler}"')
            self.assert_played_out(self.result("match", bot, "random", *SMALL, "--games", 1), 1)

    def test_a_bot_that_is_named_like_a_compiler_is_stored(self):
        self.engine("bot")
        self.write("bin/mybot-gcc", "#!/bin/sh\nexec python3 engine.py\n").chmod(0o755)
        self.write("bot/bot.toml", 'command = "../bin/mybot-gcc"')
        self.host("match", "./bot", "random", *SMALL, "--games", 2, "--out", "run")
        shutil.rmtree(self.folder / "bin")
        self.assert_played_out(self.result("resume", "run", "--games", 4), 4)

    def test_an_interpreter_that_goes_in_mid_run_costs_no_game(self):
        shim = self.write("bin/lua", '#!/bin/sh\nexec python3 "$@"\n')
        shim.chmod(0o755)
        self.environment["PATH"] = f"{shim.parent}:{self.environment['PATH']}"
        bot = self.file_bot("bot", f"if len(moves) == 6: Path('{shim}').unlink()")
        self.write("bot/bot.toml", 'kind = "legacy"\ncommand = "lua file_bot.py"')
        said = self.host("match", bot, "random", "--games", 1, "--out", "run", status=1).stderr
        self.assertIn("lua is no longer installed", said)
        self.assertEqual(recorded_ids(self.folder / "run"), [])
