"""What becomes of the words in a bot's command."""

from support import SMALL, HostTest

MATCH = ("match", *SMALL, "random")


class Arguments(HostTest):
    def setUp(self):
        super().setUp()
        self.engine("bots")
        script = f'echo "$@" >{self.folder}/heard\nexec python3 engine.py'
        self.write("bots/engine", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def heard_and_said(self, arguments, command=MATCH):
        done = self.host(*command, f"uci:bots/engine {arguments}")
        return (self.folder / "heard").read_text().strip(), done.stderr

    def test_a_word_is_passed_on_untouched(self):
        heard, said = self.heard_and_said("--style fast")
        self.assertEqual(heard, "--style fast")
        self.assertNotIn("note", said)

    def test_a_bare_word_that_is_taken_for_a_path_gets_a_note(self):
        (self.folder / "fast").mkdir()
        for command in (MATCH, ("solve", "--engine")):
            heard, said = self.heard_and_said("--style fast", command)
            self.assertEqual(heard, f"--style {self.folder}/fast")
            self.assert_says(said, "'fast' is taken for a path", ",literal-args=true")

    def test_the_ways_out_that_the_note_names(self):
        (self.folder / "fast").mkdir()
        for words, expected in (
            ("fast,literal-args=true", "fast"),
            ("./fast", self.folder / "fast"),
        ):
            heard, said = self.heard_and_said(words)
            self.assertEqual(heard, str(expected))
            self.assertNotIn("note", said)
