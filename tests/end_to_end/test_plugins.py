from support import ROOT, HostTest

TWO_GAMES = ("random", "--games", 2, "--board", "6x6")


class Finding(HostTest):
    def test_a_plugin_that_is_dropped_in_plays(self):
        (self.folder / "plugins").mkdir()
        source = ROOT / "sdk/templates/c/bot.c"
        flags = ("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-I", ROOT / "sdk/include")
        self.run_program("cc", "-shared", "-fPIC", *flags, source, "-o", "plugins/mine.so")
        self.assert_played_out(self.result("match", "mine", "random"), 10)
        self.assertRegex(self.host("list").stdout, r"mine +plugin +plugins/mine.so +Shoots")

    def test_the_order_of_the_search(self):
        self.environment["AMAZONS_PLUGINS"] = "missing:variable"
        places = [
            "plugins/libgreedy.so",
            "plugins/greedy.so",
            "variable/greedy.so",
            "flag/greedy.so",
        ]
        (self.folder / "flag").mkdir()
        for place in places:
            self.plugin(place, f'return "I am {place}"')
            result = self.result("match", "greedy", *TWO_GAMES, "--plugins", "flag")
            self.assert_forfeits(result, "greedy", "crash", f"I am {place}")

    def test_a_library_for_windows_does_not_hide_the_one_for_linux(self):
        self.plugin("plugins/mine.so")
        self.write("plugins/mine.dll", b"MZ")
        self.assert_played_out(self.result("match", "mine", *TWO_GAMES), 2)

    def test_a_path_may_have_spaces_commas_and_accents(self):
        path = self.plugin("my bots, é/one.so")
        for player in (path, f'"{path}",name=one'):
            result = self.result("match", player, *TWO_GAMES)
            self.assert_played_out(result, 2)
            self.assertEqual(result["players"][0]["name"], "one")

    def test_options_are_checked_and_set(self):
        self.plugin("plugins/bot.so")
        self.host("match", "bot,option.WIDTH=12", *TWO_GAMES, "--out", "run")
        self.assertIn("Width is 12", (self.folder / "run/logs/bot/game-0-white.log").read_text())
        self.assert_refused(("match", "bot,option.Widht=1", "random"), "Widht", "'Width'")
        self.assert_refused(("match", "bot,option.Width=65", "random"), "Width", "64")


class Faults(HostTest):
    def test_a_plugin_fails_alone(self):
        for code, reason, phrase in (
            ("abort()", "crash", "SIGABRT"),
            ("exit(0)", "crash", "status 0"),
            ("answer->move.arrow = answer->move.to", "illegal-move", "arrow"),
            ("answer->move.to.x = 200", "illegal-move", "off the 6x6 board"),
            ("answer->resign = 1", "resign", ""),
        ):
            with self.subTest(code):
                self.plugin("plugins/bad.so", code)
                self.assert_forfeits(self.result("match", "bad", *TWO_GAMES), "bad", reason, phrase)

    def test_a_plugin_that_hangs(self):
        self.plugin("plugins/bad.so", "for (;;) pause()")
        self.assert_forfeits(self.result("match", "bad,movetime=1", *TWO_GAMES), "bad", "time")

    def test_a_plugin_shares_its_process_with_few_libraries(self):
        self.plugin("plugins/spy.so", f'system("cat /proc/$PPID/maps >{self.folder}/maps")')
        self.host("match", "spy", *TWO_GAMES, "--concurrency", 1)
        maps = (self.folder / "maps").read_text()
        self.assertIn("spy.so", maps)
        self.assertNotRegex(maps, "libicu|libssl")

    def test_a_plugin_may_print_and_read(self):
        self.plugin("plugins/loud.so", 'puts("bestmove resign"); fflush(stdout); getchar()')
        self.assert_played_out(self.result("match", "loud", *TWO_GAMES), 2)

    def test_a_file_that_is_no_plugin_is_explained_and_does_not_break_the_list(self):
        good = self.plugin("plugins/good.so").read_bytes()
        other_cpu = good[:18] + (b"\xf3\x00" if good[18] != 0xF3 else b"\x3e\x00") + good[20:]
        self.write("plugins/cut.so", good[: len(good) // 3])
        self.write("plugins/foreign.so", other_cpu)
        self.write("plugins/text.so", "int main() {}")
        self.write("plugins/empty.so", "")
        self.write("plugins/windows.dll", b"MZ" + bytes(100))
        self.run_program("cc", "-shared", "-x", "c", "-", "-o", "plugins/other.so", input="int x;")
        self.plugin("plugins/future.so", on_load="plugin.abi_version = 99")
        self.plugin("plugins/crash.so", on_load="abort()")
        self.plugin("plugins/unlinked.so", "void absent(void); absent()")
        listing = self.host("list").stdout
        for name, cause in (
            ("cut", "is truncated"),
            ("foreign", "is built for"),
            ("text", "is not a shared library"),
            ("empty", "is empty"),
            ("windows", "is a Windows library"),
            ("other", "does not export amazons_plugin_entry"),
            ("future", "ABI version 99"),
            ("crash", "SIGABRT"),
            ("unlinked", "undefined symbol: absent"),
        ):
            with self.subTest(name):
                self.assertRegex(listing, f"(?m)^{name} .*BROKEN: .*{cause}")
                self.assert_refused(("match", name, "random"), name, cause)
        self.assertRegex(listing, r"(?m)^good +plugin +plugins/good.so +good$")
        self.assertRegex(listing, r"(?m)^mcts +plugin +bundled")
