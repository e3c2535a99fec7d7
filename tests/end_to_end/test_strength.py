"""`rate`, `tune`, and runs that are played on or shared."""

import hashlib
import json
import signal
import tomllib

from support import SMALL, HostTest, essence, recorded_ids, wait_until

# It resigns the more often the further its options are from 70, 20 and 5.
PLANTED = {
    "on_start": """
        import random
        values = {}
        with open(os.environ["HOME"] + "/starts", "a") as starts: starts.write("x")
    """,
    "on_uci": """
        for name, most in (("A", 100), ("B b", 100), ("C", 20), ("Seed", 10**9)):
            print(f"option name {name} type spin default {most // 2} min 0 max {most}")
    """,
    "on_setoption": """
        name, value = arguments.removeprefix("name ").split(" value ")
        values[name] = int(value)
    """,
    "on_go": """
        if "Seed" in values: random.seed(values.pop("Seed"))
        miss = abs(values.get("A", 50) - 70) + abs(values.get("B b", 50) - 20)
        miss += 5 * abs(values.get("C", 10) - 5)
        if random.random() < 0.1 + miss / 150: answer = "bestmove resign"
    """,
}
TUNE = ("--param", "a", "--param", "B b=0:80", "--param", "C", "--board", "6x6", "--seed", 1)


class Tune(HostTest):
    def test_it_finds_the_optimum_with_processes_that_stay_alive(self):
        bot = self.engine("bot", **PLANTED)
        result = self.result(
            "tune", bot, *TUNE, "--games", 3000, "--concurrency", 2, "--out", "run"
        )
        for name, best, slack in (("A", 70, 8), ("B b", 20, 8), ("C", 5, 2)):
            self.assertAlmostEqual(result["options"][name], best, delta=slack)
        self.assertLessEqual(len((self.home / "starts").read_text()), 6)

        *_, settings, test = self.host("report", "run").stdout.split("\n\n")
        self.assertEqual(tomllib.loads(settings)["option"], result["options"])
        self.assertIn("H1 accepted", self.run_program("sh", "-c", test.splitlines()[1]).stdout)

    def test_a_stopped_one_ends_as_an_unbroken_one_does(self):
        words = ("tune", self.engine("bot", **PLANTED), *TUNE, "--games", 600)
        whole = self.result(*words, "--concurrency", 1)
        host = self.start(*words, "--concurrency", 8, "--out", "run")
        wait_until(lambda: len(recorded_ids(self.folder / "run")) > 30, "games")
        host.send_signal(signal.SIGINT)
        host.communicate()
        resumed = self.result("resume", "run")
        self.assertEqual((essence(resumed), resumed["options"]), (essence(whole), whole["options"]))
        self.assert_refused(("resume", "run", "--games", 800), "cannot lengthen")

    def test_the_test_is_against_the_bots_own_values(self):
        said = self.host("tune", "random", "--param", "Care=50:60", *SMALL, "--games", 2).stdout
        self.assertIn("untuned,option.Care=0'", said)

    def test_a_bad_param_is_named(self):
        for param, *phrases in (
            ("Levle", "Did you mean 'Level'"),
            ("Solve", "no spin option"),
            ("Seed", "no spin option"),
            ("Level=5:2", "lower end first"),
            ("Level=5", "needs a range"),
            ("Level=0:5", "from 1 to 10"),
            ("hash", "twice"),
        ):
            self.assert_refused(("tune", "otrera", "--param", "Hash", "--param", param), *phrases)


class Rate(HostTest):
    def test_greedy_is_about_1000_whatever_is_called_greedy_here(self):
        self.plugin("plugins/otrera.so", on_move="abort()")
        words = ("--board", "8x8", "--nodes", 5000, "--seed", 1, "--out", "run")
        result = self.result("rate", "greedy", *words)
        self.assert_played_out(result, 100)
        self.assertLessEqual(result["error"], 100)
        self.assertAlmostEqual(result["rating"], 1000, delta=result["error"])
        longer = self.result("resume", "run", "--games", 160)
        self.assertEqual(longer["games"][:100], result["games"])
        self.assertLess(longer["error"], result["error"])
        self.assertIn(f"{longer['rating']} +/- ", self.host("report", "run").stdout)

    def test_the_rungs_do_not_get_the_bots_limits(self):
        self.host("rate", "random", "--movetime", 5000, "--games", 10, "--log-all", "--out", "run")
        for log in (self.folder / "run/logs").glob("*/*.log"):
            is_rated = log.parent.name.startswith("random_") or log.parent.name == "random#2"
            self.assertEqual("movetime" in log.read_text(), is_rated, log)
        self.assertEqual(len(list((self.folder / "run/logs").glob("*/*.log"))), 20)

    def test_another_board_is_refused(self):
        self.assert_refused(("rate", "random", "--board", "Q2/2q w"), "only 10x10, 8x8 and 6x6")

    def test_greedys_moves_are_frozen(self):
        result = self.result("match", "greedy", "greedy,nodes=64", "--nodes", 9999, "--seed", 1)
        moves = json.dumps([game["moves"] for game in result["games"]])
        self.assertEqual(hashlib.sha256(moves.encode()).hexdigest()[:16], "b4783f1e46b610c6")


class MoreGames(HostTest):
    def test_a_match_is_played_on_as_if_it_had_been_longer(self):
        self.host("match", "greedy", "random", *SMALL, "--games", 3, "--out", "run")
        longer = self.result("resume", "run", "--games", 8)
        whole = self.result("match", "greedy", "random", *SMALL, "--games", 8)
        self.assertEqual(essence(longer), essence(whole))
        self.assert_refused(("resume", "run", "--games", 4), "already has 8")

    def test_a_round_robin_keeps_its_games(self):
        first = self.result("tournament", "greedy", "random", "mcts", *SMALL, "--out", "run")
        self.host("resume", "run", "--games", 4)
        last = self.result("resume", "run", "--add", "otrera")
        self.assert_played_out(last, 24)
        self.assertEqual(last["games"][:6], first["games"])


class SharedSprt(HostTest):
    TEST = ("match", "greedy,nodes=8", "greedy,nodes=6", *SMALL, "--sprt", "0,20")

    def test_shards_stop_at_the_verdict_of_a_single_host(self):
        alone = self.result(*self.TEST)
        shards = [
            self.start(*self.TEST, "--shard", f"{i}/3", "--out", "run", "--json") for i in range(3)
        ]
        for shard in shards:
            result = json.loads(shard.communicate()[0])
            self.assertEqual((shard.returncode, result["sprt"]), (0, alone["sprt"]))
            self.assertEqual(essence(result), essence(alone))
        self.assertEqual(essence(self.result("report", "run")), essence(alone))

    def test_a_measurement_that_forfeits_decide_says_so(self):
        crash = self.engine("crash", on_go="os.abort()")
        for words in (
            ("match", "random", crash, "--sprt", "0,400"),
            ("rate", crash, "--games", 10),
        ):
            self.assertIn(
                "measures faults", self.host(*words, "--board", "6x6", "--nodes", 1).stdout
            )

    def test_a_shard_does_not_play_on_for_ever_without_the_others(self):
        said = self.host(*self.TEST, "--shard", "1/2", "--out", "run", status=4).stderr
        self.assert_says(said, "waits for shard 0/2")
        self.assertEqual(self.result("resume", "run")["sprt"], self.result(*self.TEST)["sprt"])
