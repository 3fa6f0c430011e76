"""The manual's links lead somewhere, and the commands that it shows exist."""

import functools
import re
import unittest

from pages import PAGES, blocks_of, commands, options_of, prose_of
from program import ROOT

OPTION = r"(?<![\w=-])(--[a-z][a-z-]*|-o)(?![\w-])"


@functools.cache
def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)$", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    without_code = re.sub(r"`[^`\n]*`", "", prose_of(page))
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", without_code) if "://" not in link]


def is_broken(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return not target.exists() or bool(anchor) and anchor not in anchors_of(target)


def shown_commands(page):
    """Pairs of a command and the rest of its line, from blocks of shell and from code in text."""
    names = "|".join(commands())
    spans = re.findall(r"`([^`]+)`", prose_of(page))
    found = [pair for span in spans
             for pair in re.findall(rf"(?s)^(?:perf_report )?({names}) (.*)", span)]
    for block in blocks_of(page):
        if block.language in ("sh", "console"):
            found += re.findall(r"(?m)^(?:\$ )?(?:\S*/)?perf_report ([a-z]+)(.*)",
                                block.text.replace("\\\n", " "))
    return found


def unknown_options(command, rest):
    own_words = re.split(r" [#|>]| &&", re.sub(r"'[^']*'|\"[^\"]*\"", "", rest))[0]
    return set(re.findall(OPTION, own_words)) - set(options_of(command))


class Links(unittest.TestCase):
    def test_every_link_and_anchor_resolves(self):
        self.assertEqual([f"{page.name}: {link}" for page in PAGES for link in links_of(page)
                          if is_broken(page, link)], [])

    def test_broken_ones_are_noticed(self):
        links = ("docs/timing.md#flags", "docs/timing.md#nowhere", "docs/nowhere.md", "#nowhere")
        self.assertEqual([is_broken(PAGES[0], link) for link in links], [False, True, True, True])

    def test_the_readme_leads_to_every_page(self):
        linked = {ROOT / link.partition("#")[0] for link in links_of(PAGES[0])}
        self.assertEqual([page.name for page in PAGES[1:] if page not in linked], [])


class Commands(unittest.TestCase):
    def test_every_shown_command_and_option_exists(self):
        shown = [(page.name, *pair) for page in PAGES for pair in shown_commands(page)]
        self.assertGreater(len(shown), 50)
        self.assertEqual([each for each in shown
                          if each[1] not in commands() or unknown_options(*each[1:])], [])

    def test_an_unknown_option_is_noticed(self):
        self.assertEqual(unknown_options("run", " a --sbatch='--gpus=1' --theme x | gh --body"),
                         {"--theme"})

    def test_every_option_is_in_the_manual(self):
        text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
        options = {option for command in commands() for option in options_of(command)}
        other_spellings = {"-h", "--help-all", "--output"}
        self.assertEqual(options - other_spellings - set(re.findall(OPTION, text)), set())


if __name__ == "__main__":
    unittest.main()
