"""perf_report diff on other tools' tables: what is judged, in what unit, and against what noise."""

import json
import statistics
import unittest

from results import InScratch, write


def table(path, heading, *factors):
    """A column for each factor."""
    return write(path, f"n,{heading}\n" + "".join(
        f"{2**n}," + ",".join(f"{(n + 1.37) * factor:.6f}" for factor in factors) + "\n"
        for n in range(6)))


class Others(InScratch):
    def lines(self, *words, status=0):
        done = self.call("diff", *words, "--format", "json", status=status)
        return [(line["verdict"], line["geomean"] and round(line["geomean"], 2))
                for line in json.loads(done.stdout)["lines"]]


class Asides(Others):
    def setUp(self):
        super().setUp()
        table("old/a.csv", "time_ms,temp_c,speedup", 1, 10, 1)
        table("new/a.csv", "time_ms,temp_c,speedup", 1, 20, 1)

    def test_they_get_a_note_and_no_verdict(self):
        self.assertEqual(self.lines("old", "new"), [("same", 1)])
        self.assertEqual(self.lines("old", "new", "--only", "a*"), [("same", 1)])
        self.assertIn("results themselves: 'a-temp_c';", self.call("diff", "old", "new").stderr)
        self.assertNotIn("beside the results", self.call("diff", "old", "old").stderr)

    def test_one_that_is_asked_for_is_judged(self):
        for name in ("a-temp_c", "*temp*"):
            self.assertEqual(self.lines("old", "new", "--only", name, status=1), [("changed", 2)])

    def test_a_column_in_seconds_is_none(self):
        table("old.csv", "ttft_ms,e2e_s", 1, 1)
        table("new.csv", "ttft_ms,e2e_s", 1, 2)
        self.assertIn(2, [ratio for _, ratio in self.lines("old.csv", "new.csv", status=1)])

    def test_nsight_computes_metrics_get_a_note_too(self):
        for path, share in (("old.csv", "40.50"), ("new.csv", "80.50")):
            write(path, '"ID","Process ID","Kernel Name","Section Name","Metric Name",'
                        '"Metric Unit","Metric Value"\n'
                        '"0","7","add","S","Duration","usecond","12.25"\n'
                        f'"0","7","add","S","Memory Throughput","%","{share}"\n')
        self.assertIn("changed, but is not judged", self.call("diff", "old.csv", "new.csv").stderr)

    def test_a_site_finds_no_step_in_them(self):
        table("last/a.csv", "time_ms,temp_c,speedup", 1, 20, 0.5)
        for label in ("old", "last"):
            done = self.call("publish", label, "site", "--label", label, "--images=svg",
                             "--fail-on", "worse")
        self.assertNotIn("new step", done.stderr)


class Seconds(Others):
    def test_a_column_pairs_with_itself_in_another_unit(self):
        for old, new in (("time_s", "time_ms"), ("e2e_s", "e2e_ms"), ("time_s", "time (ms)")):
            table("old.csv", f"{old},tflops", 1, 1)
            table("new.csv", f"{new},tflops", 1500, 1)
            self.assertEqual(self.lines("old.csv", "new.csv", status=1),
                             [("worse", 1.5), ("same", 1)], old)
            self.assertEqual(self.lines("new.csv", "old.csv"), [("better", 0.67), ("same", 1)], old)

    def test_one_column_of_several(self):
        table("old.csv", "load_time_s,run_time_s", 1, 1)
        table("new.csv", "load_time_s,run_time_ms", 1, 1500)
        self.assertEqual(self.lines("old.csv", "new.csv", status=1), [("same", 1), ("worse", 1.5)])

    def test_where_a_column_names_the_lines(self):
        for path, column, factor in (("old.csv", "time_s", 1), ("new.csv", "time_ms", 1500)):
            write(path, f"run,provider,n,{column},tflops\n" + "".join(
                f"{run},{line},{n},{n * 1.37 * factor:.5f},{n}.25\n"
                for run in (1, 2) for line in "ab" for n in (1, 2, 4)))
        self.assertEqual(self.lines("old.csv", "new.csv", status=1),
                         [("worse", 1.5)] * 2 + [("same", 1)] * 2)

    def test_they_are_never_taken_for_the_other_sides_unit(self):
        table("old.csv", "time_s", 1)
        table("new.csv", "latency_ms", 1000)
        self.assertEqual(self.lines("old.csv", "new.csv"), [("same", 1)])
        for label in ("old", "new"):
            done = self.call("publish", f"{label}.csv", "site", "--label", label, "--images=svg",
                             "--fail-on", "worse")
        self.assertNotIn("new step", done.stderr)


def jmh(path, scores):
    return write(path, json.dumps([{
        "jmhVersion": "1.37", "benchmark": "a.B.get", "mode": "avgt", "threads": 1, "forks": 1,
        "primaryMetric": {"score": statistics.mean(scores), "scoreError": 0.05,
                          "scoreUnit": "ms/op", "rawData": [scores]}}]))


def pytest_benchmark(path, factor, rounds):
    return write(path, json.dumps({"machine_info": {"system": "Linux"}, "benchmarks": [{
        "name": "test_a", "fullname": "t.py::test_a", "params": None,
        "stats": {"min": 0.97 * factor, "median": factor, "mean": 1.1 * factor, "max": 4 * factor,
                  "rounds": rounds}}]}))


class Samples(Others):
    def test_their_scatter_averages_out_unless_it_lasts(self):
        mixed = [0.8, 1.1, 0.9, 1.2] * 10
        for scores, verdict in ((mixed, "worse"), (sorted(mixed), "unclear"),
                                (mixed[:8], "unclear")):
            old, new = jmh("old.json", scores), jmh("new.json", [1.5 * each for each in scores])
            self.assertEqual(self.lines(old, new, status=verdict == "worse"), [(verdict, 1.5)])

    def test_steady_ones_do_not_vouch_for_the_next_run(self):
        scores = [0.8, 1.1, 0.9, 1.2] * 10
        old, new = jmh("old.json", scores), jmh("new.json", [1.12 * each for each in scores])
        self.assertEqual(self.lines(old, new), [("unclear", 1.12)])

    def test_one_slow_sample_among_many_hides_nothing(self):
        for rounds, verdict in ((500, "worse"), (5, "unclear")):
            old = pytest_benchmark("old.json", 1, rounds)
            new = pytest_benchmark("new.json", 1.5, rounds)
            self.assertEqual(self.lines(old, new, status=verdict == "worse"), [(verdict, 1.5)])


class Words(Others):
    def test_a_large_unclear_change_is_never_called_no_change(self):
        def rows(path, factor):
            return write(path, "n,A (ms),A-min (ms),A-max (ms)\n1,1.001,1.000,1.002\n"
                               f"2,2.001,2.000,2.002\n3,{3.001 * factor:.4f},1.001,9.001\n"
                               "4,4.001,4.000,4.002\n")
        for factor, change in ((1.5, "1.5x slower"), (0.5, "2x faster")):
            words = ("diff", rows("old.csv", 1), rows("new.csv", factor))
            text = self.call(*words).stdout
            self.assertIn(f"new.csv\nPerhaps {change}; 1 of 4 points is unclear\n", text)
            self.assertIn(f"perhaps {change} at n=3 in", text)
            self.assertIn(f"Performance: Perhaps {change}",
                          self.call(*words, "--format=markdown").stdout)
        self.assertIn("No change beyond", self.call("diff", "old.csv", rows("new.csv", 1.2)).stdout)

    def test_one_slowdown_in_several_columns_is_one_sentence(self):
        for path, factor in (("old.csv", 1), ("new.csv", 2)):
            write(path, "engine,n,p50_latency_ms,p99_latency_ms,tokens_per_sec\n" + "".join(
                f"{line},{n},{n * 1.371 * by:.4f},{n * 2.113 * by * by:.4f},{90.1 / by:.4f}\n"
                for line, by in (("a", factor), ("b", 1)) for n in (1, 2, 4)))
        text = self.call("diff", "old.csv", "new.csv", "--line=engine", status=1).stdout
        self.assertTrue(text.endswith(":\n  4x slower overall in old-p99_latency_ms / a, and worse "
                                      "in 2 other columns\n"), text)

    def test_a_row_that_one_line_lost_fails_and_one_that_all_lost_does_not(self):
        rows = ["n,provider,ms\n", "1,a,1.5\n", "1,b,2.5\n", "2,a,3.5\n", "2,b,4.5\n"]
        words = ("diff", write("old.csv", "".join(rows)), "new.csv", "--x=n", "--line=provider")
        write("new.csv", "".join(rows[:4]))
        self.assertIn("its row is gone while another line", self.call(*words, status=1).stdout)
        write("new.csv", "".join(rows[:3]))
        self.assertIn("Points: 2 removed, 2 same", self.call(*words).stdout)


if __name__ == "__main__":
    unittest.main()
