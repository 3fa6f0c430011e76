"""Each claim of a table's sentence, and each bold figure, against a plain reading of the table."""

import json
import math
import pathlib
import random
import re
import unittest

from records import ProgramTest

TABLES = 400
REPORTS = pathlib.Path(__file__).parents[2] / "reports"
RATIO = r"([\d.]+)×"
MARGIN = rf"(?: \(by {RATIO}(?: to {RATIO})?\))?"


def random_point(draw, y, kind):
    status = draw.choices(
        ["ok", "failed", "skipped", "timeout"], [1 - kind["gaps"], *[kind["gaps"] / 3] * 3]
    )[0]
    if status != "ok":
        return {"status": status}
    point = {"status": "ok", "y": y, "flags": ["noisy"] * (draw.random() < kind["flags"])}
    if kind["band"]:
        point.update(
            y_min=y - abs(y) * kind["band"] * draw.random(),
            y_max=y + abs(y) * kind["band"] * draw.random(),
        )
    if kind["precision"]:
        point.update(seconds=1, precision=kind["precision"] * draw.random())
    return point


def random_record(seed):
    """Lines that lead, tie, cross and scatter, with the rows in any order."""
    draw = random.Random(seed)
    names = list("ABCDE"[: draw.choice([1, 2, 2, 2, 3, 3, 5])])
    kind = {
        "gaps": draw.choice([0, 0, 0.1, 0.6]),
        "flags": draw.choice([0, 0, 0.2]),
        "band": draw.choice([0, 0, 0.1]),
        "precision": draw.choice([0, 0, 0.06]),
    }
    shift = draw.choice([0] * 9 + [110])
    curves = {
        name: (
            draw.choice([100, 100, 101, 250]),
            draw.choice([0, 0, 0.2, -0.2]),
            draw.choice([0, 0.01, 0.01, 0.2]),
        )
        for name in names
    }
    guides = ["G"] * (draw.random() < 0.3)
    better = draw.choice(["higher"] * 5 + ["lower"] * 5 + [None])
    sizes = list(range(1, draw.choice([2, 3, 6, 10])))
    draw.shuffle(sizes)
    spell = draw.choice([int, int, int, "k{}".format])
    points = []
    for n in sizes:
        for name, (level, slope, scatter) in curves.items():
            y = level * math.exp(slope * (n - 4) + scatter * draw.gauss(0, 1)) - shift
            points.append({"x": {"n": spell(n)}, "line": name, **random_point(draw, y, kind)})
        points += [
            {
                "x": {"n": spell(n)},
                "line": name,
                "status": "ok",
                "y": 1 if better == "lower" else 2000,
            }
            for name in guides
        ]
    return {
        "format": 1,
        "plot_name": f"t{seed}",
        "x_names": ["n"],
        "line_names": guides + names,
        "lines": [{"name": name, "guide": name == "G"} for name in guides + names],
        "better": better,
        "points": points,
    }


class Oracle:
    """Compares every pair of lines at every x, by the rule in docs/pages.md."""

    def __init__(self, record):
        self.sign = {"higher": 1, "lower": -1}.get(record["better"], 0)
        self.cells = {(p["x"]["n"], p["line"]): p for p in record["points"]}
        self.lines = [name for name in record["line_names"] if name != "G"]
        self.xs = sorted(
            {x for (x, name), p in self.cells.items() if name != "G" and p["status"] != "skipped"}
        )

    def present(self, x):
        return [name for name in self.lines if "y" in self.cells[x, name]]

    def y(self, x, name):
        return self.cells[x, name]["y"]

    def reach(self, x, name):
        p = self.cells[x, name]
        noise = abs(p["y"]) * max(0.015, p.get("precision", 0))
        ends = [p["y"] - noise, p["y"] + noise]
        ends += [p["y_min"], p["y_max"]] if "y_min" in p and "precision" not in p else []
        return [self.sign * end for end in ends]

    def unbeaten(self, x):
        names = self.present(x)
        if len(names) < 2 or not self.sign:
            return []
        return [
            a
            for a in names
            if not any(min(self.reach(x, b)) > max(self.reach(x, a)) for b in names)
        ]

    def led_by(self, name):
        return [x for x in self.xs if self.unbeaten(x) == [name]]

    def tied(self):
        return [x for x in self.xs if len(self.unbeaten(x)) > 1]

    def runner_up(self, x, name):
        return max(
            (other for other in self.present(x) if other != name),
            key=lambda other: self.sign * self.y(x, other),
        )

    def ratios(self, name, xs):
        pairs = [(self.y(x, name), self.y(x, self.runner_up(x, name))) for x in xs]
        return [(a / b) ** self.sign for a, b in pairs] if min(map(min, pairs)) > 0 else None


class Seeded(ProgramTest):
    def take(self, pattern):
        """Consumes the next words if they match, so that in the end none are left unchecked."""
        match = re.match(pattern, self.rest)
        if match:
            self.rest = self.rest.removeprefix(match[0])
        return match

    def assert_rounds(self, text, number):
        self.assertLessEqual(abs(float(text) - number), max(0.005 * number, 0.00501))

    def check_margin(self, oracle, name, xs, least, most):
        ratios = oracle.ratios(name, xs)
        self.assertEqual(least is None, ratios is None)
        if ratios:
            self.assert_rounds(least, min(ratios))
            self.assert_rounds(most or least, max(ratios))

    def check_coverage(self, oracle, match, count):
        self.assertEqual(
            match.groups() if match else (str(count),) * 2, (str(count), str(len(oracle.xs)))
        )

    def check_sweep(self, oracle, coverage):
        match = self.take(
            rf"(\w) is (?:{RATIO} )?better than (the next best line|\w)(?: \({RATIO} to {RATIO}\))?"
        )
        if not match:
            return None
        name, mean, rival, least, most = match.groups()
        xs = [x for x in oracle.xs if name in oracle.present(x) and len(oracle.present(x)) > 1]
        self.assertEqual(oracle.led_by(name), xs)
        self.check_coverage(oracle, coverage, len(xs))
        rivals = {oracle.runner_up(x, name) for x in xs}
        self.assertEqual(rival, rivals.pop() if len(rivals) == 1 else "the next best line")
        self.check_margin(oracle, name, xs, least or mean, most)
        if mean:
            self.assert_rounds(mean, math.prod(oracle.ratios(name, xs)) ** (1 / len(xs)))
        self.seen.add("sweep")
        return len(xs)

    def check_runs(self, oracle):
        count, name = 0, None
        place = r"(?:at n=(\d+)|up to n=(\d+)|from n=(\d+) on|from n=(\d+) to n=(\d+))"
        while match := self.take(rf"(?:(\w) leads|, then (\w)| and) {place}{MARGIN}"):
            first, then, at, up_to, on, start, end, least, most = match.groups()
            name = first or then or name
            low, high = float(at or on or start or "-inf"), float(at or up_to or end or "inf")
            xs = [x for x in oracle.xs if low <= x <= high and oracle.present(x)]
            self.assertLessEqual(set(xs), set(oracle.led_by(name)))
            self.check_margin(oracle, name, xs, least, most)
            count += len(xs)
            self.seen.add("crossover" if then else "stretch")
        return count

    def check_counts(self, oracle):
        count = 0
        while match := self.take(
            rf"(?:(\w) leads at (\d+) of {len(oracle.xs)} points|, (\w) at (\d+)){MARGIN}"
        ):
            name, wins = match[1] or match[3], int(match[2] or match[4])
            self.assertEqual(wins, len(oracle.led_by(name)))
            self.check_margin(oracle, name, oracle.led_by(name), match[5], match[6])
            count += wins
            self.seen.add("counts")
        others = self.take(r", other lines at (\d+)")
        return count + (int(others[1]) if others else 0)

    def check_tie(self, oracle):
        xs = oracle.tied()
        front = [name for name in oracle.lines if all(name in oracle.unbeaten(x) for x in xs)]
        if len(front) < 2:
            self.assertTrue(self.take("[Nn]o line leads by more than noise"))
            return
        names = f"{', '.join(front[:-1])} and {front[-1]}"
        self.assertTrue(
            self.take(
                names
                if len(front) < 4
                else f"{front[0]}, {front[1]} and {len(front) - 2} other lines"
            )
        )
        ends = [(min(ys), max(ys)) for ys in ([oracle.y(x, name) for name in front] for x in xs)]
        gaps = [
            0 if low == high else 100 * (high / low - 1) if low > 0 else math.inf
            for low, high in ends
        ]
        gap, far = max(gaps), sum(each > 25 for each in gaps)
        if 0 < 2 * far < len(xs):
            self.assertTrue(self.take(f" are within noise, which is over 25% at {far} points?"))
            return
        if gap > 25:
            self.assertTrue(self.take(" are too noisy to tell which is better"))
            return
        self.assertEqual(
            bool(self.take(" share the lead and")), any(oracle.present(x) != front for x in xs)
        )
        match = self.take(
            r" are (?:(equal)|within ([\d.]+)% of each other"
            r"|within noise \(at most ([\d.]+)% apart\))"
        )
        said = 0 if match[1] else float(match[2] or match[3])
        self.assertTrue(gap - 1e-6 <= said <= gap + 0.1001, gap)
        self.seen.add("tie")

    def check_result(self, oracle):
        if not any(oracle.unbeaten(x) for x in oracle.xs):
            self.assertTrue(
                self.take(
                    r"(?:\w: (?:no values|-?[\d.,]+(?: to -?[\d.,]+)?)(?:; )?)+"
                    r"(?:and \d more)?(?=\.(?: |$))"
                )
            )
            return
        coverage = self.take(r"At (\d+) of (\d+) points, ")
        led = (
            self.check_sweep(oracle, coverage)
            or self.check_runs(oracle)
            or self.check_counts(oracle)
        )
        self.assertEqual(led, sum(len(oracle.led_by(name)) for name in oracle.lines))
        if not led:
            self.check_coverage(oracle, coverage, len(oracle.tied()))
        elif oracle.tied():
            self.assertTrue(self.take(f"; at {len(oracle.tied())} other points? "))
        if oracle.tied():
            self.check_tie(oracle)

    def check_caveats(self, oracle, has_guide):
        figures = [(x, name) for x in oracle.xs for name in oracle.present(x)]
        if has_guide and oracle.sign > 0 and any(oracle.y(*each) > 0 for each in figures):
            match = self.take(r" (\w) reaches ([\d.]+)% of G\.")
            best = max(oracle.y(*each) for each in figures)
            self.assertIn(best, [oracle.y(x, name) for x, name in figures if name == match[1]])
            self.assertAlmostEqual(float(match[2]) / (best / 20), 1, delta=0.05)
            self.seen.add("guide")
        words = {"skipped": "skipped", "failed": "failed", "timeout": "timed out"}
        gaps = {
            name: [
                oracle.cells[x, name]["status"] for x in oracle.xs if name not in oracle.present(x)
            ]
            for name in oracle.lines
        }
        gaps = [(name, statuses) for name, statuses in gaps.items() if statuses]
        for name, statuses in gaps[:2]:
            where = f" at {len(statuses)} of {len(oracle.xs)} points" * (
                len(statuses) < len(oracle.xs)
            )
            why = ", ".join(word for status, word in words.items() if status in statuses)
            self.assertTrue(self.take(rf";? {name} has no figure{where} \({why}\)\.?"))
            self.seen.add("gaps")
        self.assertEqual(
            bool(self.take(rf"; {len(gaps) - 2} more lines? ha\w+ gaps\.")), len(gaps) > 2
        )
        flagged = sum(bool(oracle.cells[each]["flags"]) for each in figures)
        self.assertEqual(
            bool(self.take(rf" {flagged} of {len(figures)} figures? \w+ flagged \(noisy\)\.")),
            flagged > 0,
        )

    def check_bold(self, oracle, record, text):
        rows = [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| ")][1:]
        bold = {
            row[0]: [name for name, cell in zip(record["line_names"], row[1:]) if "**" in cell]
            for row in rows
        }
        for x in oracle.xs:
            self.assertEqual(bold[str(x)], oracle.unbeaten(x))

    def test_every_claim_is_true_and_nothing_is_left_out(self):
        records = {f"t{seed}": random_record(seed) for seed in range(TABLES)}
        for name, record in records.items():
            (self.folder / f"{name}.json").write_text(json.dumps(record))
        printed = self.program(
            "plot", ".", "-o", "out", "--images", "svg", "--format", "markdown"
        ).stdout
        self.seen = set()
        for text in printed.split("### ")[1:]:
            record = records.pop(text.split()[0])
            oracle = Oracle(record)
            self.rest = re.search(r"\*\*Result:\*\* (.*)", text)[1]
            with self.subTest(table=record["plot_name"], sentence=self.rest):
                self.check_result(oracle)
                self.assertTrue(self.take(r"\."))
                self.check_caveats(oracle, "G" in record["line_names"])
                self.assertEqual(self.rest, "")
                self.check_bold(oracle, record, text)
        self.assertEqual(records, {})
        self.assertEqual(
            self.seen, {"sweep", "stretch", "crossover", "counts", "tie", "guide", "gaps"}
        )


class Known(ProgramTest):
    def sentence(self, csv):
        (self.folder / "t.csv").write_text(csv)
        return (
            self.program("plot", "t.csv", "-o", "out")
            .stdout.splitlines()[-1]
            .removeprefix("Result: ")
        )

    def test_a_line_that_mostly_has_no_figure_is_not_simply_best(self):
        self.assertEqual(
            self.sentence(
                "n,A (ms),B (ms)\n1,1.000,2.700\n2,,5.000\n3,,6.000\n4,,7.000\n5,,8.000\n"
            ),
            "At 1 of 5 points, A is 2.70× as fast as B. "
            "A has no figure at 4 of 5 points (skipped).",
        )

    def test_no_line_leads_by_the_rounding_of_its_last_digit(self):
        self.assertIn("too noisy to tell", self.sentence("n,A (ms),B (ms)\n1,0.01,0.02\n"))
        self.assertEqual(self.sentence("n,A (ms),B (ms)\n1,0.01,0.02\n2,5.01,5.02\n3,9.01,9.02\n"),
                         "A and B are within noise, which is over 25% at 1 point.")
        self.assertIn("A is better", self.sentence("n,A (error),B (error)\n1,0,0.0125\n"))
        self.assertIn("A is 2.00×", self.sentence("n,A (ms),B (ms)\n1,0.010,0.020\n"))
        self.assertIn("too noisy to tell", self.sentence(
            "# size count type redop time algbw busbw #wrong time algbw busbw #wrong\n"
            "1024 256 float sum 147.1 0.01 0.01 0 123.1 0.01 0.02 0\n"))

    def test_a_crossover_is_spelt_as_on_the_axis(self):
        rows = "".join(f"{4096 * 4 ** i},{2 ** i:.3f},5.000\n" for i in range(5))
        self.assertEqual(
            self.sentence("n,A (ms),B (ms)\n" + rows),
            "A leads up to n=64Ki (by 1.25× to 5.00×), "
            "then B from n=256Ki on (by 1.60× to 3.20×).",
        )

    def test_kinds_of_memory_are_no_rivals(self):
        self.assertEqual(
            self.sentence("n,peak_allocated_gb,peak_reserved_gb\n1,1,2\n2,3,6\n"),
            "peak_allocated_gb: 1 to 3; peak_reserved_gb: 2 to 6.",
        )

    def test_a_small_steady_lead_is_given_as_it_is(self):
        self.assertEqual(
            self.sentence("n,A (ms),B (ms)\n1,100,102\n2,200,201\n"),
            "A and B are within 2% of each other.",
        )

    def test_the_peak_does_not_win_a_real_report(self):
        record = json.loads((REPORTS / "softmax/softmax.json").read_text())
        fused, passes, peak = (
            [p["y"] for p in record["points"] if p["line"] == name] for name in record["line_names"]
        )
        ratios = [a / b for a, b in zip(fused, passes)]
        printed = self.program("plot", REPORTS / "softmax/softmax.json", "-o", "out").stdout
        self.assertIn(
            f"Result: Fused is {math.prod(ratios) ** (1 / len(ratios)):.2f}× as fast as "
            "Three passes "
            f"({min(ratios):.2f}× to {max(ratios):.2f}×). "
            f"Fused reaches {max(fused) / peak[0]:.0%} of DRAM peak.",
            printed,
        )


if __name__ == "__main__":
    unittest.main()
