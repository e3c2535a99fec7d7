"""A bot plays its own git history."""

from support import SMALL, HostTest


class Revisions(HostTest):
    def git(self, *words):
        return self.run_program("git", "-c", "user.name=a", "-c", "user.email=a@b", *words).stdout

    def commit(self, on_go):
        self.engine("bots/my bot", on_go=on_go)
        self.git("add", "bots")
        self.git("commit", "-m", "A change")

    def setUp(self):
        super().setUp()
        self.git("init")
        self.write(".git/info/exclude", "run\nresults")
        self.commit("answer = 'bestmove resign'")
        self.commit("")

    def test_it_leaves_the_working_tree_alone_and_keeps_its_commit(self):
        bot = self.engine("bots/my bot", on_go="answer = 'bestmove a1-a1/a1'")
        before = self.git("status", "--porcelain")
        words = (f"{bot},rev=HEAD", f"{bot},rev=HEAD~1", *SMALL, "--games", 2, "--out", "run")
        result = self.result("match", *words)
        self.assertEqual(
            [(player["name"], player["wins"]) for player in result["players"]],
            [("my bot@HEAD", 2), ("my bot@HEAD~1", 0)],
        )
        self.assertEqual(self.git("status", "--porcelain"), before)
        self.assertEqual(list(self.temporary.glob("*/*")), [])
        self.commit("os.abort()")
        games = self.result("resume", "run", "--games", 4)["games"]
        self.assertEqual([game["reason"] for game in games], ["resign"] * 4)

    def test_what_git_does_not_have_is_refused(self):
        for player, phrase in (
            ("./bots/my bot,rev=nowhere", "no commit"),
            ("./bots/my bot,rev=HEAD,dir=bots", "lead out of the revision"),
            ("./bots/my bot,rev=--help", "no commit"),
            (self.engine("new") + ",rev=HEAD", "is not in HEAD"),
            (f"{self.home},rev=HEAD", "needs a git repository"),
            ("uci:python3 new/engine.py,rev=HEAD", "is a command"),
        ):
            self.assert_refused(("match", player, "random"), phrase)
