"""Reads the manual's pages, and the program's help."""

import functools
import re
import subprocess
import textwrap
from typing import NamedTuple

from program import PROGRAM, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"(?ms)^( *)```(\S*)\n(.*?)^\1```$")


class Block(NamedTuple):
    language: str
    text: str
    lead_in: str  # the paragraph before the block
    line: int

    @property
    def file(self):
        """The file that the block is, or changes: its lead-in ends with "`NAME`:"."""
        named = re.search(r"`([\w-]+\.\w+)`:$", self.lead_in)
        return named and named[1]


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    return [Block(found[2], textwrap.dedent(found[3]),
                  " ".join(text[:found.start()].rstrip().rpartition("\n\n")[2].split()),
                  text.count("\n", 0, found.start()) + 1)
            for found in FENCED.finditer(text)]


def prose_of(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


@functools.cache
def help_of(*command):
    return subprocess.run([PROGRAM, *command, "--help"], capture_output=True, encoding="utf-8",
                          check=True).stdout


def commands():
    return re.findall(r"(?m)^  ([a-z]+) ", help_of())


def options_of(command):
    """Maps each option of a command to whether it takes a value."""
    rows = re.findall(r"(?m)^  (?:(-\w), )?(--[a-z-]+)(=?)", help_of(command))
    return {name: bool(sign) for *names, sign in rows for name in names if name}
