from support import START, HostTest, replay


class Engine(HostTest):
    def serve(self, player):
        self.process = self.start("engine", player)

    def ask(self, lines, last):
        print(lines, file=self.process.stdin, flush=True)
        heard = []
        while not heard or not heard[-1].startswith(last):
            heard.append(self.process.stdout.readline())
            self.assertTrue(heard[-1], heard)
        return "".join(heard)

    def move(self, lines):
        return self.ask(lines, "bestmove").split()[-1]

    def tearDown(self):
        self.process.stdin.close()
        self.assertEqual(self.process.wait(), 0, "the end of input means quit")

    def test_a_conversation(self):
        self.serve("mcts")
        self.assert_says(self.ask("uci", "uciok"), "id name mcts\n", "option name Seed type spin")
        self.assertEqual(self.ask("nonsense\n\nucinewgame\r\nisready\r", "readyok"), "readyok\n")
        for limits in ("movetime 20", "nodes 500", "depth 1", "wtime 300 btime 300 winc 0 binc 0"):
            answer = self.ask(f"position startpos moves d1-d7/g7\ngo {limits}", "bestmove")
            self.assertRegex(answer, r"info depth \d+ score cp -?\d+ nodes \d+ .*pv \w+-")
            replay({"start": START, "moves": ["d1-d7/g7", answer.split()[-1]]})

    def test_nodes_and_the_seed_decide_the_move(self):
        self.serve("mcts")
        search = "setoption name Seed value {}\nposition startpos\ngo nodes 100"
        moves = [self.move(search.format(seed)) for seed in (1, 2, 3, 1)]
        self.assertEqual(moves[0], moves[3])
        self.assertGreater(len(set(moves)), 1)
        self.assertIn(" nodes 100 ", self.ask(search.format(1), "bestmove"))

    def test_an_endless_search_answers_isready_and_ends_on_stop(self):
        for player in ("random", "greedy", "mcts"):
            self.serve(player)
            self.assertNotIn("bestmove", self.ask("go infinite\nisready", "readyok"))
            replay({"start": START, "moves": [self.move("stop")]})
            self.tearDown()

    def test_a_position_with_no_move(self):
        self.serve("greedy")
        self.assertEqual(self.move("position fen Q*1q w\ngo movetime 1"), "none")

    def test_a_bad_position_fails_each_go_until_a_good_one_comes(self):
        self.serve("random")
        answer = self.ask("position startpos moves d1-d7/j7\ngo", "bestmove")
        self.assert_says(answer, "info error protocol", "blocked at j7", "bestmove none")
        self.assertEqual(self.move("go"), "none")
        self.assertEqual(self.move("position fen Q1*q w\ngo"), "a1-b1/a1")

    def test_a_file_bot_is_served_with_its_faults(self):
        self.serve(self.file_bot("bot", "if moves: answer = None"))
        self.assertIn("id boards 10x10\n", self.ask("uci", "uciok"))
        replay({"start": START, "moves": [self.move("position startpos\ngo")]})
        answer = self.ask("position startpos moves d1-d7/g7\ngo", "bestmove")
        self.assertRegex(answer, "info error protocol .*no amazons.out.*\nbestmove none")
