"""What still pairs when units, constant columns or neighbours change, and what is said if not."""

import csv
import json
import pathlib
import unittest

from results import InScratch, record, sweep, write


def chart(name, rows, x_names, line="A", **facts):
    """A record from elsewhere. Each row is its x values and then its figure."""
    points = [{"x": dict(zip(x_names, row)), "line": line, "status": "ok", "y": row[-1]}
              for row in rows]
    return json.dumps({"format": 1, "plot_name": name, "x_names": x_names, "line_names": [line],
                       "ylabel": "ms", "points": points, **facts})


class Partners(InScratch):
    def diff(self, *words, status=0):
        return json.loads(self.call("diff", *words, "--format", "json", status=status).stdout)

    def lines(self, *words, status=0):
        return [(line["verdict"], line["geomean"] and round(line["geomean"], 3))
                for line in self.diff(*words, status=status)["lines"]]


class Units(Partners):
    def test_in_the_name_of_a_line(self):
        for old, new, label in [("time_us", "time_ms", None), ("run-us", "run-ms", None),
                                ("get_us_mean", "get_ms_mean", None), ("a_us", "a_ms", "own")]:
            for path, line, y in (("old.json", old, 1000), ("new.json", new, 4)):
                results = json.loads(record("a", [y], line, ylabel=label and line[-2:]))
                results["line_names"].append("B")
                write(path, json.dumps(results))
            self.assertEqual(self.lines("old.json", "new.json", status=1), [("worse", 4)], old)

    def test_in_the_name_of_a_chart(self):
        for old_label, new_label in (("us", "ms"), (None, None)):
            write("old/a.json", record("run-us", [1000], ylabel=old_label))
            write("new/b.json", record("run-ms", [4], ylabel=new_label))
            self.assertEqual(self.lines("old", "new", status=1), [("worse", 4)])

    def test_of_one_line_among_others(self):
        for old, new in [("A (ms),B (ms),C (ms)", "A (us),B (ms),C (ms)"),
                         ("ttft_ms,tpot_ms,e2e_s", "ttft_us,tpot_ms,e2e_s")]:
            write("old.csv", f"n,{old}\n1,1.001,5.01,7.01\n2,2.001,6.01,8.01\n")
            write("new.csv", f"n,{new}\n1,4004.1,5.01,7.01\n2,8004.1,6.01,8.01\n")
            self.assertEqual(self.lines("old.csv", "new.csv", status=1),
                             [("worse", 4), ("same", 1), ("same", 1)])
            self.assertEqual(self.lines("new.csv", "old.csv"),
                             [("better", 0.25), ("same", 1), ("same", 1)])
            self.assertNotIn("×10", self.call("diff", "new.csv", "old.csv").stdout)

    def test_in_a_compound(self):
        for old, new, verdict in (("ns/op", "us/op", "worse"), ("ops/s", "ops/ms", "better")):
            write("old.json", record("a", [1000], ylabel=old))
            write("new.json", record("a", [4], ylabel=new))
            self.assertEqual(self.lines("old.json", "new.json", "--better",
                                        "lower" if verdict == "worse" else "higher",
                                        status=int(verdict == "worse")), [(verdict, 4)])

    def test_a_word_that_is_not_the_figures_unit_keeps_benchmarks_apart(self):
        for old, new, label in [("sleep_10_us", "sleep_10_ms", None), ("tick_us", "tick_ms", "ns"),
                                ("add", "add-fused", "ms")]:
            write("old/a.json", record(old, [1], ylabel=label))
            write("new/a.json", record(new, [1], ylabel=label))
            self.refused("diff", "old", "new", saying="the sides have different benchmarks")


class Constants(Partners):
    def mismatches(self, old, new, status=1):
        diff = self.diff(write("old.json", old), write("new.json", new), status=status)
        self.assertEqual(diff["summary"]["worse"], 2)
        return [(each["what"], each["old"], each["new"]) for each in diff["mismatch"]]

    def test_one_that_differs_or_is_added_is_a_mismatch(self):
        new = chart("a", [("v1.1", 1, 4), ("v1.1", 2, 8)], ["build", "n"])
        old = chart("a", [(1, "v1.0", 1), (2, "v1.0", 2)], ["n", "build"])
        self.assertEqual(self.mismatches(old, new), [("build", "v1.0", "v1.1")])
        old = chart("a", [(1, 1), (2, 2)], ["n"])
        self.assertEqual(self.mismatches(old, new), [("build", "not set", "v1.1")])

    def test_one_that_begins_to_vary_still_pairs_its_rows(self):
        old = chart("a", [(1, 1), (2, 2)], ["n"], args={"dtype": "f16"})
        new = chart("a", [("f16", 1, 4), ("f16", 2, 8), ("f32", 1, 1)], ["dtype", "n"])
        self.assertEqual(self.mismatches(old, new), [])

    def test_one_that_only_new_rows_need_leaves_the_others_paired(self):
        old = chart("a", [(1, 1), (2, 2), (3, 1)], ["n"])
        new = chart("a", [(1, "a", 4), (2, "", 8), (2, "b", 1), (3, "c", 9), (3, "d", 9)],
                    ["n", "tag"])
        self.assertEqual(self.mismatches(old, new), [("tag", "not set", "an x")])
        self.assertEqual([(*each["x"].values(), each["old"], each["new"])
                          for each in self.diff("old.json", "new.json", status=1)["points"]],
                         [(1, "a", 1, 4), (2, "", 2, 8), (2, "b", None, 1), (3, "c", None, 9),
                          (3, "d", None, 9), (3, "", 1, None)])

    def test_in_a_csv(self):
        write("old.csv", "build,depth,time_ms\nv1.0,0,10.5\nv1.0,64,20.5\n")
        write("new.csv", "build,depth,time_ms\nv1.1,0,10.5\nv1.1,64,20.5\n")
        self.assertRegex(self.call("diff", "old.csv", "new.csv").stdout,
                         "^mismatch: .*build was v1.0, and is now v1.1\n(.|\n)*Points: 2 same")
        write("none.csv", "depth,time_ms\n0,10.5\n64,20.5\n")
        done = self.call("diff", "none.csv", "new.csv")
        self.assertIn("Points: 2 same", done.stdout)
        self.assertRegex(done.stdout + done.stderr,
                         "build was not set|does not say whether.*build=v1.1")

    def test_the_size_of_a_single_row_is_no_constant(self):
        write("old.json", chart("a", [("gemm", 1, 1)], ["kernel", "n"]))
        write("new.json", chart("a", [("gemm", 2, 1)], ["kernel", "n"]))
        self.refused("diff", "old.json", "new.json", saying="different x values")


class Neighbours(Partners):
    @staticmethod
    def gbench(path, names, time):
        runs = [{"name": name, "iterations": 1, "real_time": time, "cpu_time": time,
                 "time_unit": "ns"} for name in names]
        return write(path, json.dumps({"context": {}, "benchmarks": runs}))

    def test_one_of_the_same_name_arrives_in_the_file(self):
        old = self.gbench("old.json", ["copy/8", "fill/8"], 10)
        new = self.gbench("new.json", ["copy/threads:2", "copy/8", "fill/8"], 40)
        self.assertEqual(sorted(self.lines(old, new, "--chart", "family", status=1)),
                         [("added", None), ("worse", 4), ("worse", 4)])
        self.assertEqual(sorted(self.lines(new, old, "--chart", "family")),
                         [("better", 0.25), ("better", 0.25), ("removed", None)])

    def test_one_of_the_same_name_arrives_in_the_folder(self):
        self.gbench("old/b.json", ["copy/8"], 10)
        self.gbench("new/a.json", ["fill/8"], 10)
        self.gbench("new/b.json", ["copy/8"], 40)
        self.assertEqual(self.lines("old", "new", status=1), [("added", None), ("worse", 4)])
        self.assertIn("Paired as one benchmark under two names",
                      self.call("diff", "old", "new", status=1).stdout)

    def test_a_files_only_chart_gets_a_neighbour(self):
        write("old.csv", "n,A (ms)\n1,1.000\n2,2.000\n")
        for heading in ("n,A (us),B (GB/s)", "n,A (us),B (MB)"):
            write("new.csv", heading + "\n1,4000.5,7.5\n2,8001.0,7.6\n")
            self.assertEqual(self.lines("old.csv", "new.csv", status=1),
                             [("worse", 4), ("added", None)])
        write("new.csv", "n,B (GB/s),A (us)\n1,7.5,4000.5\n2,7.6,8001.0\n")
        self.assertIn(("worse", 4), self.lines("old.csv", "new.csv", status=1))

    def test_a_second_provider_arrives(self):
        rows = [(1, 4), (2, 8)]
        both = json.loads(chart("a", rows, ["n"]))
        both["line_names"] = ["B", "A"]
        both["points"] += [{**point, "line": "B", "y": 1} for point in both["points"]]
        write("both.json", json.dumps(both))
        for one in (chart("a", [(1, 1), (2, 2)], ["n"], "time", args={"provider": "A"}),
                    chart("a", [("A", 1, 1), ("A", 2, 2)], ["provider", "n"], "time")):
            write("one.json", one)
            self.assertEqual(self.lines("one.json", "both.json", status=1),
                             [("added", None), ("worse", 4)])
            self.assertEqual(self.diff("both.json", "one.json")["mismatch"], [])

    def test_a_provider_and_a_quantity_arrive_and_the_unit_changes(self):
        write("new.csv", "provider,n,time_ms,gbps\nA,1,4.002,3.3\nA,2,8.002,3.4\n"
                         "B,1,1.001,5.5\nB,2,2.002,5.7\n")
        for old in ("time_us\nA,1,1000.5\nA,2,2000.5",
                    "time_us,gbps\nA,1,1000.5,3.3\nA,2,2000.5,3.4"):
            write("old.csv", f"provider,n,{old}\n")
            found = self.lines("old.csv", "new.csv", status=1)
            self.assertEqual([line for line in found if line[0] not in ("same", "added")],
                             [("worse", 4)])

    def test_the_name_of_an_only_chart_passes_to_a_neighbour(self):
        write("old/a.csv", "n,A (ms)\n1,1.000\n2,2.000\n")
        write("new/a.csv", "n,A (ms),B (GB/s),C\n1,4.000,7.5,1.25\n2,8.000,7.6,1.75\n")
        write("new.csv", pathlib.Path("new/a.csv").read_text())
        for new in ("new", "new.csv"):
            old = "old" if new == "new" else "old/a.csv"
            self.assertEqual(sorted(self.lines(old, new, status=1)),
                             [("added", None), ("added", None), ("worse", 4)])
            self.assertEqual(sorted(self.lines(new, old)),
                             [("better", 0.25), ("removed", None), ("removed", None)])

    def test_providers_that_were_rows_are_now_lines(self):
        write("old.json", chart("a", [(1, "A", 1), (2, "B", 1)], ["n", "provider"], "time"))
        write("new.json", chart("a", [(2, 4)], ["n"], "B"))
        self.assertEqual(self.lines("old.json", "new.json", status=1),
                         [("worse", 4), ("removed", None)])


class Unpaired(Partners):
    def test_every_format_says_it_first(self):
        write("old.csv", "n,A (ms),B (ms)\n1,1.000,1.000\n")
        write("new.csv", "n,A (ms),@C (ms)\n1,1.000,1.000\n")
        said = ("2 of 3 points have no partner and are not judged: the sides have different lines, "
                "such as 'B' in the old and '@C' in the new; pair them with --rename OLD=NEW")

        def output(form):
            return self.call("diff", "old.csv", "new.csv", "--format", form).stdout

        self.assertEqual(output("text").splitlines()[0], f"unpaired: {said}")
        self.assertEqual(output("markdown").splitlines()[0], f"> **unpaired:** `{said}`")
        self.assertEqual(list(json.loads(output("json")).items())[1], ("unpaired", said))
        self.assertEqual([row["mismatch"] for row in csv.DictReader(output("csv").splitlines())],
                         [f"unpaired: {said}", "", ""])
        self.call("diff", "old.csv", "new.csv", "-o", "out", "--images", "svg")
        self.assertIn("2 of 3 points have no partner", pathlib.Path("out/index.html").read_text())
        self.assertNotIn("unpaired", self.diff("old.csv", "new.csv", "--rename", "B=@C"))

    def test_the_most_common_cause_is_named(self):
        write("old/kept.csv", sweep(rows=2))
        write("new/kept.csv", sweep(rows=2))
        write("old/a.csv", sweep())
        for name, text, cause in [
                ("b", sweep(), "different benchmarks, such as 'a' in the old and 'b' in the new"),
                ("a", sweep(heading="n,A (ms)"), "such as (size) in the old and (n) in the new"),
                ("a", "size,A (ms)\n3,1.5\n5,2.5\n", "size=1 in the old and size=3 in the new"),
                ("a", sweep(rows=2), "only the old side has their x values, such as size=4")]:
            path = pathlib.Path(write(f"new/{name}.csv", text))
            self.assertIn(cause, self.diff("old", "new")["unpaired"])
            path.unlink()


class ManyRuns(Partners):
    def test_mismatches_grow_with_the_runs_and_not_their_pairs(self):
        words = []
        for run in range(60):
            words += ["--old" if run < 30 else "--new",
                      write(f"{run}.json", record("a", [1, 2], args={"seed": run}))]
        found = self.diff(*words)["mismatch"]
        self.assertEqual(len(found), 59)
        self.assertEqual({each["old"] for each in found} | {each["new"] for each in found},
                         {str(run) for run in range(60)})


class Long(Partners):
    def test_rows_are_paired_and_written_in_order_across_threads(self):
        rows = range(1, 20001)
        write("old.csv", "n,A (ms)\n" + "".join(f"{n},{n}.125\n" for n in rows))
        shuffled = sorted(rows, key=lambda n: n * 7919 % 20011)
        write("new.csv", "n,A (ms)\n" + "".join(f"{n},{n * (9 if n == 777 else 1)}.125\n"
                                                for n in shuffled))
        points = self.diff("old.csv", "new.csv", status=1)["points"]
        self.assertEqual([(each["x"]["n"], each["old"]) for each in points],
                         [(n, n + 0.125) for n in shuffled])
        self.assertEqual([each["x"]["n"] for each in points if each["verdict"] != "same"], [777])

    def test_a_file_whose_text_is_given_back_as_it_is_read_loses_no_cell(self):
        remark = "x" * 300
        for name, factor in (("old.csv", 1), ("new.csv", 4)):
            write(name, "n,A (ms),B (GB/s),notes\n"
                  + "".join(f"{n},{factor * n}.0,{n}.5,{remark}\n" for n in range(1, 20001)))
        self.assertIn("Points: 20000 worse, 20000 same.",
                      self.call("diff", "old.csv", "new.csv", status=1).stdout)


if __name__ == "__main__":
    unittest.main()
