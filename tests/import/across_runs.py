"""Other tools' results in diff: what must still be paired, and what must not pass."""

import json
import os
import unittest

from program import ProgramTest


def gbench(times):
    return json.dumps({"context": {}, "benchmarks": [
        {"name": name, "run_type": "iteration", "real_time": time} for name, time in times]})


class AcrossRuns(ProgramTest):
    def diff(self, old, new, status):
        self.write("old", old)
        self.write("new", new)
        return json.loads(self.program("diff", "old", "new", "--format", "json",
                                       status=status).stdout)

    def found(self, diff, verdict):
        return [(point["benchmark"], point["measure"], point["line"])
                for point in diff["points"] if point["verdict"] == verdict]

    def test_a_setting_in_a_name_does_not_unpair_it(self):
        old = gbench([("a/8/min_time:0.5", 10), ("b/8", 10), ("c/iterations:9", 10)])
        new = gbench([("a/8/repeats:2/real_time", 10), ("b/8/min_time:2", 90), ("c", 10)])
        diff = self.diff(old, new, 1)
        self.assertEqual(self.found(diff, "worse"), [("real_time-by-arg", None, "b/min_time:2")])
        self.assertEqual(diff["summary"]["same"], 2)
        self.assertIn("other settings", self.last.stderr)

    def test_names_that_differ_in_a_setting_within_a_run_stay_apart(self):
        both = gbench([("a/8", 10), ("a/8/real_time", 90)])
        self.assertEqual(self.diff(both, both, 0)["summary"]["same"], 2)

    def test_go_pairs_across_gomaxprocs_and_judges_allocations(self):
        old = "BenchmarkA-8 100 10.00 ns/op 2 allocs/op\nBenchmarkB-8 100 5.00 ns/op\n"
        new = "BenchmarkA-4 100 10.00 ns/op 3 allocs/op\nBenchmarkC/n=1-4 100 5.00 ns/op\n"
        diff = self.diff(old, new, 1)
        self.assertEqual(self.found(diff, "worse"), [("benchmarks", "allocations", "measured")])
        self.assertIn("GOMAXPROCS", diff["mismatch"][0]["what"])

    def test_a_kernel_is_paired_when_its_arguments_change(self):
        row = "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n0,{},Duration,{}\n"
        diff = self.diff(row.format("void fill(int *)", "us,2.50"),
                         row.format("void fill(float *)", "ms,2.50"), 1)
        self.assertEqual([(point["x"], round(point["ratio"])) for point in diff["points"]],
                         [({"kernel": "fill"}, 1000)])

    def test_a_failed_repetition_is_broken(self):
        good = "BenchmarkA-8 100 10.00 ns/op\n"
        diff = self.diff(good * 2, good + "--- FAIL: BenchmarkA-8\n    a_test.go:5: wrong\n", 1)
        self.assertEqual([(point["verdict"], point["reason"]) for point in diff["points"]],
                         [("broken", "a_test.go:5: wrong")])

    def test_less_throughput_is_worse_in_any_unit(self):
        row = "Benchmark,Mode,Samples,Score,Unit\na.B.c,thrpt,5,{},{}\n"
        diff = self.diff(row.format("9.000", "ops/ms"), row.format("1000.000", "ops/s"), 1)
        self.assertAlmostEqual(diff["points"][0]["ratio"], 1 / 9)

    def test_a_chart_that_is_split_on_one_side_is_paired(self):
        many = [(f"f{i // 10}/{i}", 100 if i == 3 else 10) for i in range(400)]
        few = [(name, 10) for name, _ in many[:30]]
        diff = self.diff(gbench(few), gbench(many), 1)
        self.assertEqual(self.found(diff, "worse"), [("real_time-by-arg-f0", None, "f0")])
        self.assertEqual(diff["summary"]["same"], 29)

    def test_a_csv_written_over_a_report_is_not_hidden_by_its_json(self):
        self.write("bench.csv", "n,A (ms)\n1,0.100\n2,0.200\n")
        for name in ("a", "b"):
            self.program("plot", "bench.csv", "-o", name, "--scale", "0.25")
        self.assertEqual(self.program("diff", "a", "b").stderr, "")
        csv = self.write("b/bench.csv", "n,A (ms)\n1,0.500\n2,1.000\n")
        written = (self.folder / "b/bench.json").stat().st_mtime
        os.utime(csv, (written + 5, written + 5))
        self.assertIn("is read instead", self.program("diff", "a", "b", status=1).stderr)
        os.utime(csv, (written - 5, written - 5))
        self.assertIn("out of date", self.program("diff", "a", "b").stderr)


if __name__ == "__main__":
    unittest.main()
