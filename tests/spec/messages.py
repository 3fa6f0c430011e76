"""A bad description gets its place, the cause and a remedy, before anything is run."""

import os
import unittest

from program import ProgramTest

X = "x_names: [n]\nx_vals: [1]\n"
GOOD = X + "workload: {command: touch ran}\n"
LINES = GOOD + "line_arg: kind\nline_vals: [fast, slow]\n"
FUNCTION = X + "workload:\n  {language: c, code: '', function: f,\n"


def param(keys):
    return FUNCTION + f"   params: [{{name: a, {keys}}}]}}"


# The description, the line and column blamed, and parts of the message.
BAD = [
    ("", "1:1", "empty", "perf_report init"),
    ("- 1", "1:1", "a benchmark is a map"),
    (GOOD + "y_label: ms", "4:1", "unknown key 'y_label'", "did you mean 'ylabel'"),
    (GOOD + "x_vals: [2]", "4:1", "x_vals"),
    (GOOD + "warmup: 5", "4:1", "indent it under 'timing'"),
    (GOOD + "timing: {warm_up: 5}", "4:10", "did you mean 'warmup'"),
    (GOOD + "timing: fast", "4:9", "takes a map"),
    (GOOD + "timing: {timer: event}", "4:17", "did you mean 'events'"),
    (GOOD + "timing: {timer: events}", "4:9", "needs a GPU"),
    (GOOD + "timing: {cache: dirty}", "4:17", "unknown cache"),
    (GOOD + "timing: {rep: 5 GB}", "4:15", "such as 500us"),
    (GOOD + "timing: {rep: 0}", "4:15", "above zero"),
    (GOOD + "timing: {calls: 2.5}", "4:17", "whole number"),
    (GOOD + "timing: {precision: 5}", "4:21", "1% or 0.01"),
    (GOOD + "timing: {lock_clocks: 1200}", "4:23", "{sm: ...}"),
    (GOOD + "x_log: yes", "4:8", "true or false"),
    (GOOD + "ylabel: GB/s", "4:9", "add 'bytes'"),
    (GOOD + "ylabel: TFLOPS", "4:9", "add 'flops'"),
    (GOOD + "ylabel: tokens/s", "4:9", "define the metric with y"),
    (GOOD + "ylabel: TOPS", "4:9", "define the metric with y"),
    (GOOD + "ylabel: fps", "4:9", "define the metric with y"),
    (GOOD + "ylabel: Throughput (ms)", "4:9", "write 'Time (ms)'"),
    (GOOD + "y: seconds * 1e3 / n\nylabel: QPS", "4:4", "'QPS' names a rate", "n / seconds"),
    (GOOD + "measures: [{name: a, y: seconds, unit: Hz}]", "4:25", "'Hz' names a rate"),
    (GOOD + "measures: [{name: fps, y: seconds}]", "4:27", "'fps' names a rate"),
    (GOOD + "ylabel: Memory bandwidth", "4:9", "define the metric with y"),
    (GOOD + "better: higher", "4:9", "a time, so higher is not better"),
    (GOOD + "ylabel: GB/s\nbytes: 1\nbetter: lower", "6:9", "GB/s, so lower is not better"),
    (GOOD + "tune: {params: {B: [1, 2]}}", "4:7", "nothing would be tuned", "defines"),
    (GOOD + "ylabel: GB/s\nbytes: 4 * m", "5:8", "'m'"),
    (GOOD + "ylabel: GB/s\nbytes: -n", "5:8", "0 or more", "(at n=1)"),
    (GOOD + "y: 1 / second", "4:4", "did you mean 'seconds'"),
    (GOOD + "better: high", "4:9", "higher, lower"),
    (GOOD + "quantiles: [50, 20, 80]", "4:12", "from 0 to 1"),
    (GOOD + "return_mode: all", "4:14", "median"),
    (GOOD + "plot_x: m", "4:9", "not an x name"),
    (GOOD + "device: gpu", "4:9", "use auto, cpu, cuda"),
    (GOOD + "args: {n: 1}", "4:8", "in x_names already"),
    (GOOD + "args: {y: 1}", "4:8", "reserved"),
    (GOOD + "args: {a: '${b}', b: '${a}'}", "4:8", "circle"),
    (GOOD + "skip_if: n > 2**70", "4:10", "overflow"),
    (GOOD + "expect: secs < 1", "4:9", "'secs'"),
    (GOOD + "expect: y < baseline_y", "4:9", "baseline_y"),
    (GOOD + "leak_limit: 0", "3:11", "inside a command"),
    (GOOD + "line_arg: kind", "4:11", "add line_vals"),
    (GOOD + "tune: {params: {B: {min: 1}}}", "4:20", "needs a max"),
    (GOOD + "tune: {params: {B: {start: 9, max: 4}}}", "4:20", "from min to max"),
    (GOOD + "tune: {params: {B: [1]}, where: C > 1}", "4:33", "'C'"),
    (LINES + "line_names: [One]", "6:13", "1 line names for 2 lines"),
    (LINES + "line_names: [One, One]", "6:13", "repeated"),
    (LINES + "baseline: fsat", "6:11", "did you mean 'fast'"),
    (LINES + "workloads: {slwo: {formula: 1}}", "6:13", "did you mean 'slow'"),
    (LINES + "workloads: {slow: {formula: 1}}", "1:1", "common unit in ylabel"),
    (LINES + "verify: {atol: 1}", "6:9", "needs 'against'"),
    (LINES + "verify: {against: fast}", "3:11", "nothing to compare"),
    (LINES + "styles: [[bleu, '-']]", "6:11", "did you mean 'blue'"),
    ("x_vals: [1]", "1:1", "needs x_names"),
    ("x_names: [n]", "1:1", "needs x_vals"),
    ("x_names: [n]\nx_vals: []", "2:9", "at least one value"),
    ("x_names: [n]\nx_vals: [1, 2, 1]", "2:9", "repeats n=1 (entries 1 and 3)"),
    ("x_names: [m, n]\nx_vals: [[1, 2, 3]]", "2:9", "3 values for 2 x names"),
    ("x_names: [n]\nx_vals: range(10**6)\nline_arg: l\nline_vals: [a, b]", "2:9", "1,000,000"),
    (X, "1:1", "nothing to run"),
    (X + "workload: {command: ls, formula: 1}", "3:25", "not both"),
    (X + "workload: {command: ls, grid: 1}", "3:25", "a command takes no 'grid'"),
    (X + "workload: {command: no-such-program}", "3:11", "was not found", "no shell"),
    (X + "workload: {command: []}", "3:11", "empty"),
    (X + "workload: {source: gone.c, function: f}", "3:11", "gone.c does not exist"),
    (X + "workload: {code: x, function: f}", "3:11", "add language"),
    (X + "workload: {code: x, language: c}", "3:11", "'function' is missing"),
    (X + "workload: {code: x, language: cuda, function: f, block: 1}", "3:47", "needs 'grid'"),
    (X + "workload: {formula: [1, 2]}", "3:21", "[y, min, max]"),
    (X + "workload: {builtin: gemm, m: 1, n: 1}", "3:11", "needs m, n and k"),
    (X + "workload: {builtin: copy}", "3:11", "needs 'bytes'"),
    (FUNCTION + "   use: [b], params: [{name: a, dtype: i8, value: 1}]}", "5:9", "no param"),
    (param("dtype: flaot32, shape: 1"), "5:30", "unknown dtype"),
    (param("shape: 1"), "5:13", "no dtype"),
    (param("dtype: f32"), "5:13", "a shape (for a buffer) or a value"),
    (param("dtype: f32, shape: n / 2"), "5:42", "// and cdiv"),
    (param("dtype: f32, shape: [2**40, 2**40]"), "5:13", "overflows"),
    (param("dtype: f32, shape: [2, 2], strides: 1"), "5:13", "one number for each"),
    (param("dtype: i32, value: 2**31"), "5:13", "does not fit i32"),
    (param("dtype: u8, value: -1"), "5:13", "does not fit u8"),
    (param("dtype: i32, value: 1, role: output"), "5:45", "takes no 'role'"),
    (param("dtype: i32, shape: 1, init: randn"), "5:13", "needs a float dtype"),
    (param("dtype: u8, shape: 300, init: permutation"), "5:13", "wider dtype"),
    (param("dtype: u8, shape: 1, init: {uniform: [0, 257]}"), "5:13", "do not fit u8"),
    (param("dtype: f32, shape: 1, init: {uniform: [1, 1]}"), "5:61", "LOW below HIGH"),
    (param("dtype: f32, shape: 1, fresh: true"), "5:13", "needs role: inout"),
    (param("dtype: stream"), "5:13", "launch: host"),
]


class Refusals(ProgramTest):
    def tearDown(self):
        self.assertFalse((self.folder / "ran").exists())

    def test_each_mistake_is_placed_and_explained(self):
        for description, place, *parts in BAD:
            with self.subTest(description):
                message = self.refuse(description)
                for part in (f"b.yaml:{place}: ", *parts):
                    self.assertIn(part, message)
                self.assertEqual(self.last.stdout, "")
                self.assertFalse((self.folder / "out").exists())

    def test_options_are_named_in_their_messages(self):
        for options, part in [
                (["--arg", "sise=1"], "did you mean 'size'"),
                (["--arg", "size"], "NAME=VALUE"),
                (["--set", "timing.rpe=1"], "--set timing.rpe=1: unknown key 'rpe'"),
                (["--set", "x_vals.3=1"], "no item '3'"),
                (["--only", "b/medium"], "matches no chart or line"),
                (["--only", "b/slwo"], "did you mean 'b/slow'"),
                (["--only", "slow"], "as in --only 'b/slow'"),
                (["--device", "cuda:x"], "unknown device 'cuda:x'")]:
            with self.subTest(options):
                self.assertIn(part, self.refuse(LINES + "args: {size: 1}", *options))

    def test_a_mistake_at_the_last_point_of_the_last_chart_stops_the_first(self):
        message = self.refuse(GOOD + "---\nplot_name: c\nx_names: [n]\nx_vals: [1, 0]\n"
                                     "workload: {formula: 1 // n}")
        self.assertRegex(message, r"b.yaml:8:21: .*zero.*\(at n=0\)")

    def test_two_charts_cannot_share_a_name(self):
        self.assertIn("plot_name", self.refuse(GOOD + "---\n" + GOOD))
        self.program("check", "b.yaml", status=2)

    def test_an_output_that_cannot_be_a_folder(self):
        self.write("out", "a file")
        self.assertIn("out", self.refuse(GOOD))
        self.assertEqual((self.folder / "out").read_text(), "a file")

    @unittest.skipIf(os.geteuid() == 0, "root can write anywhere")
    def test_an_output_folder_that_cannot_be_written(self):
        (self.folder / "out").mkdir(mode=0o555)
        self.assertIn("Permission denied", self.refuse(GOOD))

    def test_check_runs_nothing(self):
        self.write("b.yaml", GOOD)
        self.program("check", "b.yaml")


if __name__ == "__main__":
    unittest.main()
