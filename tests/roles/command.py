"""plot --explain and --role, and what diff makes of home-made tables."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

LONG = "index,n,provider,time_ms,std\n0,1,a,1.5,0.1\n1,1,b,2.5,0.1\n2,2,a,3.5,0.1\n3,2,b,4.5,0.1\n"


class Command(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def call(self, *arguments, status=0, **files):
        for name, text in files.items():
            (self.folder / f"{name}.csv").write_text(text)
        done = subprocess.run([os.environ["PERF_REPORT"], *arguments], cwd=self.folder,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status == 2 else done.stdout

    def roles(self, *options):
        lines = self.call("plot", "t.csv", "--explain", *options, t=LONG).split("\n\n")[0]
        return [line.split()[1] for line in lines.splitlines()[1:]]

    def verdicts(self, old, new, *options, status):
        text = self.call("diff", "old.csv", "new.csv", "--format", "json", *options, old=old,
                         new=new, status=status)
        summary = json.loads(text)["summary"]
        return next(name for name in ("worse", "better", "changed", "same") if summary[name])

    def test_explain_gives_each_role_and_writes_nothing(self):
        self.assertEqual(self.roles(), ["row-number", "x", "line", "measure", "spread"])
        self.assertIn("lower is better", self.call("plot", "t.csv", "--explain"))
        self.assertEqual(os.listdir(self.folder), ["t.csv"])

    def test_any_role_can_be_given(self):
        for column, name, role in [(0, "index", "x"), (0, "index", "ignored"),
                                   (2, "provider", "x"), (2, "provider", "chart"),
                                   (2, "provider", "row-number"), (1, "n", "line"),
                                   (4, "std", "measure"), (4, "std", "label"),
                                   (4, "std", "spread")]:
            self.assertEqual(self.roles("--role", f"{name}={role}")[column], role)

    def test_a_role_that_cannot_hold_is_refused(self):
        for role, cause in [("n=y", "expected COLUMN=ROLE"), ("m=x", "is not a column"),
                            ("provider=measure", "is not a number"),
                            ("time_ms=status", "says nothing of"),
                            ("provider=unit", "is the unit of no measure")]:
            self.assertIn(cause, self.call("plot", "t.csv", "--role", role, t=LONG, status=2))

    def test_a_time_with_no_unit_can_be_given_one(self):
        rows = "n,impl,median_time\n1,a,1.5\n1,b,2.5\n2,a,3.5\n2,b,4.5\n"
        self.call("plot", "t.csv", "--line", "impl", "--ylabel", "ms", "-o", "out", t=rows)
        self.assertEqual((self.folder / "out/t.csv").read_text().splitlines()[:2],
                         ["n,a (ms),b (ms)", "1,1.5,2.5"])

    def test_a_long_table_prints_its_result(self):
        rows = "n,a (ms),b (ms)\n" + "".join(f"{n},1.5,3.0\n" for n in range(300))
        said = self.call("plot", "t.csv", "--scale", "0.25", t=rows)
        self.assertRegex(said, r"^t\nResult: a is 2")

    def test_what_is_compared_shares_a_panel(self):
        rows = "n,impl,ms\n1,a,1.5\n1,b,2.5\n2,a,3.5\n2,b,4.5\n4,a,5.5\n4,b,6.5\n"
        self.call("plot", "t.csv", "--images", "svg", "-o", "out", t=rows)
        self.assertEqual((self.folder / "out/t.csv").read_text().split("\n")[0], "n,impl,ms (ms)")
        self.assertIn("#d55e00", (self.folder / "out/t.svg").read_text())

    def test_a_halved_rate_is_worse(self):
        self.assertEqual(self.verdicts("batch,tok_s\n1,100.5\n2,200.5\n",
                                       "batch,tok_s\n1,50.2\n2,100.2\n", status=1), "worse")

    def test_an_inserted_row_unpairs_nothing(self):
        self.assertEqual(self.verdicts("index,M,us\n0,1,20.5\n1,4,40.5\n",
                                       "index,M,us\n0,1,20.5\n1,2,30.5\n2,4,81.0\n", status=1),
                         "worse")

    def test_a_row_in_another_unit_is_compared(self):
        rows = "size,impl,time,unit\n1,a,450,us\n2,a,{}\n4,a,3.6,ms\n"
        self.assertEqual(self.verdicts(rows.format("900,us"), rows.format("2.7,ms"), "--x", "size",
                                       "--line", "impl", "--value", "time", status=1), "worse")

    def test_a_lone_column_that_joins_another_chart_is_compared(self):
        seconds = "n,latency_s,ttft_ms,tok_s\n1,{},20.5,100.5\n"
        millis = "n,latency_ms,ttft_ms,tok_s\n1,{},20.5,100.5\n"
        self.assertEqual(self.verdicts(seconds.format(1.501), millis.format(3001.5), status=1),
                         "worse")
        self.assertEqual(self.verdicts(millis.format(1501.5), seconds.format(3.001), status=1),
                         "worse")
        self.call("diff", "old.csv", "new.csv", "--fail-on", "removed",
                  old=seconds.format(1.501), new=millis.format(1501.2))

    def test_a_larger_deviation_is_no_gain(self):
        rows = "depth,avg_ts,stddev_ts\n0,20.1,{}\n"
        self.assertEqual(self.verdicts(rows.format(0.1), rows.format(0.3), status=0), "same")


if __name__ == "__main__":
    unittest.main()
