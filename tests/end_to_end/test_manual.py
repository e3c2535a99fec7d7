import json
import re
import signal

from support import ADAPTER, DIRECT, ROOT, SMALL, HostTest

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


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
        for name in ("run", "sdk", "adapters", "docs"):
            (self.folder / name).symlink_to(ROOT / name)
        (self.folder / "plugins").mkdir()

    def test_the_readme_commands(self):
        lines = "".join(blocks("README.md", "sh")).splitlines()
        board, *commands = [line.partition("#")[0].strip() for line in lines]
        self.assertEqual(board, "./run")
        commands.remove("pip install ./sdk/python")  # tests/python/run installs it.
        for command in commands:
            if re.match(r"\./run (match|check|tournament|grade) ", command):
                command += " --margin 20000"  # A busy machine must not cost a game.
            output = self.run_program("sh", "-c", command).stdout
            if " match " in command:
                self.assertIn("Elo", output)
            self.assertNotIn("forfeit", output.lower().replace("forfeits", ""))
        self.assertIn("mybot", (self.folder / "results/first/report.html").read_text())
        grades = (self.folder / "results/class/grades.csv").read_text()
        self.assertRegex(grades, r"(?s)team1,team1,false,60,.*team3,team3,false,0,0,0,.*best_move")

    def test_the_autograder_and_the_contest_file_work(self):
        (self.folder / "source").mkdir()
        (self.folder / "source/amazons").symlink_to(ROOT)
        self.write("submission/bot.c", "int main(void) { oops; }")
        script = self.write("run_autograder", blocks("docs/grading.md", "bash")[1])
        for contest in blocks("docs/grading.md", "toml"):
            self.write("source/contest.toml", contest.replace("= 1000", "= 20"))
            self.run_program("bash", script)
            results = json.loads((self.folder / "results/results.json").read_text())
            self.assertEqual([test["max_score"] for test in results["tests"]], [40, 60])
            self.assertEqual(results["score"], 0)
            self.assertIn("oops", results["output"])

    def test_the_tutorials_commands(self):
        self.write("../home/.gitconfig", "[user]\nname = a\nemail = a@b")
        *early, last = blocks("docs/tutorial.md", "sh")
        script = "".join(early).replace("--games 1000", "--games 8").replace("games 40", "games 2")
        script += f"echo '{blocks('docs/tutorial.md', 'toml')[0]}' >> mybot/bot.toml\n{last}"
        script = script.replace("rate ./mybot", "rate ./mybot --games 30")
        script += "./run export ./mybot,nodes=100 --to botzone >entry.cpp\n"
        said = self.run_program("sh", "-ec", script).stdout
        self.assert_says(said, "H1 accepted", "Squares given away", "[option]\nKing = ")
        first, _, tuned = map(int, re.findall(r"Rating of mybot: (\d+)", said))
        self.assertGreater(tuned, first + 200)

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
