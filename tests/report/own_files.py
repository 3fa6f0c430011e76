"""No command replaces or removes a file that it did not write, or loses one to a closed pipe."""

import os
import pathlib
import shutil
import subprocess
import sys
import unittest

TESTS = pathlib.Path(__file__).resolve().parents[1]
sys.path.append(str(TESTS / "diff"))

from results import PROGRAM, InScratch, record, snapshot, sweep, write  # noqa: E402

RELEASED_SITE = TESTS / "released/0.1.0/written/site"
SMALL = ("--scale", "0.25")
SPEC = """{plot_name: a, x_names: [size], x_vals: [1, 2], line_arg: way, line_vals: [1],
           workload: {formula: size}}"""
REPORT_FILES = ("a.png", "a.csv", "a.json", "index.html", ".charts")
COMMANDS = {("plot", "a.csv"): REPORT_FILES, ("run", "a.yaml"): REPORT_FILES,
            ("merge", "shard"): REPORT_FILES,
            ("diff", "a.csv", "a.csv"): ("a.png", "diff.md", "diff.csv", "diff.json", "index.html")}


def read(path):
    return pathlib.Path(path).read_text(encoding="utf-8")


class WithInputs(InScratch):
    def setUp(self):
        super().setUp()
        write("a.csv", sweep())
        write("b.csv", sweep())
        write("a.yaml", SPEC)
        self.call("run", "a.yaml", "-o", "shard", *SMALL)

    def cases(self):
        for words, names in COMMANDS.items():
            shutil.rmtree("out", ignore_errors=True)
            os.mkdir("out")
            yield (*words, "-o", "out", *SMALL), names


class Folders(WithInputs):
    def test_a_file_or_link_in_the_way_is_refused(self):
        for words, names in self.cases():
            for name in names:
                for make in (lambda path: write(path, "mine"),
                             lambda path: os.symlink("../shard/a.json", path),
                             lambda path: os.symlink("nowhere", path)):
                    make(f"out/{name}")
                    self.refused(*words, saying="out")
                    os.remove(f"out/{name}")

    def test_a_file_put_in_place_of_ours_is_refused(self):
        for words, names in self.cases():
            for name in names:
                self.call(*words)
                write(f"out/{name}", "mine")
                self.refused(*words, saying=f"{name}: it is not from")
                os.remove(f"out/{name}")

    def test_other_formats_stay_unless_we_wrote_them(self):
        for words, _ in self.cases():
            self.call(*words, "--images", "png,svg")
            write("out/a.pdf", "mine")
            write("out/a.png", "edited")
            self.call(*words, "--images", "svg")
            self.assertNotIn("a.pdf", read("out/index.html"))
            other = ("diff", "b.csv") if words[0] == "diff" else ("plot", "--clean")
            self.call(*other, "b.csv", "-o", "out", *SMALL)
            self.assertEqual({name: data for name, data in snapshot("out").items()
                              if name.startswith("a.")}, {"a.pdf": b"mine", "a.png": b"edited"})

    def test_a_folder_without_its_hidden_files_is_still_ours(self):
        for words, _ in self.cases():
            font = ("--font", "serif") if words[0] == "plot" else ()
            self.call(*words, "--images", "png,svg,pdf", *font)
            for path in pathlib.Path("out").glob(".*"):
                path.unlink()
            self.call(*words, "--images", "png,svg,pdf", "--size", "500x500")

    def test_an_earlier_versions_folders_are_ours(self):
        for words, source in ((("plot", "a.csv", "--clean"), "v2"),
                              (("diff", "a.csv", "a.csv"), "v2/diff")):
            shutil.copytree(RELEASED_SITE / source, source + "-copy")
            write(f"{source}-copy/history.svg", "mine")
            self.call(*words, "-o", f"{source}-copy", *SMALL)
            left = pathlib.Path(f"{source}-copy").glob("history*")
            self.assertEqual([path.name for path in left], ["history.svg"])

    def test_slurm_keeps_a_script(self):
        write("out/slurm/merge.sh", "mine")
        self.refused("run", "a.yaml", "-o", "out", "--slurm", "2", saying="merge.sh: it is not")

    def test_init_keeps_a_file_and_a_link(self):
        os.symlink("nowhere", "link.yaml")
        for name in ("a.yaml", "link.yaml"):
            self.refused("init", name, saying="exists already")


class Sites(WithInputs):
    def publish(self, label, source="a.csv"):
        return ("publish", source, "site", "--label", label, "--force", *SMALL)

    def test_files_anywhere_in_a_site_stay(self):
        for is_released in (False, True):
            shutil.rmtree("site", ignore_errors=True)
            if is_released:
                shutil.copytree(RELEASED_SITE, "site")
            for label in () if is_released else ("v1", "v2", "v3"):
                self.call(*self.publish(label))
            mine = {f"site/{folder}/{name}": text
                    for folder in (".", "trends", "v2", "v2/diff", "v3/diff")
                    for name, text in (("notes.md", "mine"), ("a.svg", "mine"), ("sub/x", "mine"),
                                       (".nojekyll", "mine"), ("kept.json", record("other", [1])))}
            for path, text in mine.items():
                write(path, text)
            os.symlink("nowhere", "site/trends/link")
            self.call(*self.publish("v2", "b.csv"))
            self.call(*self.publish("v2"))
            self.assertEqual({path: read(path) for path in mine}, mine)
            self.assertEqual(os.readlink("site/trends/link"), "nowhere")
            images = pathlib.Path("site/v2").rglob("*.png")
            self.assertEqual({path.name for path in images}, {"a.png"})

    def test_a_file_in_the_way_stops_the_publish(self):
        self.call(*self.publish("v1"))
        self.call(*self.publish("v2"))
        for name in ("index.html", "trends/a.png", "v1/a.csv", "v2/diff/diff.md", ".ready"):
            write(f"site/{name}", "mine")
            self.refused(*self.publish("v1"), saying=name)
            os.remove(f"site/{name}")
        write("site/.staging/draft", "mine")
        self.refused(*self.publish("v1"), saying=".staging")
        shutil.rmtree("site/.staging")
        os.rename("site/trends", "elsewhere")
        os.symlink("../elsewhere", "site/trends")
        self.refused(*self.publish("v1"), saying="trends was not made by publish")


class ClosedOutput(WithInputs):
    def test_the_files_are_written(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for streams in (dict(stdout=writer, stderr=writer),
                        dict(preexec_fn=lambda: os.closerange(0, 3))):
            for words, _ in self.cases():
                self.assertEqual(subprocess.run([PROGRAM, *words], **streams).returncode, 2)
                self.assertIn("</html>", read("out/index.html"))
            subprocess.run([PROGRAM, "publish", "a.csv", "out/site", "--label", "v1", *SMALL],
                           check=True, **streams)
            self.assertIn("</html>", read("out/site/index.html"))


if __name__ == "__main__":
    unittest.main()
