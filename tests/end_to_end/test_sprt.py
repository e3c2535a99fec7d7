from support import SMALL, HostTest, essence


class Sprt(HostTest):
    def test_the_exit_status_is_the_verdict(self):
        strong = "greedy,nodes=999"
        for players, flags, status, verdict in (
            ((strong, "random"), (), 0, "H1"),
            (("random", strong), (), 3, "H0"),
            (("random", "random"), ("--games", 4), 4, None),
        ):
            result = self.result("match", *players, "--sprt", "0,50", *flags, *SMALL, status=status)
            self.assertEqual(result["sprt"]["verdict"], verdict)
            self.assertEqual(abs(result["sprt"]["llr"]) > 2.944, verdict is not None)

    def test_concurrency_does_not_change_it(self):
        words = ("match", "random", "random", "--sprt", "0,60", *SMALL, "--concurrency")
        one, many = (self.result(*words, n, status=None) for n in (1, 4))
        self.assertEqual((one["sprt"], essence(one)), (many["sprt"], essence(many)))
        done = self.host(*words, 1, status=None)
        self.assert_says(done.stdout, "logistic Elo", "H0 0, H1 60", "-2.94 and 2.94")
        self.assertIn("LLR", done.stderr)
