"""What a bot's author uses: new, check and bot.toml."""

from support import HostTest
from templates import QUICK, TemplateTests


class New(HostTest):
    def test_each_template_passes_the_check_and_plays(self):
        for language in ("c", "cpp", "python", "java"):
            with self.subTest(language):
                name = f"my {language}"
                self.assertIn("match", self.host("new", name, "--lang", language).stdout)
                self.assertNotIn(
                    "  note", self.host("check", name, "--movetime", 10, *QUICK).stdout
                )
                result = self.result("match", name, "random", "--games", 2, "--board", "6x6")
                self.assert_played_out(result, 2)

    def test_nothing_is_overwritten(self):
        self.write("mine/bot.py", "precious")
        self.assert_refused(("new", "mine", "--lang", "python"), "exists already")
        self.assertEqual((self.folder / "mine/bot.py").read_text(), "precious")


class JavaScript(TemplateTests, HostTest):
    """The templates whose tools are large are tested in tests/languages."""

    language, main, most_moves = "javascript", "bot.js", 1300


class Check(HostTest):
    def test_four_answers_are_enough_and_the_rest_are_notes(self):
        deaf_to_stop = "if 'infinite' in arguments: answer = None"
        report = self.host("check", self.engine("bot", on_go=deaf_to_stop), *QUICK).stdout
        self.assert_says(report, "command: python3 engine.py", f"folder:  {self.folder}/bot")
        self.assert_says(report, "ok    plays white", "ok    plays black", "is ready to play")
        self.assert_says(report, "note  sends no 'id name", "note  does not answer 'go infinite'")

    def test_each_fault_says_what_to_fix(self):
        for name, hooks, phrases in (
            (
                "dead",
                {"on_start": "import nothing"},
                ("does not start", "ModuleNotFound", "legacy:"),
            ),
            ("slow", {"on_go": "time.sleep(99)"}, ("time at move 1", "within MS")),
            (
                "white",
                {"on_go": "if position.to_move == 'q': answer = 'bestmove d1-d2/d3'"},
                ("as black", "illegal-move"),
            ),
            (
                "fenless",
                {"on_position": "if 'fen' in arguments: position = type(position)()"},
                ("position fen", "id boards 10x10"),
            ),
        ):
            with self.subTest(name):
                flags = () if name == "slow" else QUICK
                done = self.host("check", self.engine(name, **hooks), *flags, status=1)
                self.assert_says(done.stdout, "FAIL", *phrases)

    def test_a_file_bot(self):
        done = self.host(
            "check", self.file_bot("bot", "if len(moves) > 4: answer = None"), status=1
        )
        self.assert_says(done.stdout, "a private copy", "no amazons.out")

    def test_a_failed_build_shows_the_compilers_words(self):
        self.host("new", "bot", "--lang", "c")
        self.write("bot/bot.c", "int broken = ;")
        self.assert_says(self.host("check", "bot", status=1).stdout, "build command", "bot.c:1")


class BotFile(HostTest):
    def test_its_keys_apply_and_the_command_line_overrides_them(self):
        report = "print(arguments, file=open(work / 'heard', 'a'))"
        declare = "print('option name Book type string default none')"
        settings = 'name = "Ann"\nnodes = 5\nbuild = "touch built"\n[option]\nbook = "a b"'
        bot = self.engine("bot", settings, on_uci=declare, on_setoption=report, on_go=report)
        self.write("bot/on_start.py", "assert Path('built').exists()")
        for player, name, limits in (
            (bot, "Ann", "movetime 100 nodes 5"),
            ("bot/bot.toml,name=Bo,nodes=6", "Bo", "nodes 6"),
        ):
            self.write("heard", "")
            result = self.result("match", player, "random", "--games", 1, "--board", "6x6")
            self.assertEqual(result["players"][0]["name"], name)
            heard = set((self.folder / "heard").read_text().splitlines())
            self.assertEqual(heard, {"name Book value a b", limits})
        self.assertFalse((self.folder / "bot/built").exists())

    def test_it_is_read_as_people_save_it(self):
        self.engine("bot")
        (self.folder / "bot/bot.toml").unlink()
        text = '\r\n# Mine\r\nKind = "UCI"\r\n\r\nCOMMAND = "python3 engine.py"'
        self.write("bot/Bot.TOML", text.encode("utf-8-sig"))
        self.assert_played_out(self.result("match", "bot", "random", "--games", 1), 1)

    def test_a_mistake_is_named_with_its_place(self):
        for text, *phrases in (
            ('kind = "uci"\ncommand = python3 bot.py', "bot/bot.toml, line 2"),
            ('comand = "x"', "line 1", "Did you mean 'command'"),
            ('command = "x"\nmovetime = -1', "line 2", "movetime"),
            ('command = "x"\nkind = "old"', "line 2", "legacy"),
            ('kind = "uci"', "has no program", "command ="),
            ('command = "x"'.encode("utf-16"), "UTF-8"),
            ('name = "é"'.encode("latin-1"), "bot.toml, line 1", "Save it as UTF-8"),
            ('command = "no-such-program"', "'no-such-program' is not installed"),
            ("x = " + "[" * 100_000, "line 1"),
            ("a" + ".a" * 200_000 + " = 1", "bot.toml", "limit"),
            ("a" + ".a" * 4000 + " = 1", "bot.toml, line 1"),
        ):
            with self.subTest(text[:40]):
                self.write("bot/bot.toml", text)
                self.assert_refused(("match", "bot", "random"), *phrases)

    def test_a_mistaken_path_gets_its_way_out(self):
        self.write("old bots/bot.py", "")
        self.write("old bots/bot.bin", "")
        self.write("notepad/bot.toml.txt", "")
        for player, phrase in (
            ("uci:./old bots/bot.py -q", "quotes of its own: './old bots/bot.py'"),
            ("legacy:python3 old bots/bot.py", "quotes of its own: 'old bots/bot.py'"),
            ("legacy:'old bots/bot.bin'", "old bots/bot.bin is not executable"),
            ("botzone:'old bots/bot.bin'", "old bots/bot.bin is not executable"),
            ("notepad", "Take the .txt off"),
        ):
            with self.subTest(player):
                self.assert_refused(("match", player, "random"), phrase)
        self.assert_refused(("tournament", "plugins/*.so"), "no shell has expanded its *")

    def test_a_command_never_reaches_a_shell(self):
        self.engine("bot", on_start="assert sys.argv[1:] == ['$(touch x)', 'a,b', 'c\\\\d', ';']")
        player = "uci:python3 bot/engine.py '$(touch x)' \"a,b\" c\\d ;"
        self.assert_played_out(self.result("match", player, "random", "--games", 1), 1)
