"""What compare says, of programs that print planted figures and of a scripted card."""

import unittest

from benches import StandInTest, describe, kernels
from two_sides import SidesTest

PRINTS = {"command": ["sh", "figure.sh", "${n}"], "measure": "output"}
# Counts the runs of a side's program in `runs`.
COUNTS = "echo >> count; runs=$(wc -l < count)\n"


class Planted(SidesTest):
    def plant(self, old, new):
        self.write_sides("figure.sh", COUNTS + "FIGURE", FIGURE=(old, new))

    def test_each_verdict_and_its_interval(self):
        self.plant("echo 100", "echo $1")
        points = self.compare(describe(["a"], PRINTS, x_vals=[50, 101, 150]), status=1)
        self.assertEqual([point["verdict"] for point in points.values()],
                         ["better", "same", "worse"])
        for name in ("ratio", "low", "high"):
            self.assertAlmostEqual(points["a", 150][name], 1.5)
        self.assertEqual(self.diff["lines"][0]["evidence"], "pairs")

    def test_a_rate_that_falls_is_worse(self):
        self.plant("echo 100", "echo 90")
        self.assertEqual(self.only_point(describe(["a"], PRINTS, ylabel="GB/s"),
                                         status=1)["verdict"], "worse")
        self.assertEqual(self.only_point(describe(["a"], PRINTS, ylabel="GB/s"), "--threshold",
                                         "b=20%")["verdict"], "same")

    def test_a_machine_that_slows_down_fools_neither_side(self):
        drift = "echo >> ../both; echo $((1000 + $(wc -l < ../both)))"
        self.plant(drift, drift)
        point = self.only_point(describe(["a"], PRINTS))
        self.assertEqual(point["verdict"], "same")
        self.assertAlmostEqual(point["ratio"], 1, delta=0.001)

    def test_too_small_a_budget_is_unclear(self):
        self.plant("echo 100", "echo 100")
        timed = describe(["a"], {"command": "true"})
        for description in (describe(["a"], PRINTS), timed):
            self.assertEqual(self.only_point(description, "--budget", "1us")["verdict"], "unclear")
        self.compare(timed, "--budget", "1us", "--fail-on", "unclear", status=1)

    def test_the_budget_goes_where_the_verdict_is_open(self):
        # A new worker, which is the program's parent, gives a new figure.
        noise = ("echo >> ../$PPID.pid; workers=$(ls .. | wc -l); "
                 "echo $((100 + ($1 - 1) * (workers / 2 % 2 * 8 - 4)))")
        self.plant("echo 100", noise)
        points = self.compare(describe(["a"], PRINTS, x_vals=[1, 2]), "--threshold", "6%",
                              "--budget", "10min")
        self.assertEqual({point["verdict"] for point in points.values()}, {"same"})
        self.assertGreater(points["a", 2]["pairs"], points["a", 1]["pairs"] + 2)

    def test_a_failure_in_a_later_turn_is_broken(self):
        self.plant("echo 100", 'test "$runs" -lt 9 && echo 100')
        point = self.only_point(describe(["a"], PRINTS), status=1)
        self.assertEqual(point["verdict"], "broken")
        self.assertIn("status 1", point["reason"])

    def test_why_the_old_side_fails_is_said(self):
        self.plant('test $1 = 1 && echo 100', "echo 100")
        points = self.compare(describe(["a"], PRINTS, x_vals=[1, 2]))
        self.assertEqual([point["verdict"] for point in points.values()], ["same", "added"])
        self.assertRegex(self.last.stderr, "the old side fails b, line a at n=2: .*status 1")

    def test_an_expect_that_no_longer_holds_fails(self):
        self.plant("echo 100", "echo 102")
        self.compare(describe(["a"], PRINTS, expect=["y < 101"]), status=1)
        self.assertEqual(self.diff["cautions"],
                         ["b, line a at n=8: expect 'y < 101' no longer holds"])
        self.compare(describe(["a"], PRINTS, expect=["y < 99"]))

    def test_a_large_doubt_is_in_the_headline(self):
        self.plant("echo 100", "echo 200")
        self.write("new/b.yaml", describe(["a"], PRINTS))
        self.assertIn("Perhaps 2x slower; ", self.program(
            "compare", "old", "new", "new/b.yaml", "--budget", "1us", "--format=markdown").stdout)

    def test_measures(self):
        figures = """echo '{"y": 100, "size": %s, "load_ms": %s, "same_ms": 7}'"""
        self.plant(figures % (10, "'$((500 + runs % 2))'"), figures % (20, "'$((600 + runs % 2))'"))
        measures = [{"name": name, "better": "lower", "unit": unit}
                    for name, unit in [("size", "bytes"), ("load_ms", "ms"), ("same_ms", "ms")]]
        points = self.compare(describe(["a"], PRINTS, measures=measures), status=1)
        self.assertEqual({name: point["verdict"] for name, point in points.items()},
                         {("a", 8): "same", "size": "worse", "load_ms": "worse", "same_ms": "same"})
        self.assertAlmostEqual(points["load_ms"]["low"], 1.2, delta=0.02)

    def test_only_measures_no_other(self):
        self.plant("echo 100", "echo 100")
        self.write("new/c.yaml", describe(["a"], {"command": ["touch", "ran"]}))
        self.compare(describe(["a", "z"], PRINTS), "new/c.yaml", "--only", "b")
        self.assertEqual(list(self.compare(describe(["a", "z"], PRINTS), "--only", "b/z")),
                         [("z", 8)])
        self.assertFalse(list(self.folder.glob("*/ran")))

    def test_bad_options_cost_no_measuring(self):
        self.plant("echo 100", "echo 100")
        self.write("new/b.yaml", describe(["a"], PRINTS))
        for options, said in [(["--budget", "30"], "with its unit"), (["--budget=-1s"], "a time"),
                              (["--only", "typo"], "matches no benchmark"),
                              (["--threshold", "typo=5%"], "no benchmark's name"),
                              (["--rename", "a=b"], "no use here"),
                              (["-o", "new/b.yaml"], "b.yaml")]:
            with self.subTest(options=options):
                self.assertIn(said, self.program("compare", "old", "new", "new/b.yaml", *options,
                                                 status=2).stderr)
        self.assertFalse(list(self.folder.glob("*/count")))

    def test_tuning_may_end_elsewhere_on_each_side(self):
        tuned = describe(["a"], {**PRINTS, "command": ["sh", "figure.sh", "${B}"]},
                         tune={"params": {"B": [1, 2]}})
        self.plant("echo $((100 * $1))", "echo $((200 / $1))")
        self.assertEqual(self.only_point(tuned)["ratio"], 1)

    def test_a_lucky_search_is_no_regression(self):
        tuned = describe(["a"], {**PRINTS, "command": ["sh", "figure.sh", "${B}"]},
                         tune={"params": {"B": [1, 2]}, "strategy": "exhaustive"})
        self.plant("echo $((100 * $1))",
                   "if [ $1 = 2 ] && [ $runs -le 2 ]; then echo 1; else echo $((100 * $1)); fi")
        self.assertEqual(self.only_point(tuned)["ratio"], 1)


class ScriptedCard(SidesTest, StandInTest):
    def test_kernels_take_turns(self):
        self.write_sides("work.cu", "")
        point = self.only_point(kernels(["fill"], microseconds=20))
        self.assertEqual((point["verdict"], point["pairs"]), ("same", 5))
        self.assertAlmostEqual(point["new"], 20, 3)

    def test_a_refusal_of_counters_is_said_once(self):
        self.write_sides("work.cu", "")
        self.env["STAND_IN_NO_COUNTERS"] = "1"
        self.assertEqual(self.only_point(kernels(["fill"]), "--profile")["verdict"], "same")
        self.assertEqual(self.last.stderr.count("counters could not be read"), 1)


if __name__ == "__main__":
    unittest.main()
