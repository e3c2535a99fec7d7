import re
import signal

from support import ADAPTER, DIRECT, ROOT, SMALL, HostTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text())


def anchors(page):
    names = []
    for title in re.findall(r"(?m)^#+ (.*)", page.read_text()):
        name = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        names.append(f"{name}-1" if name in names else name)
    return names


class Manual(HostTest):
    def setUp(self):
        super().setUp()
        for name in ("run", "sdk", "adapters"):
            (self.folder / name).symlink_to(ROOT / name)
        (self.folder / "plugins").mkdir()

    def test_the_readme_commands(self):
        lines = "".join(blocks("README.md", "sh")).splitlines()
        board, *commands = [line.partition("#")[0].strip() for line in lines]
        self.assertEqual(board, "./run")
        for command in commands:
            if re.match(r"\./run (match|check|tournament) ", command):
                command += " --margin 20000"  # A busy machine must not cost a game.
            output = self.run_program("sh", "-c", command).stdout
            if " match " in command:
                self.assertIn("Elo", output)
            self.assertNotIn("forfeit", output.lower().replace("forfeits", ""))
        self.assertIn("mybot", (self.folder / "results/first/report.html").read_text())

    def test_run_opens_the_board(self):
        server = self.start("serve", "--port", 0, "--no-open", program=self.folder / "run")
        with DIRECT.open(server.stdout.readline().strip()) as page:
            self.assertIn(b"<title>", page.read())
        server.send_signal(signal.SIGINT)
        self.assertEqual(server.wait(), 130)

    def test_the_example_plugins_play(self):
        for language, compiler in (("c", ["cc"]), ("cpp", ["c++", "-std=c++20"])):
            source = self.write(f"bot.{language}", blocks("docs/plugins.md", language)[0])
            flags = ("-shared", "-fPIC", "-I", "sdk/include", "-o", "plugins/bot.so")
            self.run_program(*compiler, source, *flags)
            self.assert_played_out(self.result("match", "bot", "random", "--games", 2), 2)

    def test_the_sdk_is_fetched_from_the_source_folder(self):
        found, fetched = blocks("docs/plugins.md", "cmake")
        self.host("new", "mybot", "--lang", "cpp")
        project = self.folder / "mybot/CMakeLists.txt"
        find_package = found.splitlines(keepends=True)[0]
        self.assertIn(find_package, project.read_text())
        project.write_text(project.read_text().replace(find_package, fetched))
        self.run_program("cmake", "-S", "mybot", "-B", "mybot/build", f"-DAMAZONS_SOURCE={ROOT}")
        self.run_program("cmake", "--build", "mybot/build")
        self.assert_played_out(self.result("match", "mybot/build/bot.so", "random", *SMALL), 10)

    def test_every_command_and_flag_is_described(self):
        manual = "".join(page.read_text() for page in PAGES)
        for program in (self.folder / "run", ADAPTER):
            overview = self.run_program(program, "--help").stdout
            commands = re.findall(r"(?m)^  ([a-z]+)  ", overview)
            self.assertTrue(commands)
            for command in commands:
                self.assertIn(f"`{command}", manual)
                help_text = self.run_program(program, command, "--help").stdout
                for flag in re.findall(r"(?m)^  (--[a-z-]+)", help_text):
                    self.assertRegex(manual, rf"{flag}\b", f"{command} {flag}")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text()):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {link}")
                if anchor:
                    self.assertIn(anchor, anchors(target), f"{page.name}: {link}")
