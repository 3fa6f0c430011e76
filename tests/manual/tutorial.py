"""Follows docs/tutorial.md in an empty folder, with no GPU and no git settings.

A block of `sh` is run, and a block of `text` holds lines of its output. Any other block is a file
to save, add to or change, as the sentence before it says. With -v the real output is printed.
"""

import json
import os
import pathlib
import re
import subprocess
import sys
import unittest

from pages import blocks_of
from program import PROGRAM, ROOT, ProgramTest

# Lines that the machine's speed, its model or its counters decide.
VARIES = re.compile(r"Result:|AMD EPYC|tuned:|TILE=\d+$|worse |same |\d+ lines? and|verdict |"
                    r"Points:|new step|against the release|warning: hardware counters|\.\.\.$")


def without_figures(line):
    line = re.sub(r" in [\d.]+ .*measuring, \d+ compiled\)", " in TIME", line)
    line = re.sub(r"\([\d.]+ to [\d.]+\)", "", line)
    line = re.sub(r"\(\w{7,}( with edits)?\)", r"(HASH\1)", line)
    return " ".join(re.sub(r"\d+\.\d+\*?", "FIGURE", line).split())


def changed(text, diff):
    lines = diff.splitlines()
    old, new = ("".join(line[1:] + "\n" for line in lines if not line.startswith(sign))
                for sign in "+-")
    assert text.count(old) == 1, f"the file should hold this once:\n{old}"
    return text.replace(old, new)


class Tutorial(ProgramTest):
    def setUp(self):
        super().setUp()
        self.env = {name: value for name, value in self.env.items()
                    if not name.startswith(("GIT_", "EMAIL", "XDG_", "PERF_REPORT"))}
        self.env.update(PATH=f"{os.path.dirname(PROGRAM)}:{self.env['PATH']}",
                        HOME=str(self.folder), GIT_CONFIG_NOSYSTEM="1",
                        CUDA_VISIBLE_DEVICES="-1", HIP_VISIBLE_DEVICES="-1")
        self.here = self.folder

    def shell(self, script):
        """Returns the output. A later script starts in the folder where this one ends."""
        done = subprocess.run(["bash", "-ec", f"trap 'pwd > ~/here' EXIT\n{script}"], cwd=self.here,
                              env=self.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8", check=False)
        self.here = pathlib.Path((self.folder / "here").read_text(encoding="utf-8").strip())
        if "-v" in sys.argv:
            print(script, done.stdout, sep="")
        statuses = [0, 1] if " compare " in script else [int("# exits with 1" in script)]
        self.assertIn(done.returncode, statuses, script + done.stdout)
        return done.stdout

    def assert_shown(self, shown, output):
        unread = map(without_figures, output.splitlines())
        for line in map(str.strip, shown.splitlines()):
            if line and not VARIES.match(line):
                self.assertTrue(without_figures(line) in unread, f"{line!r} is not in\n{output}")

    def edit(self, block):
        path = self.here / block.file
        if block.language == "diff":
            text = changed(path.read_text(encoding="utf-8"), block.text)
        elif "to the end of" in block.lead_in:
            text = path.read_text(encoding="utf-8") + block.text
        elif block.lead_in.startswith("It writes"):
            text = path.read_text(encoding="utf-8")
            self.assertEqual(text, block.text)
        else:
            text = block.text
        path.write_text(text, encoding="utf-8")

    def read(self, name):
        return json.loads((self.here / name).read_text(encoding="utf-8"))

    def test_from_end_to_end(self):
        output = everything = ""
        for block in blocks_of(ROOT / "docs/tutorial.md"):
            if block.language == "sh":
                output = self.shell(block.text)
                everything += output
            elif block.language == "text":
                self.assert_shown(block.text, output)
            else:
                self.edit(block)

        points = self.read("v1/transpose.json")["points"]
        self.assertEqual([list(point["tuned"]) for point in points], [[], ["TILE"]] * 3)
        self.assertTrue((self.here / "profile/transpose-instructions.png").exists()
                        or "warning: hardware counters could not be read" in everything)
        verdicts = [point["verdict"] for point in self.read("changes/diff.json")["points"]]
        self.assertEqual(len(verdicts), 6)
        self.assertLessEqual(set(verdicts), {"worse", "better", "same", "unclear"})
        named = re.findall(r"`(\w+/[\w/-]+\.\w+)`", (ROOT / "docs/tutorial.md").read_text("utf-8"))
        self.assertEqual([name for name in named
                          if not (self.here / name).exists() and not (ROOT / name).exists()], [])


if __name__ == "__main__":
    unittest.main()
