"""Every description in the manual is checked, and is run if it needs no GPU.

A block of YAML with `x_names` or `x_vals` is a whole description. It may use the files that its
page shows, and those of examples/. Any other is a part of one, whose syntax and keys are checked.
"""

import pathlib
import re
import shutil
import subprocess
import unittest

from pages import PAGES, blocks_of
from program import PROGRAM, ROOT, ProgramTest

BUILD = pathlib.Path(PROGRAM).parent
QUICK = ("--set", "timing.calls=2", "--set", "timing.warmup=0", "--size", "400x300", "--scale", "1")


def is_whole(block):
    return bool(re.search(r"(?m)^ *x_(names|vals):", block.text))


def is_workflow(block):
    return bool(re.search(r"(?m)^ *(- )?(uses|concurrency):", block.text))


def descriptions_of(page):
    return [block for block in blocks_of(page)
            if block.language == "yaml" and re.search(r"(?m)^[^#\n]", block.text)
            and not is_workflow(block)]


class Descriptions(ProgramTest):
    def setUp(self):
        super().setUp()
        self.env.update(CUDA_VISIBLE_DEVICES="-1", HIP_VISIBLE_DEVICES="-1")

    def check_and_run(self, text):
        """Returns whether the description ran, rather than only being compiled for a GPU."""
        self.write("b.yaml", re.sub(r'"FILL IN: [^"]*"', "1", text))
        self.assertNotIn("warning", self.program("check", "b.yaml").stderr)
        if "needs a GPU" not in self.program("run", "b.yaml", *QUICK, status=None).stderr:
            self.assertEqual(self.last.returncode, 0, self.last.stderr)
            return True
        if (BUILD / "perf_report_cuda.so").exists():
            self.program("check", "b.yaml", "--compile-for", "sm_90")
        return False

    def test_the_readmes_first_runs_in_an_empty_folder_with_no_gpu_or_compiler(self):
        self.env.update(PATH=str(self.folder), PERF_REPORT_CACHE=str(self.folder / "cache"))
        self.assertTrue(self.check_and_run(descriptions_of(PAGES[0])[0].text))

    def test_whole_descriptions(self):
        outcomes = []
        shutil.copytree(ROOT / "examples", self.folder, dirs_exist_ok=True)
        # The tutorial's own test runs its descriptions.
        for page in (page for page in PAGES if page.name != "tutorial.md"):
            for block in blocks_of(page):
                if block.file:
                    self.write(block.file, block.text)
            for block in filter(is_whole, descriptions_of(page)):
                with self.subTest(f"{page.name}:{block.line}"):
                    outcomes.append(self.check_and_run(block.text))
        self.assertGreaterEqual(outcomes.count(True), 3)
        self.assertGreaterEqual(outcomes.count(False), 3)

    def fault_in_part(self, text):
        """Syntax and keys are checked first, so a sound part is refused only for being a part."""
        self.write("b.yaml", text)
        said = self.program("check", "b.yaml", status=2).stderr
        return None if "needs x_names" in said else said

    def test_parts_of_descriptions(self):
        self.assertIn("unknown key 'device'", self.fault_in_part("workload: {device: cpu}"))
        self.assertEqual([f"{page.name}:{block.line}: {fault}"
                          for page in PAGES for block in descriptions_of(page)
                          if not is_whole(block) and (fault := self.fault_in_part(block.text))], [])


class Guides(ProgramTest):
    def test_the_commands_for_a_papers_figure_write_the_files_that_it_names(self):
        page = ROOT / "docs/guide-paper.md"
        self.env["PATH"] = f"{BUILD}:{self.env['PATH']}"
        (self.folder / "reports").symlink_to(ROOT / "reports")
        script = "".join(block.text for block in blocks_of(page) if block.language == "sh")
        subprocess.run(["bash", "-ec", script], cwd=self.folder, env=self.env, check=True,
                       stdout=subprocess.DEVNULL)
        self.assertEqual({f"figures/{path.name}" for path in self.folder.glob("figures/*.pdf")
                          if not path.name.startswith("fusion-")},
                         set(re.findall(r"figures/[\w-]+\.pdf", page.read_text(encoding="utf-8"))))
        self.assertIn("\\begin{tabular}", (self.folder / "softmax.tex").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
