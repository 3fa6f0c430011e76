"""Figures that no work can have, and regressions that a large suite must not hide."""

import json
import unittest

from results import InScratch, record, write


def gbench(path, times, scatter=0.001):
    """Google Benchmark's JSON, with five repetitions of each name."""
    runs = [{"name": name, "run_type": "iteration", "iterations": 10, "time_unit": "ns",
             "real_time": time * (1 + scatter * step), "cpu_time": time}
            for name, time in times.items() for step in (0, 1, -1, 2, -2)]
    return write(path, json.dumps({"context": {"num_cpus": 4}, "benchmarks": runs}))


def families(count, slower=0, factor=1):
    return {f"f{i}/{size}": (10 + i) * size * (factor if i < slower else 1)
            for i in range(count) for size in (8, 16, 32)}


class Verdicts(InScratch):
    def diff(self, *words, status=0):
        return json.loads(self.call("diff", *words, "--format", "json", status=status).stdout)

    def counts(self, *words, status=0):
        summary = self.diff(*words, status=status)["summary"]
        return {verdict: count for verdict, count in summary.items() if count}


class Impossible(Verdicts):
    def point(self, old, new, unit="ms", status=0):
        write("old.json", record("a", [old], ylabel=unit))
        write("new.json", record("a", [new], ylabel=unit))
        point, = self.diff("old.json", "new.json", status=status)["points"]
        return point["verdict"], point.get("reason")

    def test_a_time_or_a_rate_that_cannot_be_is_broken(self):
        for unit, new, reason in [("ms", 0, "time is zero"), ("ns/op", -1, "time is negative"),
                                  ("GB/s", 0, "rate is zero"), ("tokens/s", -2, "rate is negative"),
                                  ("TFLOPS", 1e999, "rate is infinite")]:
            write("old.json", record("a", [5], ylabel=unit))
            write("new.json", record("a", [new], ylabel=unit).replace("Infinity", '"inf"'))
            point, = self.diff("old.json", "new.json", status=1)["points"]
            self.assertEqual((point["verdict"], point["reason"]), ("broken", f"the {reason}"))

    def test_a_column_whose_name_says_what_it_holds(self):
        for name, verdict in [("tok_s", "broken"), ("p99_latency", "broken"), ("errors", "better")]:
            write("old.csv", f"n,{name}\n1,100.5\n2,200.5\n")
            write("new.csv", f"n,{name}\n1,0.0\n2,0.0\n")
            self.assertEqual(self.counts("old.csv", "new.csv", status=int(verdict == "broken")),
                             {verdict: 2})

    def test_a_difference_of_times_may_be_negative(self):
        for line, is_broken in (("diff_ms", False), ("BM_diff", True)):
            sides = [write(f"y{y}.json", record("a", [y], line)) for y in (1, -1)]
            self.assertEqual("broken" in self.counts(*sides, status=int(is_broken)), is_broken)

    def test_a_size_may_be_zero(self):
        self.assertEqual(self.point(5, 0, "MB"), ("better", None))

    def test_on_both_sides_it_is_neither_the_same_nor_better(self):
        for old, new in [(-1, -1), (-1, -9), (0, -1), (0, 0)]:
            self.assertEqual(self.point(old, new)[0], "unclear")
        text = self.call("diff", "old.json", "new.json").stdout
        self.assertTrue(text.startswith("caution: 1 point has a time or a rate that is zero"), text)

    def test_a_point_that_was_mended_is_added(self):
        write("old.json", record("a", [-1, 0, 3], ylabel="GB/s"))
        write("new.json", record("a", [5, 5, 3], ylabel="GB/s"))
        diff = self.diff("old.json", "new.json")
        self.assertEqual([each["verdict"] for each in diff["points"]], ["added", "added", "same"])
        self.assertIn("the old side lists them but has no usable value", diff["unpaired"])

    def test_one_run_of_several(self):
        for name, y in (("zero", 0), ("a", 10), ("b", 10), ("slow", 40)):
            write(f"{name}.json", record("a", [y]))
        self.assertEqual(self.counts("a.json", "b.json", "--new", "zero.json", status=1),
                         {"broken": 1})
        point, = self.diff("zero.json", "slow.json", "--old", "a.json", status=1)["points"]
        self.assertEqual((point["verdict"], round(point["ratio"], 9)), ("worse", 4))

    def test_a_zero_that_rounding_explains(self):
        write("old.csv", "n,A (ms)\n1,0.0\n2,0.1\n3,0.0\n4,7.5\n")
        write("new.csv", "n,A (ms)\n1,0.0\n2,0.0\n3,7.5\n4,0.0\n")
        diff = self.diff("old.csv", "new.csv", status=1)
        self.assertEqual([each["verdict"] for each in diff["points"]],
                         ["same", "unclear", "worse", "broken"])
        self.assertIn("1 point has a figure that is rounded to 0", diff["cautions"][0])
        self.assertEqual(self.counts("old.csv", "old.csv"), {"same": 4})


class Steady(Verdicts):
    def test_repetitions_that_agree_narrow_the_margin(self):
        for scatter, verdict in ((0.002, "worse"), (0.007, "unclear")):
            sides = [gbench(f"{n}.json", families(1, n, 1.1), scatter) for n in (0, 1)]
            self.assertEqual(self.counts(*sides, status=int(verdict == "worse")), {verdict: 3})

    def test_one_unsteady_side_is_enough_to_keep_it_wide(self):
        sides = gbench("a.json", families(1), 0.007), gbench("b.json", families(1, 1, 1.1), 0.002)
        self.assertEqual(self.counts(*sides), {"unclear": 3})

    def test_lines_that_move_together_vouch_for_one_another(self):
        old = gbench("old.json", families(60))
        for slower, verdict in ((1, "unclear"), (30, "worse"), (60, "worse")):
            new = gbench("new.json", families(60, slower, 1.13))
            diff = self.diff(old, new, status=int(verdict == "worse"))
            self.assertEqual([line["verdict"] for line in diff["lines"]],
                             [verdict] * slower + ["same"] * (60 - slower))
            self.assertEqual(diff["summary"][verdict], 3 * slower)

    def test_lines_that_got_better_do_not_vouch_for_one_that_got_worse(self):
        times = {**families(60, 60, 0.5), **families(1, 1, 1.13)}
        sides = gbench("old.json", families(60)), gbench("new.json", times)
        self.assertEqual(self.counts(*sides), {"better": 177, "unclear": 3})

    def test_benchmarks_without_a_sweep(self):
        times = {f"case{i:03}": 10.5 + i for i in range(300)}
        old = gbench("old.json", times)
        for names, factor, verdict in [(list(times)[7:8], 1.3, "worse"),
                                       (list(times)[7:8], 1.21, "unclear"),
                                       (list(times)[::10], 1.21, "worse"),
                                       (list(times), 1.2, "worse")]:
            new = gbench("new.json", {**times, **{name: times[name] * factor for name in names}})
            counts = self.counts(old, new, status=int(verdict == "worse"))
            self.assertEqual(counts[verdict], len(names))


if __name__ == "__main__":
    unittest.main()
