"""Kinds, themes, sizes and limits, read back from the geometry of the images."""

import json
import math
import re
import struct
import unittest
from xml.etree import ElementTree

from benches import StandInTest, kernels
from program import ROOT, ProgramTest

SVG = "{http://www.w3.org/2000/svg}"
BLUE, ORANGE = "#0072b2", "#d55e00"
TIMES = "n,a (ms),b (ms)\n1,4,2\n2,6,2\n3,8,1\n"
SWEEP = "x_names: [n]\nx_vals: [1, 2, 3]\nline_arg: p\nline_vals: [1, 2]\nylabel: GB/s\n"


class Picture:
    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()
        self.labels = list(self.root.iter(f"{SVG}text"))
        self.texts = [label.text for label in self.labels]

    def y_of(self, text):
        """The height of the tick with this label."""
        label = next(each for each in self.labels
                     if each.text == text and each.get("text-anchor") == "end")
        return float(label.get("y")) - 0.35 * float(label.get("font-size"))

    def x_of(self, text):
        return float(next(each for each in self.labels if each.text == text
                          and each.get("text-anchor") == "middle").get("x"))

    def paths(self, **attributes):
        """The points of each path that has these attributes."""
        return [[(float(x), float(y)) for x, y in re.findall(r"[ML](\S+) ([-\d.]+)", each.get("d"))]
                for each in self.root.iter(f"{SVG}path")
                if all(each.get(key) == value for key, value in attributes.items())]


class FigureTest(ProgramTest):
    def plot(self, *words, status=0):
        return self.program("plot", *words, "-o", "out", "--images", "svg", status=status).stderr

    def picture(self, name="t", folder="out"):
        return Picture(self.folder / folder / f"{name}.svg")

    def draw(self, csv, *words, name="t"):
        self.write("t.csv", csv)
        self.plot("t.csv", *words)
        return self.picture(name)


class Paper(FigureTest):
    def draw_stored_charts(self, *options):
        """Gives the notes."""
        folders = sorted({path.parent for path in (ROOT / "reports").glob("*/*.json")
                          if "x_names" in json.loads(path.read_text())})
        notes = ""
        for folder in folders:
            self.program("plot", folder, "--theme", "paper", "--size", "3.3inx2.1in", "--images",
                         "svg,pdf", "-o", "out", *options)
            notes += self.last.stderr
        return notes

    def test_every_stored_chart_leaves_its_plot_most_of_the_height(self):
        # How many rows a legend takes depends on the font.
        notes = self.draw_stored_charts("--font", "Noto Sans")
        if "'Noto Sans'" not in next((self.folder / "out").glob("*.svg")).read_text():
            self.skipTest("Noto Sans is not installed")
        self.assertNotIn("of the height", notes)

    def test_every_stored_chart_fits_a_column_with_exact_text(self):
        self.draw_stored_charts()
        drawn = list((self.folder / "out").glob("*.svg"))
        self.assertGreaterEqual(len(drawn), 10)
        for path in drawn:
            picture = Picture(path)
            points = 3.3 * 72 / float(picture.root.get("viewBox").split()[2])
            for label in picture.labels:
                self.assertAlmostEqual(float(label.get("font-size")) * points, 8, places=2)
            pdf = path.with_suffix(".pdf").read_bytes()
            if b"/MediaBox" in pdf:  # a newer cairo compresses it
                self.assertRegex(pdf, rb"/MediaBox \[ 0 0 237.6 151.2 \]")

    def test_a_png_has_its_printed_size(self):
        self.write("t.csv", TIMES)
        for size in ("3.3inx2.1in", "3.3x2.1in", "83.82mmx53.34mm", "237.6ptx151.2pt"):
            self.program("plot", "t.csv", "--theme", "paper", "--size", size, "-o", "out")
            png = (self.folder / "out/t.png").read_bytes()
            self.assertEqual(struct.unpack(">II", png[16:24]), (990, 630))
            self.assertEqual(struct.unpack(">4sI", png[37:45]), (b"pHYs", round(300 / 0.0254)))

    def test_words_show_only_when_asked_for(self):
        self.assertNotIn("t", self.draw(TIMES, "--theme", "paper").texts)
        asked = self.draw(TIMES, "--theme", "paper", "--title", "<T>", "--subtitle", "S",
                          "--footer", "F")
        self.assertLessEqual({"<T>", "S", "F"}, set(asked.texts))
        self.assertIn("t", self.draw(TIMES).texts)
        self.assertNotIn("t", self.draw(TIMES, "--title", "").texts)

    def test_text_is_never_shrunk_silently(self):
        names = ",".join(f"a line with the number {i} (ms)" for i in range(30))
        self.write("t.csv", f"n,{names}\n" + "".join(f"{n}{',1.5' * 30}\n" for n in (1, 2)))
        message = self.plot("t.csv", "--theme", "paper", status=2)
        self.assertFalse((self.folder / "out/t.svg").exists())
        self.assertTrue((self.folder / "out/t.json").exists())
        self.plot("t.csv", "--theme", "paper", "--size", re.search(r"--size (\S+),", message)[1])
        self.assertRegex(self.plot("t.csv", "--size", "300x200"), r"text is drawn at \d+%")

    def test_a_font_that_is_missing_is_said_to_be(self):
        self.write("t.csv", TIMES)
        self.assertIn("'No Such Font' is not installed",
                      self.plot("t.csv", "--font", "No Such Font"))
        self.assertNotIn("not installed", self.plot("t.csv", "--font", "monospace"))


class Kinds(FigureTest):
    def test_bars_of_speedups_stand_at_their_values_around_a_rule(self):
        picture = self.draw(TIMES, "--kind", "bars", "--baseline", "a", name="t-speedup")
        self.assertLessEqual({"2.00×", "3.00×", "8.00×", "Speed-up over a"}, set(picture.texts))
        zero, eight = picture.y_of("0"), picture.y_of("8×")
        corners = picture.paths(fill=ORANGE)[-1]
        heights = [8 * (y - zero) / (eight - zero) for _, y in corners[::4]]
        for height, speedup in zip(heights, (2, 3, 8), strict=True):
            self.assertAlmostEqual(height, speedup, places=2)
        for _, y in picture.paths(stroke="#59626d")[-1]:
            self.assertAlmostEqual(8 * (y - zero) / (eight - zero), 1, places=2)
        self.assertEqual([point["y"] for point in self.record("t")["points"]], [4, 2, 6, 2, 8, 1])

    def test_a_new_baseline_replaces_the_speedups(self):
        self.draw(TIMES, "--baseline", "a")
        self.program("plot", "out", "--baseline", "b", "--measure", "speedup", "-o", "again")
        points = json.loads((self.folder / "again/t-speedup.json").read_text())["points"]
        self.assertEqual([point["y"] for point in points], [0.5, 1, 2 / 6, 1, 0.125, 1])

    def test_a_heatmap_puts_each_value_in_its_cell(self):
        picture = self.draw("m,k,t (ms)\n20,7,11.5\n10,7,12.5\n20,3,13.5\n10,3,\n", "--kind",
                            "heatmap", "--x", "m,k")
        cells = {label.text: (float(label.get("x")), float(label.get("y")))
                 for label in picture.labels if label.get("fill") in ("#000000", "#ffffff")}
        self.assertEqual(len(cells), 3)
        for value, m, k in (("11.5", "20", "7"), ("12.5", "10", "7"), ("13.5", "20", "3")):
            self.assertAlmostEqual(cells[value][0], picture.x_of(m), delta=1)
            self.assertAlmostEqual(cells[value][1], picture.y_of(k), delta=5)
        self.assertLess(picture.x_of("10"), picture.x_of("20"))
        self.assertLess(picture.y_of("7"), picture.y_of("3"))
        self.assertGreater(len(picture.paths(stroke="#9aa2ac")[0]), 20, "the gap's hatching")

    def test_a_heatmap_of_speedups_is_white_at_one_between_any_limits(self):
        for limits in (",", "0.8,8"):
            picture = self.draw("n,a (ms),b (ms)\n1,4,4\n2,6,2\n", "--kind", "heatmap",
                                "--baseline", "a", "--measure", "speedup", "--y-lim", limits,
                                name="t-speedup")
            self.assertEqual(next(picture.root.iter(f"{SVG}path")).get("fill"), "#f4f4f4")

    def test_a_large_grid_is_a_heatmap_by_itself(self):
        rows = "".join(f"{m},{k},{m * k}.5\n" for m in range(1, 15) for k in range(1, 15))
        picture = self.draw("m,k,t (GB/s)\n" + rows, "--x", "m,k")
        self.assertTrue(picture.paths(fill="#fde725") or picture.paths(fill="#fce725"))

    def stored_gemm(self, **members):
        """Its record names no arithmetic peak: it is 50 TFLOPS by the points' shares."""
        points = [{"x": {"n": n}, "line": "a", "status": "ok", "y": tflops, "flops": 1e9,
                   "seconds": 1e-3 / tflops, "bytes": 1e9 / n, "percent_of_peak": 2 * tflops,
                   **members} for n, tflops in ((10, 2), (100, 20))]
        measures = {"dram_bytes": {"unit": "bytes", "better": None}} if members else {}
        self.write("t.json", json.dumps({
            "format": 1, "x_names": ["n"], "line_names": ["a"], "ylabel": "TFLOPS",
            "device": {"peak_gbps": 1000}, "measures": measures, "points": points}))

    def assert_line_at(self, picture, expected):
        for (x, y), (across, up) in zip(picture.paths(stroke=BLUE)[-1], expected, strict=True):
            self.assertAlmostEqual(x, picture.x_of(across), delta=0.2)
            self.assertAlmostEqual(y, picture.y_of(up), delta=0.2)

    def test_a_roofline_of_a_stored_record(self):
        self.stored_gemm()
        self.plot("t.json", "--kind", "roofline")
        picture = self.picture()
        self.assertIn("1,000 GB/s, 50 TFLOPS, ridge at 50", picture.texts)
        self.assert_line_at(picture, [("10", "2"), ("100", "20")])
        ridge = (picture.x_of("50"), picture.y_of("50"))
        self.assertLess(math.dist(picture.paths(stroke="#59626d")[-1][-2], ridge), 0.3)

    def test_a_roofline_prefers_measured_bytes(self):
        self.stored_gemm(measures={"dram_bytes": 5e7})
        self.plot("t.json", "--kind", "roofline", "--compute-roof", "100")
        self.assertIn("FLOPs per measured DRAM byte", self.picture().texts)
        self.assertIn("1,000 GB/s, 100 TFLOPS, ridge at 100", self.picture().texts)
        self.assert_line_at(self.picture(), [("20", "2"), ("20", "20")])

    def test_a_roofline_says_what_it_lacks(self):
        self.write("t.csv", TIMES)
        self.assertIn("each point's time", self.plot("t.csv", "--kind", "roofline", status=2))
        given = ROOT / "tests/released/0.1.0/given/vector-add.json"
        self.assertIn("--memory-roof", self.plot(given, "--kind", "roofline", status=2))
        for report, remedy in (("softmax", "add `flops`"), ("matmul", "add `bytes`")):
            record = json.loads((ROOT / f"reports/{report}/{report}.json").read_text())
            for point in record["points"]:
                point.pop(remedy[5:-1], None)
                point.pop("measures", None)
            self.write("t.json", json.dumps(record))
            self.assertIn(remedy, self.plot("t.json", "--kind", "roofline", status=2))
        self.assertFalse((self.folder / "out").exists())
        self.measure(SWEEP + "kind: roofline\nworkload: {formula: n}")
        self.assertIn("drawn as with kind: auto", self.last.stderr)


class Axes(FigureTest):
    def test_limits_cut_a_line_where_it_leaves(self):
        picture = self.draw(TIMES, "--y-lim", "3,7")
        self.assertAlmostEqual(picture.paths(stroke=BLUE)[-1][-1][1], picture.y_of("7.0"),
                               delta=0.2)
        self.assertAlmostEqual(picture.paths(stroke=BLUE)[-1][-1][0],
                               (picture.x_of("2") + picture.x_of("3")) / 2, delta=0.2)
        self.assertIn("4 points beyond the axes' limits", picture.texts)

    def test_limits_follow_a_change_of_unit(self):
        self.draw(TIMES, "--y-lim", ",7")
        self.program("plot", "out", "--ylabel", "us", "-o", "us")
        self.assertEqual(json.loads((self.folder / "us/t.json").read_text())["looks"],
                         {"y_lim": [None, 7000]})

    def test_tick_styles(self):
        csv = "n,a (ms)\n1024,1\n2048,2\n4096,3\n8192,4\n"
        for style, tick in (("auto", "4Ki"), ("plain", "4096"), ("binary", "4Ki"),
                            ("bytes", "4 KiB"), ("power", "2¹²")):
            for more in ((), ("--kind", "bars"), ("--kind", "heatmap")):
                self.assertIn(tick, self.draw(csv, "--x-ticks", style, *more).texts)

    def test_times_get_the_unit_and_the_scale_that_suit_them(self):
        csv = "n,sort (ns)\n1,300\n10,3000\n100,3e7\n1000,3e9\n"
        self.assertLessEqual({"1 µs", "1 ms", "1 s"}, set(self.draw(csv).texts))
        linear = self.draw(csv, "--y-linear")
        self.assertIn("s", linear.texts)
        self.assertAlmostEqual(linear.paths(stroke=BLUE)[-1][-1][1], linear.y_of("3.0"), delta=0.2)
        self.assertEqual((self.record("t")["ylabel"], self.record("t")["y_log"]), ("ns", False))

    def test_panels_share_a_legend_and_an_axis_across_units(self):
        self.write("slow.csv", TIMES)
        self.write("fast.csv", "n,b (us)\n1,1000\n2,1000\n3,4000\n")
        self.plot("slow.csv", "fast.csv", "--panels", "2", "--theme", "paper")
        picture = self.picture("panels")
        self.assertEqual([picture.texts.count(text) for text in ("b", "ms", "8", "fast")], [1] * 4)
        self.assertAlmostEqual(picture.paths(stroke=ORANGE)[-1][-1][1], picture.y_of("4"),
                               delta=0.2)
        self.plot("slow.csv")
        self.assertFalse((self.folder / "out/panels.svg").exists(), "it would show older data")


class Keys(FigureTest):
    def test_a_description_and_its_record_draw_alike(self):
        self.write("b.yaml", SWEEP + "kind: bars\ntheme: paper\ntitle: Of ${1 + 1}\nfooter:\n"
                   "y_lim: [0, 2**3]\nx_ticks: power\nfont: serif\nfont_size: 7\nguides: [2]\n"
                   "workload: {formula: n * p}")
        self.program("run", "b.yaml", "-o", "run", "--images", "svg")
        self.plot("run")
        self.assertEqual((self.folder / "run/b.svg").read_text(),
                         (self.folder / "out/b.svg").read_text())
        self.assertEqual(self.record()["looks"], {
            "kind": "bars", "title": "Of 2", "footer": "", "y_lim": [0, 8], "x_ticks": "power",
            "theme": "paper", "font": "serif", "font_size": 7})
        self.assertEqual([line.get("guide") for line in self.record()["lines"]], [None, True])

    def test_a_spec_of_only_looks(self):
        self.write("looks.yaml", "line_vals: [b, a]\nline_names: [Ours, Theirs]\nstyles: [red]\n"
                   "guides: a\nylabel: Time (us)\nxlabel: Size\n---\nplot_name: t\ntitle: Only t")
        picture = self.draw(TIMES, "--spec", "looks.yaml")
        self.assertLessEqual({"Ours", "Theirs", "Size", "Only t", "Time (us)"}, set(picture.texts))
        self.assertEqual([(line["name"], line["colour"], line.get("guide"))
                          for line in self.record("t")["lines"]],
                         [("Theirs", None, True), ("Ours", "#ff0000", None)])

    def test_only_keeps_the_lines_asked_for(self):
        self.write("u.csv", TIMES)
        self.draw(TIMES, "u.csv", "--only", "t/b")
        self.assertEqual([point["y"] for point in self.record("t")["points"]], [2, 2, 1])
        self.assertFalse((self.folder / "out/u.json").exists())

    def test_mistakes(self):
        self.write("t.csv", TIMES)
        self.write("work.yaml", "theme: paper\nflops: 1")
        self.write("names.yaml", "line_names: [x, y]")
        self.write("bare.csv", "n,a,b\n1,1.5,2.5\n2,2.5,3.5\n")
        for words, message in (
                (("--kind", "bar"), "did you mean 'bars'"), (("--y-lim", "5,1"), "below the high"),
                (("--x-lim", "5"), "a low and a high"), (("--font-size", "0"), "from 4 to 72"),
                (("--size", "3cmx2cm"), "3.3inx2.1in"), (("--panels", "0"), "from 1 to 36"),
                (("--only", "u"), "matches no chart"), (("--baseline", "c"), "no chart has"),
                (("--guides", "a,c"), "'c'"), (("--y-log", "--y-linear"), "disagree"),
                (("bare.csv", "--baseline", "a"), "add --better"),
                (("--spec", "work.yaml"), "work.yaml:2:1: 'flops' is no label"),
                (("--spec", "names.yaml"), "no line 'x'")):
            self.assertIn(message, self.plot("t.csv", *words, status=2))
        self.assertIn("b.yaml:6:8: expected [LOW, HIGH]",
                      self.refuse(SWEEP + "y_lim: 800\nworkload: {formula: n}"))


class Peaks(StandInTest):
    def test_a_formula_of_a_peak_is_a_guide_and_a_run_records_its_roofs(self):
        lines = {"plain": {}, "limit": {"formula": "0.9 * peak_gbps"}}
        self.measure(kernels(lines, ylabel="GB/s", bytes=1e6, flops=1e7, kind="roofline"))
        self.assertNotIn("kind: auto", self.last.stderr)
        plain, limit = self.record()["lines"]
        self.assertEqual((plain.get("guide"), limit.get("guide")), (None, True))
        self.assertGreater(plain["peak_tflops"], 0)


if __name__ == "__main__":
    unittest.main()
