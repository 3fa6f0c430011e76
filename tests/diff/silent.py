"""Slowdowns and failures in other tools' files that must not pass in silence."""

import json
import pathlib
import shlex
import unittest

from results import InScratch, write


class NearPairs(InScratch):
    def tables(self, old, new):
        """Each row is a shape, a column that no list of names has, a size and a time."""
        return [write(path, "shape,o'zorp,size,time_ms\n" + "".join(f"{row}\n" for row in rows))
                for path, rows in (("old.csv", old), ("new.csv", new))]

    KEPT = ["a,110,64,9.2381", "b,96,64,6.2261", "a,110,128,19.2381"]

    def test_every_format_says_it_and_the_option_works(self):
        paths = self.tables(self.KEPT + ["b,128,128,8.0002"], self.KEPT + ["b,168,128,12.0003"])
        text = self.call("diff", *paths).stdout
        first = text.splitlines()[0]
        self.assertIn("o'zorp was 128 and is now 168", first)
        self.assertIn("from 8.0002 to 12 (+50.0%)", first)
        self.assertIn("Perhaps 1.5x slower in a row that was not judged", text)
        self.assertIn("1 of 4 points removed", text)
        for form in ("text", "markdown", "csv", "json"):
            out = self.call("diff", *paths, "--format", form).stdout
            self.assertIn("+50.0%", out[:600], form)
            self.assertNotIn("No change", out)
        option = shlex.split(first[first.index("--role"):])
        self.assertIn("1.5x slower", self.call("diff", *paths, *option, status=1).stdout)

    def test_so_for_one_repetition_of_two(self):
        kept = self.KEPT + ["b,128,128,8.0002"]
        paths = self.tables(kept + ["b,128,128,8.0002"], kept + ["b,168,128,12.0003"])
        self.assertIn("(+50.0%)", self.call("diff", *paths).stdout)

    def test_a_setting_that_tells_rows_apart_is_left_alone(self):
        kept = self.KEPT + ["a,120,64,9.5012"]
        paths = self.tables(kept + ["b,128,128,8.0002"], kept + ["b,168,128,12.0003"])
        self.assertNotIn("--role", self.call("diff", *paths).stdout)

    def test_so_are_rows_that_differ_twice_and_columns_that_were_named(self):
        paths = self.tables(self.KEPT + ["b,128,128,8.0002"], self.KEPT + ["b,168,256,12.0003"])
        self.assertNotIn("--role", self.call("diff", *paths).stdout)
        paths = self.tables(self.KEPT + ["b,128,128,8.0002"], self.KEPT + ["b,168,128,12.0003"])
        self.assertNotIn("--role", self.call("diff", *paths, "--x", "shape,o'zorp,size").stdout)
        self.assertNotIn("--role", self.call("diff", *paths, "--role", "o'zorp=x").stdout)

    def test_in_folders_the_option_is_for_the_files_that_have_the_column(self):
        paths = self.tables(self.KEPT + ["b,128,128,8.0002"], self.KEPT + ["b,168,128,12.0003"])
        for path in paths:
            write(f"{path[:3]}/t.csv", pathlib.Path(path).read_text())
        self.assertIn("just the files that have it, with --role",
                      self.call("diff", "old", "new").stdout)


class StoppedRuns(InScratch):
    NCCL = ("# Collective test starting: {}_perf\n"
            "# size count type redop root time algbw busbw #wrong\n"
            "1024 256 float sum -1 10.24 0.10 0.15 0\n2048 512 float sum -1 12.24 0.10 0.15 0\n")

    def summary(self, *words, status):
        done = self.call("diff", *words, "--format=json", status=status)
        return json.loads(done.stdout)["summary"]

    def test_what_nccl_tests_never_reached_is_broken(self):
        whole = self.NCCL.format("all_reduce") + self.NCCL.format("reduce")
        start = "".join(whole.splitlines(True)[:3])
        write("old.log", whole)
        write("b.log", whole)
        self.assertEqual(self.summary("old.log", write("new.log", start), status=0)["removed"], 3)
        write("new.log", start + "node: Test NCCL failure common.cu:401 'unhandled system error'\n")
        self.assertEqual(self.summary("old.log", "new.log", status=1)["broken"], 3)
        self.assertEqual(self.summary("old.log", "new.log", "--new=b.log", status=1)["broken"], 3)
        self.assertEqual(self.summary("new.log", "old.log", status=0)["added"], 3)
        self.assertIn("unhandled system error", self.call(
            "diff", "old.log", "new.log", "-o", "page", "--images=svg", status=1).stdout)
        self.assertIn("line 4: the run failed",
                      self.call("plot", "new.log", "-o", "report", "--images=svg").stderr)
        write("old.log", self.NCCL.format("all_reduce"))
        self.assertEqual(self.summary("old.log", "report/new.json", status=1)["broken"], 1)

    def test_so_for_the_other_logs(self):
        for head, row, death in (
                ("", "Benchmark{}-8 \t 100\t 12.5 ns/op\n", "fatal error: out of memory"),
                ("", "test {} ... bench: 3,296 ns/iter (+/- 21)\n", "error: bench failed"),
                ("Benchmark Time CPU Iterations\n", "{} 12.5 ns 12.5 ns 100\n",
                 "Segmentation fault (core dumped)"),
                ("Benchmark Mode Cnt Score Error Units\n", "T.{} avgt 5 1.250 ± 0.010 ns/op\n",
                 "<forked VM failed with exit code 134>"),
                ("", "-" * 20 + "\n{}\n" + "-" * 20 + "\nbenchmark name samples iterations\n" +
                 "-" * 20 + "\nsum 100 1 2 ms\n 20 us 19 us 21 us\n", "t.cpp:9: FAILED:"),
                ('"ID","Process ID","Kernel Name","Metric Name","Metric Unit","Metric Value"\n',
                 '"0","7","{}","Duration","usecond","12.25"\n', "==ERROR== LaunchFailed")):
            with self.subTest(death):
                start = head + row.format("A") + row.format("B")
                write("old.txt", start + row.format("C").replace('"0"', '"1"'))
                write("new.txt", start)
                self.assertEqual(self.summary("old.txt", "new.txt", status=0)["removed"], 1)
                write("new.txt", f"{start}{death}\n")
                self.assertEqual(self.summary("old.txt", "new.txt", status=1)["broken"], 1)


class Cells(InScratch):
    def runs(self, path, heading, *figures):
        return write(path, f"n,run,{heading}\n1,0,5.1\n1,1,5.2\n" + "".join(
            f"2,{run},{figure}\n" for run, figure in enumerate(figures)))

    def test_one_impossible_repetition_is_broken(self):
        for heading, figures in (("time_ms", (0.0, 7.1)), ("tflops", (7.1, -1.0, 7.2))):
            old = self.runs("old.csv", heading, 7.1, 7.2)
            new = self.runs("new.csv", heading, *figures)
            self.assertIn("in one repetition", self.call("diff", old, new, status=1).stdout)
            self.call("diff", new, new)

    def test_unless_it_may_be_rounded_or_is_a_size(self):
        self.call("diff", self.runs("old.csv", "time_ms", 0.1, 0.2),
                  self.runs("new.csv", "time_ms", 0.0, 0.1, 0.2))
        self.call("diff", self.runs("old.csv", "memory_mb", 7.1, 7.2),
                  self.runs("new.csv", "memory_mb", 7.1, 0.0, 7.2))

    def test_repetitions_with_no_figure_are_told_for_each_quantity(self):
        def table(path, gap):
            return write(path, "n,run,time_ms,err\n1,0,5.1,0.5\n1,1,5.2,0.5\n"
                               f"2,0,7.1,{gap}\n2,1,7.2,0.25\n")
        notes = self.call("diff", table("old.csv", 0.25), table("new.csv", "nan")).stderr
        self.assertEqual(notes.count("have no figure"), 1)
        self.assertIn("new.csv: some repetitions have no figure at 1 point, first for err at n=2",
                      notes)
        self.assertEqual(notes.count("new.csv: rows with the same x"), 1)

    def test_an_error_that_grows_below_zero_is_not_better(self):
        def table(path, error):
            return write(path, f"n,time_ms,error_pct\n1,1.25,{error}\n2,2.25,1.75\n")
        new = table("new.csv", -50.25)
        for before in (-1.25, 1.25):
            text = self.call("diff", table("old.csv", before), new, status=1).stdout
            self.assertIn("Points: 1 changed, 3 same", text)
        self.assertIn("1 better", self.call("diff", "old.csv", new, "--better", "lower").stdout)

    def test_a_profilers_second_metric_is_told_when_it_changes(self):
        second = "sm__throughput.avg.pct_of_peak_sustained_elapsed"

        def table(path, share):
            return write(path, '"ID","Kernel Name","Metric Name","Metric Unit","Metric Value"\n'
                               '"0","add","lts__t_sectors.sum","sector","4096"\n'
                               f'"0","add","{second}","%","{share}"\n')
        old = table("old.csv", "80.25")
        self.assertNotIn("changed", self.call("diff", old, table("new.csv", "80.75")).stderr)
        self.assertIn(f"give --value {second} and --better",
                      self.call("diff", old, table("new.csv", "40.25")).stderr)
        self.call("diff", old, "new.csv", "--value", second, "--better", "higher", status=1)
        self.assertIn(f"also   {second}", self.call("plot", old, "--explain").stdout)

    def test_a_chart_beside_the_results_can_break(self):
        def table(path, first, last):
            return write(path, f"n,time_ms,speedup\n1,1.25,{first}\n2,2.25,1.75\n4,4.25,{last}\n")
        old = table("old.csv", 1.5, 2.5)
        text = self.call("diff", old, table("new.csv", 9.5, "FAILED"), "-o", "page",
                         "--images=svg", status=1).stdout
        self.assertIn("Points: 1 broken, 3 same", text)
        self.assertIn("not judged", self.call("diff", old, table("new.csv", 1.5, "")).stderr)


class Names(InScratch):
    def test_a_files_only_chart_answers_to_the_files_name(self):
        for path, time in (("before.txt", 10.5), ("after.txt", 21.5)):
            write(path, "pkg: text\n" + "".join(
                f"Benchmark{name}-8 \t 100\t {time} ns/op\n" for name in "ABC"))
        words = ("diff", "before.txt", "after.txt")
        for name in ("before", "after", "aft*", "text"):
            self.call(*words, "--only", name, status=1)
        self.call(*words, "--threshold", "after=200%")
        self.refused(*words, "--only", "nothing", saying="expected one of: text")


if __name__ == "__main__":
    unittest.main()
