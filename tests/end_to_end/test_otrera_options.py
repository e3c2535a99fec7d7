"""Otrera's searchmoves, its node limit, its options Weights and Rating, and its trainer."""

import random
import re
import struct

from support import HOST, ROOT, SMALL, START, HostTest, Position, essence, replay

OLD_WEIGHTS = ROOT / "tests/released/1.0/weights.bin"
WEIGHTS_OF_1_1 = ROOT / "tests/released/1.1/weights.bin"
WEIGHTS = ROOT / "plugins/otrera/weights.bin"
GAMES = ROOT / "tests/fuzz/seeds/training-games"
POOR = "a4-a5/a4 j4-j3/j2"
SEPARATED = "Q3*2q w"  # White wins only by keeping two more moves.


def random_line(start, plies, seed):
    """The words of a position that has a move, and its moves."""
    chance, position, played = random.Random(seed), Position(start), []
    for _ in range(plies):
        move = chance.choice(list(position.legal_moves()))
        if not any(replay({"start": start, "moves": [*played, str(move)]}).legal_moves()):
            break
        played.append(str(move))
        position.play(move)
    return f"fen {start} moves {' '.join(played)}", [str(move) for move in position.legal_moves()]


class Asking(HostTest):
    def ask(self, player, *searches):
        """What it says to each position and `go`, and its move."""
        script = "".join(f"position {where}\ngo {limits}\n" for where, limits in searches)
        said = self.host("engine", player, input=script).stdout
        answers = re.findall(r"(.*?)bestmove (\S+)\n", said, re.DOTALL)
        self.assertEqual(len(answers), len(searches))
        return answers


class SearchMoves(Asking):
    def test_every_kind_of_search_keeps_to_the_list(self):
        searches, lists = [], []
        for seed in range(12):
            where, moves = random_line("1q2q1/q4q/6/6/Q4Q/1Q2Q1 w", 2 * seed, seed)
            lists.append(random.Random(seed).sample(moves, min(len(moves), 1 + seed % 4)))
            searches.append((where, f"searchmoves {' '.join(lists[-1])} nodes 3000"))
        for option in ("Level=1", "Level=7", "Rating=1400", "Threads=2", "MultiPV=9", "Solve=true"):
            with self.subTest(option):
                answers = self.ask(f"otrera,option.{option}", *searches)
                for (said, move), listed in zip(answers, lists, strict=True):
                    self.assertLessEqual({move, *re.findall(r" pv (\S+)", said)}, set(listed))

    def test_proofs_agree_with_those_of_the_positions_after_the_moves(self):
        seen = set()
        for seed in range(5):
            where, moves = random_line("1qq1/4/4/1QQ1 w", 4 + seed, seed)
            after = self.ask("otrera", *((f"{where} {move}", "nodes 1000000") for move in moves))
            wins = [
                m
                for m, (said, _) in zip(moves, after, strict=True)
                if not re.search(r"mate \d", said)
            ]
            losses = [move for move in moves if move not in wins]
            if not (wins and losses):
                continue
            seen.add(seed)
            lost, whole, won = self.ask(
                "otrera",
                (where, f"nodes 1000000 searchmoves {' '.join(losses)}"),
                (where, "nodes 1000000"),
                (where, f"nodes 1000000 searchmoves {' '.join(losses)} {wins[-1]}"),
            )
            self.assertIn(lost[1], losses)
            self.assertRegex(lost[0], r"score cp -.* string every listed move loses")
            self.assertNotIn("mate", lost[0])
            self.assertIn(whole[1], wins)
            self.assertEqual(won[1], wins[-1])
            self.assertRegex(won[0], r"score mate \d")
        self.assertTrue(seen)

    def test_separated_sides_keep_to_the_list(self):
        for listed, score in (("a1-b1/c1", "cp -"), ("a1-d1/c1", "cp -"), ("a1-c1/d1", r"mate \d")):
            [(said, move)] = self.ask("otrera", (f"fen {SEPARATED}", f"searchmoves {listed}"))
            self.assertEqual(move, listed)
            self.assertRegex(said, f"score {score}")

    def test_a_tree_is_not_shared_with_a_search_of_other_moves(self):
        whole, limited = (
            ("startpos", "nodes 20000"),
            ("startpos", f"nodes 20000 searchmoves {POOR}"),
        )
        answers = self.ask("otrera", whole, limited, whole)
        self.assertEqual([move in POOR for _, move in answers], [False, True, False])

    def test_a_bad_list_and_a_player_that_ignores_it_get_an_error(self):
        for player, listed, cause in (
            ("otrera", "d1-d7/g7 d1d7", "'d1d7', which is not a move"),
            ("otrera", "d1-d7/d10", "blocked at d10"),
            ("otrera", "", "no move after it"),
            ("greedy", POOR, "does not obey searchmoves"),
            (self.engine("first"), "j4-j3/j2", "does not obey searchmoves"),
        ):
            with self.subTest(player=player, listed=listed):
                searches = (
                    ("startpos", f"{words} nodes 900") for words in (f"searchmoves {listed}", "")
                )
                (said, move), (_, next_move) = self.ask(player, *searches)
                self.assert_says(said, "info error protocol", cause)
                self.assertEqual((move, next_move == "none"), ("none", False))


class Nodes(Asking):
    def test_the_limit_is_passed_by_no_more_than_the_docs_say(self):
        lines = [random_line(START, plies, plies)[0] for plies in range(0, 70, 10)]
        searches = [(where, f"nodes {nodes}") for where in lines for nodes in (1, 500, 9000)]
        for level in (9, 10):
            answers = self.ask(f"otrera,option.Level={level}", *searches)
            for (said, _), (_, limit) in zip(answers, searches, strict=True):
                used = max(map(int, re.findall(r" nodes (\d+)", said)), default=0)
                self.assertLessEqual(used, int(limit.split()[1]) + 1000)


class Weights(Asking):
    def test_a_file_of_any_version_plays_as_its_nets_do(self):
        def report(keys):
            [(said, move)] = self.ask(f"otrera,{keys}", ("startpos", "nodes 5000"))
            return re.findall(r"score cp (\S+) nodes (\d+)", said)[-1], move

        self.write("old.bin", OLD_WEIGHTS.read_bytes())
        self.assertEqual(report(f"option.Weights={WEIGHTS}"), report(""))
        self.assertNotEqual(report("option.weights=old.bin"), report(""))
        self.assertNotIn(
            report(f"option.Weights={WEIGHTS_OF_1_1}"),
            (report(""), report("option.weights=old.bin")),
        )
        self.assertEqual(report("option.Level=8,option.Weights=old.bin"), report("option.Level=8"))

    def test_a_run_keeps_the_file(self):
        terms = ("random", "--board", "6x6", "--nodes", 200, "--seed", 1, "--games")
        for number, (keys, flags) in enumerate(
            (("", ()), ("", ("--sandbox",)), (",in-process=true", ()))
        ):
            with self.subTest(keys=keys, flags=flags):
                file = self.write("my nets/own.bin", OLD_WEIGHTS.read_bytes())
                player = f"otrera,option.Weights=my nets/own.bin{keys}"
                whole = self.result("match", player, *terms, 4, *flags)
                self.assert_played_out(whole, 4)
                self.result("match", player, *terms, 2, *flags, "--out", f"run{number}")
                file.unlink()
                resumed = self.result("resume", f"run{number}", "--games", 4)
                self.assertEqual(essence(resumed), essence(whole))

    def test_a_bad_file_is_refused(self):
        good = WEIGHTS.read_bytes()
        self.assert_refused(
            ("match", "otrera,option.Weights=no.bin", "random"), "no.bin", "not a file"
        )
        for content, cause in (
            (good[:-1], "cut short"),
            (OLD_WEIGHTS.read_bytes()[:999], "cut short"),
            (good + b"\n", "too long"),
            (OLD_WEIGHTS.read_bytes()[:-4] + struct.pack("<f", float("nan")), "no number"),
            (b"PK\3\4", "not Otrera's weights"),
        ):
            self.write("bad.bin", content)
            self.assert_refused(
                ("match", "otrera,option.Weights=bad.bin", "random"), "bad.bin", cause
            )

    def test_it_does_not_play_with_other_nets_than_were_asked_for(self):
        script = "setoption name Weights value {}\ngo nodes 1\n"
        values = ("no.bin", WEIGHTS, "no.bin", "<empty>")
        said = self.host("engine", "otrera", input="".join(map(script.format, values))).stdout
        self.assertIn("no.bin: there is no such file", said)
        moves = re.findall(r"bestmove (\S+)", said)
        self.assertEqual([move == "none" for move in moves], [True, False, True, False])


class Training(HostTest):
    """A round whose games are in the folder plays none, which makes these quick."""

    def train(self, *words, **options):
        return self.run_program(HOST.with_name("otrera-train"), "roomy", *words, **options)

    def test_it_goes_on_where_it_stopped_and_its_weights_play(self):
        header, newline, game = GAMES.read_bytes().partition(b"\n")
        for number, start in enumerate(((), (OLD_WEIGHTS,), (WEIGHTS,))):
            with self.subTest(start=start):
                for name in ("games-1.bin", "games-2.bin"):
                    self.write(f"{number}/{name}", header + newline + 500 * game)
                weights, losses = [], []
                for rounds, words in ((1, start), (2, ())):
                    said = self.train(number, rounds, *words).stdout
                    self.assertEqual(re.findall(r"round (\d+)", said), [str(rounds)])
                    losses.append(float(said.split()[-1]))
                    weights.append((self.folder / f"{number}/weights.bin").read_bytes())
                self.assertEqual(len(set(weights)), 2)
                self.assertLess(losses[1], losses[0] + 0.01)
                player = f"otrera,option.Weights={number}/weights.bin"
                self.assert_played_out(
                    self.result("match", player, "random", *SMALL, "--games", 2), 2
                )

    def test_the_folder_of_an_earlier_release_is_left_as_it_is(self):
        weights = self.write("run/weights.bin", WEIGHTS_OF_1_1.read_bytes())
        self.write("run/rounds.txt", "299\n")
        self.assert_says(self.train("run", 300, status=1).stderr, "weights.bin", "FROM")
        self.assertEqual(weights.read_bytes(), WEIGHTS_OF_1_1.read_bytes())

    def test_weights_of_no_finished_round_are_not_written_over(self):
        weights = self.write("run/weights.bin", WEIGHTS.read_bytes())
        self.write("run/games-1.bin", GAMES.read_bytes())
        self.assert_says(self.train("run", 1, status=1).stderr, "weights.bin", "written over")
        self.assertEqual(weights.read_bytes(), WEIGHTS.read_bytes())

    def test_damaged_games_are_named(self):
        self.write("run/games-1.bin", GAMES.read_bytes()[:-1])
        said = self.train("run", 1, status=1).stderr
        self.assert_says(said, "games-1.bin", "damaged", "Delete")


class Rating(Asking):
    def test_it_lies_between_the_levels(self):
        terms = ("--board", "8x8", "--nodes", 10**6, "--games", 12, "--seed", 1)
        for level, least, most in ((5, 10, 12), (7, 0, 2)):
            players = ("otrera,option.Rating=1750", f"otrera,option.Level={level}")
            self.assertIn(
                self.result("match", *players, *terms)["players"][0]["wins"], range(least, most + 1)
            )

    def test_its_games_depend_on_neither_the_level_nor_the_time(self):
        def games(keys):
            words = ("match", f"otrera,name=it,{keys}", "greedy,nodes=99", "--board", "8x8")
            return essence(self.result(*words, "--games", 2, "--seed", 1))

        expected = games("option.Rating=2000,nodes=1000000")
        self.assertEqual(games("option.Rating=2000,option.Level=10,movetime=60000"), expected)
        self.assertEqual(games("option.Level=1,option.Rating=2000,tc=600+1"), expected)

    def test_a_rating_outside_its_range_is_refused(self):
        for rating in (-1, 199, 2801):
            self.assert_refused(
                ("match", f"otrera,option.Rating={rating}", "random"), "Rating", "2800"
            )
