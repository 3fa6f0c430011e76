"""Speed-ups, guides, limits and bars: what a figure and its words must agree on."""

import json
import re
import unittest

from figures import BLUE, ORANGE, SVG, TIMES, FigureTest
from program import ROOT

PAPER = ("--kind", "bars", "--theme", "paper")
GAPS = "n,a (ms),b (ms),c (ms)\n1,10,20,30\n2,,20,30\n4,,22,33\n"
SOFTMAX = ROOT / "reports/softmax"


def pattern_of(picture, colour):
    """The slopes of the white lines on the first bars of a colour."""
    paths = list(picture.root.iter(f"{SVG}path"))
    after = next(b for a, b in zip(paths, paths[1:]) if a.get("fill") == colour)
    if after.get("stroke") != "#ffffff":
        return set()
    ends = re.findall(r"M(\S+) ([-\d.]+)L(\S+) ([-\d.]+)", after.get("d"))
    return {round((float(y2) - float(y1)) / (float(x2) - float(x1)))
            for x1, y1, x2, y2 in ends if abs(float(x2) - float(x1)) > 1}


class Bars(FigureTest):
    def test_a_line_keeps_its_pattern(self):
        main = self.draw(TIMES, *PAPER, "--baseline", "a", "--panels", "2")
        self.assertTrue(pattern_of(main, ORANGE))
        for name in ("t-speedup", "panels"):
            self.assertEqual(pattern_of(self.picture(name), ORANGE), pattern_of(main, ORANGE))
        self.assertIn("Speed-up over a", self.picture("panels").texts)

    def test_the_rule_at_one_looks_like_no_guide(self):
        self.plot(str(SOFTMAX), "--baseline", "Three passes")
        dashes = {path.get("stroke-dasharray")
                  for path in self.picture("softmax-speedup").root.iter(f"{SVG}path")}
        self.assertEqual(len(dashes - {None}), 2)

    def test_panels_keep_the_colours_of_their_own_charts(self):
        self.write("u.csv", "n,c (ms)\n1,1\n2,2\n")
        self.draw(TIMES, "u.csv", "--panels", "2")
        for name in ("u", "panels"):
            self.assertTrue(self.picture(name).paths(stroke="#009e73"), name)

    def test_a_cut_bar_has_a_break_at_each_cut_end(self):
        for limits, count in (("0,10", 0), ("0,5", 2), ("1.5,5", 7)):
            picture = self.draw(TIMES, *PAPER, "--y-lim", limits)
            self.assertEqual(len(picture.paths(fill="#ffffff")), count, limits)

    def test_limits_that_leave_nothing_are_refused(self):
        self.write("t.csv", TIMES)
        self.assertIn("from 0.001 to 0.008 in s",
                      self.plot("t.csv", "--ylabel", "s", "--y-lim", "1,8", status=2))
        self.assertIn("from 1 to 3 in n", self.plot("t.csv", "--x-lim", "5,9", status=2))

    def test_a_missing_bar_is_crossed(self):
        self.write("t.csv", GAPS)
        self.assertIn("Crossed: 2 bars with no figure", self.plot("t.csv", *PAPER))
        self.assertEqual(len(self.picture().paths(stroke=BLUE)), 2)

    def test_a_value_stays_at_its_bar_under_the_rule(self):
        picture = self.draw("n,a (ms),b (ms)\n1,95,100\n2,200,100\n", *PAPER, "--baseline", "a",
                            name="t-speedup")
        tops = sorted({y for _, y in picture.paths(fill=ORANGE)[-1]})[:2]
        labels = {each.text: float(each.get("y")) for each in picture.labels
                  if each.get("text-anchor") == "middle"}
        self.assertAlmostEqual(tops[0] - labels["2.00×"], tops[1] - labels["0.95×"], delta=0.1)

    def test_a_ring_keeps_clear_of_its_value(self):
        points = [{"x": {"n": n}, "line": "a", "status": "ok", "y": y, "flags": ["noisy"]}
                  for n, y in ((1, 958), (2, 300))]
        self.write("t.json", json.dumps({"format": 1, "plot_name": "t", "x_names": ["n"],
                                         "line_names": ["a"], "ylabel": "GB/s", "points": points}))
        self.plot("t.json", *PAPER)
        picture = self.picture()
        top = min(y for _, y in picture.paths(fill=BLUE)[-1])
        label = next(each for each in picture.labels if each.text == "958")
        self.assertGreater(top - float(label.get("y")), float(label.get("font-size")))

    def test_stacked_heatmaps_label_their_columns_once(self):
        picture = self.draw("m,k,a (ms),b (ms)\n10,7,1,2\n20,7,1,2\n10,3,1,2\n20,3,1,2\n",
                            "--kind", "heatmap", "--size", "400x800")
        self.assertEqual(picture.texts.count("20"), 1)


class Words(FigureTest):
    def printed(self, csv, *words):
        self.write("t.csv", csv)
        return self.program("plot", "t.csv", "-o", "out", "--images", "svg", *words).stdout

    def test_speedups_are_printed_once(self):
        for form in ("latex", "markdown", "csv"):
            text = self.printed(GAPS, "--baseline", "a", "--format", form)
            self.assertIn("b speed-up", text)
            self.assertNotIn("speedup", text)

    def test_speedups_alone_say_where_the_baseline_is_missing(self):
        text = self.printed(GAPS, "--baseline", "a", "--measure", "speedup", "--format", "markdown")
        for words in ("At 1 of 3 points", "b (×)", "The baseline is a."):
            self.assertIn(words, text)

    def test_fewer_bytes_are_no_speedup(self):
        text = self.printed("n,a (MiB),b (MiB)\n1,4,1\n2,8,2\n", "--baseline", "a")
        self.assertIn("b: 4.00× improvement over a", text)
        self.assertNotIn("speed-up", text)
        self.assertIn("Improvement over a", self.picture("t-speedup").texts)

    def test_a_guide_is_no_rival(self):
        text = self.printed(TIMES, "--guides", "a")
        self.assertIn("Result: b: 1 to 2 ms.\n", text)
        text = self.printed(GAPS, "--guides", "c", "--baseline", "a")
        self.assertEqual(re.findall(r"^(.): .* speed-up over", text, re.M), ["b"])
        self.assertIn("c speed-up", text)

    def test_a_log_axis_reaches_the_speedups(self):
        picture = self.draw(TIMES, "--baseline", "a", "--y-log", name="t-speedup")
        [points] = [each for each in picture.paths(stroke=ORANGE) if len(each) == 3][:1]
        at_2, at_3, at_8 = (y for _, y in points)
        self.assertAlmostEqual((at_2 - at_3) / (at_2 - at_8), 0.2925, places=2)

    def test_a_row_spells_a_number_in_one_way(self):
        rows = "".join(f"{m},{n},1\n" for m in (16, 64, 1000) for n in (16, 64, 1000))
        self.assertIn("1,000 & 1,000", self.printed("m,n,a (ms)\n" + rows, "--format", "latex"))

    def test_remedies(self):
        self.assertIn("the guide 'DRAM peak' is left out", self.plot(SOFTMAX, "--ylabel", "us"))
        self.assertIn("add `measures: [registers]`",
                      self.plot(SOFTMAX, "--measure", "registers", status=2))

    def test_a_tooltip_has_the_share_of_the_drawn_roof(self):
        points = [{"x": {"n": n}, "line": "a", "status": "ok", "y": 1, "seconds": 1, "bytes": 1e12,
                   "flops": flops, "percent_of_peak": 77} for n, flops in ((1, 2e12), (2, 30e12))]
        self.write("t.json", json.dumps({"format": 1, "plot_name": "t", "x_names": ["n"],
                                         "line_names": ["a"], "ylabel": "s", "points": points}))
        self.plot("t.json", "--kind", "roofline", "--compute-roof", "60", "--memory-roof", "4000")
        page = (self.folder / "out/index.html").read_text()
        self.assertEqual(re.findall(r"(\d+)% of (peak|the roof)", page),
                         [("25", "the roof"), ("50", "the roof")])


if __name__ == "__main__":
    unittest.main()
