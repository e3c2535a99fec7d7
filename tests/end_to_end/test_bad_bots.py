import signal

from support import HostTest, wait_until

TWO_GAMES = ("random", "--games", 2, "--concurrency", 1, "--out", "run")
HURRIED = ",movetime=100"
DAEMONS = """
    quiet = dict(stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    subprocess.Popen(["sleep", "1000"])
    subprocess.run(["sh", "-c", "trap '' TERM HUP; sleep 1000 &"], start_new_session=True, **quiet)
"""


class Forfeits(HostTest):
    def play(self, keys="", **hooks):
        return self.result("match", self.engine("bad", **hooks) + keys, *TWO_GAMES)

    def test_a_crash_names_the_signal_and_saves_the_logs(self):
        result = self.play(on_go="print('the end is near', file=sys.stderr); os.abort()")
        self.assert_forfeits(result, "bad", "crash", "SIGABRT", "the end is near")
        log = (self.folder / "run/logs/bad/game-1-black.log").read_text()
        self.assert_says(log, "the end is near", "> go movetime 100", "< readyok")

    def test_an_exception(self):
        self.assert_forfeits(self.play(on_go="1 / 0"), "bad", "crash", "status 1", "ZeroDivision")

    def test_a_crash_while_a_child_keeps_the_pipe_open(self):
        result = self.play(on_go="subprocess.Popen(['sleep', '1000']); os._exit(3)")
        self.assert_forfeits(result, "bad", "crash", "status 3")

    def test_a_closed_stdout(self):
        result = self.play(on_go="os.close(1); time.sleep(1000)")
        self.assert_forfeits(result, "bad", "crash", "closed its standard output")

    def test_a_hang(self):
        result = self.play(HURRIED, on_go="time.sleep(1000)")
        self.assert_forfeits(result, "bad", "time", "300 ms were allowed")

    def test_a_bot_that_stops_itself(self):
        result = self.play(HURRIED, on_go="os.killpg(0, signal.SIGSTOP)")
        self.assert_forfeits(result, "bad", "time")

    def test_a_flood_of_lines(self):
        result = self.play(",movetime=500", on_go="while True: print('info string x\\n' * 999)")
        self.assert_forfeits(result, "bad", "time", "other lines")
        self.assertLess((self.folder / "run/logs/bad/game-0-white.log").stat().st_size, 2**20)

    def test_a_flood_with_no_line_end(self):
        result = self.play(on_go="while True: print('x' * 99999, end='')")
        self.assert_forfeits(result, "bad", "protocol", "over 1 MiB")

    def test_a_bot_that_stops_reading(self):
        result = self.play(HURRIED, on_isready="print(answer, flush=True); time.sleep(1000)")
        self.assert_forfeits(result, "bad", "time", "not reading its input")

    def test_an_illegal_move_is_explained(self):
        bot = self.engine("bad", on_go="answer = 'bestmove d1-d7/j7'")
        result = self.result("match", bot, "random", "--games", 1, "--openings", "none")
        self.assert_forfeits(result, "bad", "illegal-move", "d1-d7/j7", "blocked at j7")

    def test_garbage(self):
        result = self.play(on_go=r"answer = None; os.write(1, b'bestmove \xff\x1b[2J\x00e4\n')")
        self.assert_forfeits(result, "bad", "protocol", "is not a move")
        self.assertNotIn("\x1b", self.host("report", "run").stdout)

    def test_no_move_when_there_is_one(self):
        result = self.play(on_go="answer = 'bestmove none'")
        self.assert_forfeits(result, "bad", "protocol", "has a legal move")

    def test_a_resignation(self):
        self.assert_forfeits(self.play(on_go="answer = 'bestmove resign'"), "bad", "resign")

    def test_a_late_answer_does_not_reach_the_next_game(self):
        once = "if not (work / 'done').exists(): (work / 'done').touch(); time.sleep(2.5)"
        games = self.play(",movetime=1800", on_go=once)["games"]
        self.assertEqual([game["reason"] for game in games], ["time", "no-moves"])

    def test_the_match_goes_on_with_a_fresh_process(self):
        once = "if not (work / 'done').exists(): (work / 'done').touch(); os.abort()"
        games = self.play(on_go=once)["games"]
        self.assertEqual([game["reason"] for game in games], ["crash", "no-moves"])

    def test_noise_is_no_fault(self):
        noise = r"os.write(2, b'\xff' * 300_000); print('hello\r\ninfo depth x'); answer += '\r'"
        self.assert_played_out(self.play(on_go=noise), 2)
        self.assertLess((self.folder / "run/logs/bad/game-0-white.log").stat().st_size, 2**21)

    def test_a_player_that_cannot_start_is_bad_input(self):
        bot = self.engine("bad", on_start="sys.exit('no weights')")
        self.assert_refused(("match", bot, "random"), "bad cannot start", "no weights")
        self.assertFalse((self.folder / "results").exists())


class Survivors(HostTest):
    def test_a_bots_children_end_with_the_match(self):
        bot = self.engine("bot", on_start=DAEMONS, on_quit="time.sleep(1000)")
        self.assert_played_out(self.result("match", bot, *TWO_GAMES), 2)
        self.assertEqual(self.processes(), [])

    def test_nothing_survives_a_kill_of_the_host(self):
        hang = DAEMONS + f"    Path('{self.folder}/ready').touch()\n    time.sleep(1000)\n"
        paused = self.engine("paused", on_start=DAEMONS)
        for bot in (self.engine("engine", on_go=hang), self.file_bot("file", hang)):
            with self.subTest(bot):
                (self.folder / "ready").unlink(missing_ok=True)
                process = self.start("match", bot, paused, "--games", 1)
                wait_until((self.folder / "ready").exists, "the bot to hang")
                self.assertGreater(len(self.processes()), 6)
                process.send_signal(signal.SIGKILL)
                wait_until(lambda: not self.processes(), "the bots to end")

    def test_a_bot_cannot_put_off_its_end_by_forking_once_the_host_is_killed(self):
        forks = f"""
            import signal
            def multiply(count, pause):
                for _ in range(count):
                    if os.fork() == 0:
                        time.sleep(1000)
                    time.sleep(pause)
            def on_waking(*_):
                signal.signal(signal.SIGCONT, signal.SIG_DFL)
                multiply(600, 0.003)
                Path('{self.folder}/finished').touch()
            multiply(400, 0)
            signal.signal(signal.SIGCONT, on_waking)
        """
        hang = f"Path('{self.folder}/ready').touch(); time.sleep(1000)"
        bots = (self.engine("forks", on_go=forks), self.engine("hangs", on_go=hang))
        process = self.start("match", *bots, "--games", 1, "--movetime", 100_000)
        wait_until((self.folder / "ready").exists, "the bot to hang")
        self.assertGreater(len(self.processes()), 400)
        process.kill()
        wait_until(lambda: not self.processes(), "the bots to end")
        self.assertFalse((self.folder / "finished").exists())
