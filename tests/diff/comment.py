"""A diff in words: the pull request's comment, and the same sentences elsewhere."""

import html
import json
import pathlib
import re
import unittest

from results import InScratch, record, write

SIZES = [2**i for i in range(16, 24)]


def table(unit="ms", **lines):
    """Each line is a factor, or a factor for each size."""
    factors = [[y] * len(SIZES) if isinstance(y, (int, float)) else y for y in lines.values()]
    return "size," + ",".join(f"{name} ({unit})" for name in lines) + "\n" + "".join(
        f"{size}," + ",".join(f"{(i + 1) * line[i]:.6f}" for line in factors) + "\n"
        for i, size in enumerate(SIZES))


def at_4mi(factor, others=1):
    return [factor if size == 2**22 else others for size in SIZES]


class Comment(InScratch):
    def comment(self, *words, status=1):
        return self.call("diff", "old", "new", "--format", "markdown", *words, status=status).stdout

    def unfolded(self, **how):
        return [line for line in self.comment(**how).split("<details>")[0].splitlines() if line]

    def test_the_largest_regression_comes_first_be_it_a_line_or_a_point(self):
        for name in ("add", "mul", "sub"):
            write(f"old/{name}.csv", table(A=1, B=1))
        write("new/add.csv", table(A=1.25, B=0.25))
        write("new/sub.csv", table(A=1, B=1))
        line = "- **1.25x slower overall** in add / A"
        for factor, order in ((1.6, 1), (1.2, -1)):
            write("new/mul.csv", table(A=1, B=at_4mi(factor)))
            point = f"- **{factor}x slower at size=4Mi** in mul / B"
            self.assertEqual(self.unfolded()[:4], [
                f"### Performance: Up to {max(factor, 1.25)}x slower in 2 of 3 benchmarks; "
                "4x faster in 1", *[point, line][::order], "- 4x faster overall in add / B"])

    def test_the_mean_of_a_line_that_partly_moved_is_no_bound(self):
        for side, factor in (("old", 1), ("new", 1.5)):
            write(f"{side}/a.csv", "n,A (ms)\n" + "".join(
                f"{n},{100 * (factor if n % 4 < 2 else 1)}\n" for n in range(16)))
        self.assertRegex(self.comment().splitlines()[0],
                         r": 1\.2\d*x slower on average$")

    def test_a_factor_needs_no_unit(self):
        for unit, factor, words in [("ms", 1.6, "1.6x slower"), ("GB/s", 1 / 1.6, "1.6x slower"),
                                    ("GB/s", 2.5, "2.5x faster"), ("MB", 1.5, "1.5x larger"),
                                    ("widgets", 0.5, "2x lower"), ("ms", 1.043, "1.043x slower")]:
            write("old/a.csv", table(unit, A=1))
            write("new/a.csv", table(unit, A=factor))
            self.assertIn(f"{words} overall", self.comment(status=int("faster" not in words)))

    def test_a_line_that_moved_both_ways_is_told_both_ways(self):
        write("old/a.csv", table(A=1))
        write("new/a.csv", table(A=[0.1] + [1.3] * 7))
        sentences = self.unfolded()[1:3]
        self.assertRegex(sentences[0], r"^- \*\*1.3x slower at size=.*with 7 of 8 points worse$")
        self.assertEqual(sentences[1], "- 10x faster at size=64Ki in a / A")

    def test_a_figure_with_no_ratio_is_given_as_it_is(self):
        for old, new, unit, word in ((0, 5, "ms", "slower"), (-8, -2, "MB", "larger")):
            write("old/a.json", record("a", [old], ylabel=unit))
            write("new/a.json", record("a", [new], ylabel=unit))
            self.assertIn(f"**{word}, from {old} to {new}, at size=1**", self.comment())

    def test_every_output_has_the_same_sentences(self):
        write("old/a.csv", table(A=1))
        write("new/a.csv", table(A=at_4mi(3, 1.25)))
        sentence = "3x slower at size=4Mi in a / A, and 1.39x overall"
        text = self.call("diff", "old", "new", "-o", "out", "--images", "svg", status=1).stdout
        self.assertTrue(text.endswith(f"\nUp to 3x slower:\n  {sentence}\n"), text)
        self.assertIn(sentence, self.comment().replace("**", ""))
        page = html.unescape(pathlib.Path("out/index.html").read_text(encoding="utf-8"))
        self.assertIn("<h1>Up to 3x slower</h1>", page)
        self.assertIn(sentence, page)

    def test_a_broken_point_leads_with_its_reason_which_stays_text(self):
        write("old/a.json", record("a", [1, 2, 3]))
        new = json.loads(record("a", [9, "wrong", "wrong"]))
        new["points"][2]["message"] = "ask @octocat about #12 <b>\nsecond line"
        write("new/a.json", json.dumps(new))
        self.assertEqual(self.unfolded()[:2], [
            "### Performance: 2 points broken; up to 9x slower",
            "- **broken at size=4** in a / A, with 2 of 3 points broken<br>"
            "`wrong: ask @octocat about #12 <b>`"])
        points = json.loads(self.call("diff", "old", "new", "--format", "json", status=1).stdout)
        self.assertEqual([point.get("reason") for point in points["points"]],
                         [None, None, new["points"][2]["message"]])

    def test_no_name_makes_a_mention_a_link_or_markup(self):
        for name in ("@all", "#12", "GH-12", ":x:", "*a*", "_a_", "</details>", "www.a.org", "$x$"):
            write("old/a.json", record("a", [1], line=name))
            write("new/a.json", record("a", [2], line=name))
            outside_code = re.sub(r"`[^`\n]*`|^</details>$", "", self.comment(), flags=re.M)
            self.assertNotIn(name, outside_code)

    def test_what_is_not_folded_stays_short(self):
        names = [f"{'長' * 300}{i}" for i in range(60)]
        for side, factor in (("old", 1), ("new", 2)):
            args = {name: factor for name in names}
            for i, name in enumerate(names):
                write(f"{side}/{i}.json", record(name, [factor], line=name, args=args))
        top = self.unfolded()
        self.assertLess(len(top), 18)
        self.assertIn("- and 55 more that are worse", top)
        self.assertIn("> **mismatch:** 57 more, below", top)
        self.assertFalse([line for line in top if line.startswith("|")])
        self.assertLess(len(self.comment().encode()), 65536)


if __name__ == "__main__":
    unittest.main()
