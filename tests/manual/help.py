"""Help, the man page, completion and the schema leave nothing out. Usage: help.py GENERATED_DIR"""

import json
import pathlib
import re
import subprocess
import sys
import unittest

from pages import PAGES, commands, help_of, options_of
from program import PROGRAM, ROOT, ProgramTest

GENERATED = pathlib.Path(sys.argv.pop(1))
MAN_PAGE = (GENERATED / "perf_report.1").read_text(encoding="utf-8").replace("\\-", "-")
SCHEMA = json.loads((GENERATED / "perf_report.schema.json").read_text(encoding="utf-8"))
NONSENSE = "zzzzzzzz"
FUNCTION = """
    x_names: [n]
    x_vals: [1]
    measures: [{name: m, y: n}]
    workload: {language: c, code: "", function: f, params: [{name: p, dtype: f32, shape: n}]}
    """
OTHER_KINDS = {"workload.layout": "{builtin: gemm, m: 1, n: 1, k: 1}",
               "workload.builtin": "{builtin: copy}", "workload.measure": "{command: ls}"}
# These take more than the words that their errors list, such as torch.float16 or a number.
OPEN_ENDED = ("dtype", "peak_dtype", "init")


def keys_of(schema, path=""):
    """Maps each key's path, as --set spells it, to its part of the schema."""
    keys = {}
    for name, part in schema.get("properties", {}).items():
        keys[path + name] = part
        keys.update(keys_of(part.get("additionalProperties") or part, f"{path}{name}."))
    return keys


def listed_choices(message):
    """The words that an error offers in place of NONSENSE, unless it read that as an expression."""
    listed = re.search(rf"(?<!unknown name )'{NONSENSE}'[:;] expected "
                       r"(?:one of: ([\w+, ]+\w\+*)|(\w+ or \w+)(?:;|$))", message)
    return listed and set(re.split(", | or ", listed[1] or listed[2]))


def completions(*words):
    script = """. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _perf_report "$1"; echo "${COMPREPLY[*]}" """
    return set(subprocess.run(["bash", "-c", script, ROOT / "cmake/perf_report.bash", PROGRAM,
                               *words], capture_output=True, text=True, check=True).stdout.split())


KEYS = keys_of(SCHEMA)
KEY_NAMES = {path.rpartition(".")[2] for path in KEYS}


class Help(ProgramTest):
    def test_every_command_of_the_source_is_listed(self):
        source = (ROOT / "src/cli/main.c").read_text(encoding="utf-8")
        self.assertEqual(set(re.findall(r"&pr_(\w+)_command", source)) - set(commands()),
                         {"worker", "clock_guard"})

    def test_help_takes_a_command(self):
        self.assertEqual(self.program("help", "bisect").stdout, help_of("bisect"))
        self.assertIn("did you mean 'check'", self.program("help", "chekc", status=2).stderr)

    def test_the_manual_has_every_key(self):
        code = re.findall(r"`([^`]+)`", "".join(page.read_text("utf-8").replace("```", "`")
                                                for page in PAGES))
        self.assertEqual(KEY_NAMES - set(re.findall(r"\w+", " ".join(code))), set())


class ManPage(unittest.TestCase):
    def test_it_has_every_command_and_option(self):
        sections = dict(re.findall(r'(?s)\.SS "perf_report (\w+)(.*?)(?=\n\.S[SH] )', MAN_PAGE))
        self.assertEqual(list(sections), commands())
        for command, section in sections.items():
            self.assertEqual(set(re.findall(r"\\fB(?:-\w, )?(--[a-z-]+)", section)),
                             {option for option in options_of(command)
                              if re.match("--(?!help)", option)}, command)

    def test_it_has_just_the_keys_that_exist(self):
        section = re.search(r"(?s)\.SH DESCRIPTION KEYS(.*?)\.SH", MAN_PAGE)[1]
        bold = re.findall(r"(?:\n\.B |\\fB)([\w, ]+)", section)
        self.assertEqual(set(re.findall(r"\w+", " ".join(bold))), KEY_NAMES)

    def test_it_has_every_variable_that_the_product_reads_and_the_manual_names(self):
        text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
        source = "".join(path.read_text(encoding="utf-8") for pattern in ("*.[ch]", "*.py")
                         for path in (ROOT / "src").rglob(pattern))
        named, read, listed = (set(re.findall(r"PERF_REPORT_[A-Z_]+", each))
                               for each in (text, source, MAN_PAGE))
        self.assertEqual(named & read, listed)


class Completion(ProgramTest):
    def test_it_offers_every_command_and_option(self):
        self.assertEqual(completions(""), {"--help", "--version", *commands()})
        for command in commands():
            self.assertEqual(completions(command, "--"),
                             {option for option in options_of(command) if option[1] == "-"})

    def test_it_offers_the_choices_that_the_program_lists(self):
        operands = {"run": ["b.yaml"], "check": ["b.yaml"], "plot": ["r.csv"],
                    "diff": ["r.csv"] * 2, "publish": ["r.csv", "site"], "merge": ["a"],
                    "compare": ["a", "b", "b.yaml"], "bisect": ["a", "b", "b.yaml"]}
        compared = 0
        for command in commands():
            for option, has_value in options_of(command).items():
                if not has_value:
                    continue
                # The operands do not exist, so that a value which is accepted starts no work.
                label = ["--label", "v1"] * (command == "publish")
                choices = listed_choices(self.program(command, *operands.get(command, []), *label,
                                                      option, NONSENSE, status=2).stderr)
                if choices:
                    self.assertEqual(completions(command, option, ""), choices, (command, option))
                    compared += 1
        self.assertGreaterEqual(compared, 25)


class Schema(ProgramTest):
    def test_it_has_the_choices_that_the_program_lists(self):
        self.write("b.yaml", FUNCTION)
        # Under these, the tables are those of `workload` and `timing` again.
        again = ("workloads.", "workload.timing.", "workload.steps.", "workload.setup.")
        for path, part in KEYS.items():
            if path.startswith(again) or path.rpartition(".")[2] in OPEN_ENDED:
                continue
            first = {"workload.params.init.fit": "workload.params.p.init.file=b.yaml",
                     "tune.strategy": "tune.params.K=[1, 2]"}.get(path, "plot_name=b")
            if path in OTHER_KINDS:
                first = f"workload={OTHER_KINDS[path]}"
            spelt = re.sub(r"^(workload\.params\.|measures\.)",
                           lambda found: found[1] + ("m." if found[1][0] == "m" else "p."), path)
            said = self.program("check", "b.yaml", "--device", "cpu", "--set", first,
                                "--set", f"{spelt}={NONSENSE}", status=None).stderr
            with self.subTest(path):
                offered = set(part["anyOf"][0]["enum"]) - {None} if "anyOf" in part else None
                self.assertEqual(offered, listed_choices(said), said)


if __name__ == "__main__":
    unittest.main()
