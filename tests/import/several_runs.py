"""Several runs in one file, and rows or columns that move: each result must meet its own."""

import json
import unittest

from program import ProgramTest

RULE = "-" * 79
RUNS = {
    "gbench": "Benchmark   Time   CPU Iterations\n-----\nBM_a/8   {0} ns   {0} ns   1000\n",
    "go": "goos: linux\npkg: a/b\nBenchmarkA-8 \t100\t{0} ns/op\nPASS\nok  \ta/b\t1.2s\n",
    "go rows": "BenchmarkA-8 \t100\t{0} ns/op\n",
    "jmh": "Benchmark  Mode  Cnt  Score  Error  Units\nA.b  avgt  5  {0} ± 0.01  ns/op\n",
    "cargo": "running 1 test\ntest a ... bench:  {0} ns/iter (+/- 1)\n\ntest result: ok.\n",
    "criterion": "a/long/name\n      time:   [{0} ns {0} ns {0} ns]\n",
    "catch2": f"{RULE}\nSort\n{RULE}\nbenchmark name   samples  iterations  est run time\n{RULE}\n"
              "quick   100   1   2 ms\n      {0} ns   {0} ns   {0} ns\n",
    "nccl": "#  Rank  0 Pid 1 on a device  0 [0x01] A\n#\n"
            "#   size  count  type  redop  root  time  algbw  busbw #wrong\n"
            "    8  2  float  sum  -1  {0}  1.00  1.00  0\n# Out of bounds values : 0 OK\n",
    "nvbench": "# Benchmark Results\n\n## copy\n\n### [0] A\n\n"
               "| N | Samples | CPU Time | Noise | GPU Time | Noise |\n|---|---|---|---|---|---|\n"
               "| 8 | 100x | {0} us | 0.10% | {0} us | 0.10% |\n",
    "ncu": '"ID","Kernel Name","Metric Name","Metric Unit","Metric Value"\n'
           '"0","fill","Duration","us","{0}"\n',
}
TITLES = ["## {}\n\n```\n{}```\n\n", "# {}\n{}\n", "{}:\n\n```text\n{}```\n", "== {} ==\n{}"]


def page(run, title, **times):
    return "".join(title.format(name, run.format(f"{time}.00")) for name, time in times.items())


def scan(rows):
    return "command,mean,stddev,median,user,system,min,max,parameter_n\n" + "".join(
        f"{command},{time},0,{time},0,0,{time},{time},{n}\n" for command, n, time in rows)


class SeveralRuns(ProgramTest):
    def diff(self, old, new, status):
        self.write("old", old)
        self.write("new", new)
        out = self.program("diff", "old", "new", "--format", "json", status=status).stdout
        self.summary = json.loads(out)["summary"]
        return [(point["verdict"], point["benchmark"], point["line"])
                for point in json.loads(out)["points"]
                if point["verdict"] != "same" and not point["measure"]]

    def check_apart(self, run, title):
        found = self.diff(page(run, title, gcc=100, icc=200, clang=400),
                          page(run, title, clang=400, gcc=190), 1)
        self.assertEqual(sorted((verdict, name.split("-")[-1]) for verdict, name, _ in found),
                         [("removed", "icc"), ("worse", "gcc")])

    def test_runs_are_named_and_paired_by_their_titles(self):
        for tool, run in RUNS.items():
            for title in TITLES:
                with self.subTest(tool=tool, title=title):
                    self.check_apart(run, title)

    def test_a_line_above_a_banner_is_a_caption(self):
        for tool in ("gbench", "go", "jmh", "cargo", "nccl", "ncu"):
            with self.subTest(tool=tool):
                self.check_apart(RUNS[tool], "{}\n{}")

    def test_the_last_run_left_keeps_its_partner(self):
        found = self.diff(page(RUNS["nccl"], TITLES[0], one=100, two=400),
                          page(RUNS["nccl"], TITLES[0], two=400), 0)
        self.assertEqual(found, [("removed", "nccl-float-sum-by-size-one", "time")])

    def test_machines_stay_apart(self):
        self.check_apart(RUNS["go rows"], "cpu: {}\n{}")
        self.check_apart(RUNS["jmh"], "# VM version: {}, VM\n{}")
        self.check_apart(RUNS["gbench"], "Running {}\nRun on (8 X 2400 MHz CPU s)\n{}")
        self.check_apart(RUNS["nccl"].split("\n", 1)[1], "#  Rank  0 on a device 0 [0x1] {}\n{}")

    def test_runs_that_nothing_tells_apart_are_repetitions(self):
        run = "2025-01-01T10:00:0{0}\nRun on (8 X 240{0} MHz CPU s)\n" + RUNS["gbench"] + "done\n"
        log = "".join(run.format(i) for i in (1, 2, 3))
        self.assertEqual(self.diff(log, log, 0), [])
        self.assertEqual(self.summary["same"], 1)
        self.assertIn("lines 1 and 8 apart, so their results are taken as rep", self.last.stderr)

    def test_runs_of_different_benchmarks_share_their_charts(self):
        log = "## a\nBenchmarkA 1 5.00 ns/op\n## b\nBenchmarkB 1 5.00 ns/op\n"
        self.assertEqual(self.diff(log, log.replace("5.00", "50.0", 1), 1),
                         [("worse", "benchmarks", "measured")])

    def test_hyperfine_rows_go_to_their_command(self):
        rows = [(f"{name} {n}", n, n * cost) for n in (1, 2, 3)
                for name, cost in (("a", 1), ("b2", 10), ("c", 100))]
        for gone in (0, 3, 7):
            found = self.diff(scan(rows), scan(rows[:gone] + rows[gone + 1:]), 1)
            self.assertEqual([(verdict, line) for verdict, _, line in found],
                             [("broken", rows[gone][0][:-1] + "{n}")])
        self.assertEqual(self.diff(scan(rows), scan(rows[:3] + rows[:2:-1]), 0), [])

    def test_hyperfine_names_with_no_pattern_keep_their_places(self):
        found = self.diff(scan([("small", 1, 1), ("large", 2, 2)]),
                          scan([("small", 1, 1), ("large", 2, 20)]), 1)
        self.assertEqual([line for _, _, line in found], ["command #1"])

    def test_one_slow_run_in_hyperfine_csv_hides_no_slowdown(self):
        row = "command,mean,stddev,median,user,system,min,max\na,{0},{1},{0},0,0,{2},40\n"
        for deviation, verdict, status in ((0.2, "worse", 1), (8, "unclear", 0)):
            found = self.diff(row.format(10.01, deviation, 9.8), row.format(15.01, deviation, 14.8),
                              status)
            self.assertEqual([each for each, _, _ in found], [verdict])

    def test_a_column_keeps_its_partner_when_its_chart_is_renamed(self):
        old = "n,tokens_per_s,a_ms,b_ms,c_s,d_s\n1,300.0,5.0,6.0,2.0,3.0\n2,600.0,6.0,7.0,3.0,4.0\n"
        new = ("n,tokens_per_s,a_ms,b_ms,c_ms,d_ms\n"
               "1,100.0,5.0,6.0,2000,3000\n2,600.0,6.0,7.0,3000,4000\n")
        self.assertEqual([(verdict, line) for verdict, _, line in self.diff(old, new, 1)],
                         [("worse", "tokens_per_s")])

    def test_a_remark_on_many_tables_of_one_file_is_made_once(self):
        tables = "".join(f"## t{i}\n\n| op | ms |\n|---|---|\n| a | 1.5 |\n\n" for i in range(5))
        self.diff(tables, tables, 0)
        self.assertEqual(self.last.stderr.count("took op as x"), 2)
        self.assertNotIn("more files", self.last.stderr)


if __name__ == "__main__":
    unittest.main()
