"""A site's data: series, steps, history.csv, and the options that shape them."""

import csv
import json
import math
import os
import pathlib
import random
import re
import shutil
import sys
import unittest

TESTS = pathlib.Path(__file__).resolve().parents[1]
sys.path.append(str(TESTS / "diff"))

from results import InScratch, record, snapshot, sweep, write  # noqa: E402

RELEASED_SITE = TESTS / "released/0.1.0/written/site"


def load(path):
    return json.loads(pathlib.Path(path).read_text(encoding="utf-8"))


def steps(*keys):
    keys = keys or ("release", "verdict", "ratio", "x")
    return [tuple(round(step[key], 2) if isinstance(step.get(key), float) else step.get(key)
                  for key in keys) for step in load("site/steps.json")["steps"]]


def rows():
    with open("site/history.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def labels():
    return list(dict.fromkeys(row["release"] for row in rows()))


class WithSite(InScratch):
    def publish(self, label, text, *words, status=0):
        shutil.rmtree("in", ignore_errors=True)
        write("in/a.json" if text.startswith("{") else "in/a.csv", text)
        return self.call("publish", "in", "site", "--label", label, "--images=svg", *words,
                         status=status)

    def take_in(self, texts):
        """A history with no pages to draw: folders of results, listed as the first version did."""
        for label, text in enumerate(texts):
            write(f"site/{label}/a.{'json' if text.startswith('{') else 'csv'}", text)
        write("site/history.ini", "".join(
            f"[release {label}]\nlabel={label}\nfolder={label}\ndate=\ncommit=\ndevice=\n"
            "headline=\nalerts=\n" for label in range(len(texts))) + "[site]\nformat=1\n")
        self.publish("other", sweep(), "--series=other")


def timed(seconds, unit, values):
    table = json.loads(record("a", values, ylabel=unit))
    for point in table["points"]:
        point["seconds"] = seconds
    return json.dumps(table)


def plant(chance, points, releases):
    """Up to four steps, as {release: a factor for each point}."""
    planted = {}
    for release in sorted(chance.sample(range(3, releases - 2, 2), chance.randint(1, 4))):
        def factor():
            return chance.choice((1.25, 1.5, 2, 3, 10)) ** chance.choice((1, 1, -1))
        start = chance.randrange(points)
        part = range(start, chance.randint(start + 1, points))
        first, second = factor(), factor()
        shapes = [[first] * points,
                  [first if n in part else 1 for n in range(points)],
                  [first if n == start else 1 for n in range(points)],
                  [first if n == start else second for n in range(points)],
                  [first if n in part else second for n in range(points)],
                  [factor() if n in part else 1 for n in range(points)]]
        for earlier in list(planted.values())[-1:]:
            shapes += [[1 / each for each in earlier],
                       [1 / each if n in part else 1 for n, each in enumerate(earlier)]]
        planted[release] = chance.choice(shapes)
    return planted


class Steps(WithSite):
    def test_planted_steps_are_each_told_once_with_their_own_factor(self):
        chance = random.Random(3)
        points, releases = 8, 24
        lines = {f"h{n}": plant(chance, points, releases) for n in range(300)}

        def value(planted, release, n):
            factors = [each[n] for start, each in planted.items() if start <= release]
            return str(math.prod(factors) * chance.gauss(1, 0.005))
        self.take_in(["n," + ",".join(f"{name} (ms)" for name in lines) + "\n" + "".join(
            f"{n}," + ",".join(value(each, release, n) for each in lines.values()) + "\n"
            for n in range(points)) for release in range(releases)])
        told = {name: {} for name in lines}
        found = steps("line", "release", "x")
        ratios = [step["ratio"] for step in load("site/steps.json")["steps"]]
        # A step of the whole line is of the points that no other step names at that release.
        for (line, release, x), ratio in sorted(zip(found, ratios), key=lambda s: not s[0][2]):
            for n in [int(name[2:]) for name in x] if x else range(points):
                if x:
                    self.assertNotIn((int(release), n), told[line], line)
                told[line].setdefault((int(release), n), ratio)
        wrong = []
        for name, planted in lines.items():
            true = {(release, n): factor for release, each in planted.items()
                    for n, factor in enumerate(each) if factor != 1}
            wrong += [(name, key, true.get(key), told[name].get(key))
                      for key in sorted({*true, *told[name]})
                      if abs(math.log(true.get(key, 1) / told[name].get(key, 1))) > 0.03]
        self.assertFalse(wrong, f"in {len({each[0] for each in wrong})} lines")

    def test_each_shape_of_history(self):
        def whole(*factors):
            return [[factor] * 8 for factor in factors]
        flat = whole(1) * 6
        histories = {
            "flat": flat * 2,
            "step": flat + whole(1.04) * 6,
            "small": flat + whole(1.02) * 6,
            "gap": flat + whole("") + whole(1.5) * 5,
            "night": flat + whole(1.5) + whole(1) * 5,
            "mended": flat + whole(2, 2) + whole(1) * 4,
            "twice": flat + whole(2) + whole(4) * 5,
            "one": flat + [[1] * 7 + [1.5]] * 6,
            "part": flat + [[1] * 3 + [1.2] * 5] * 6,
            "both": flat + [[2, 2] + [0.5] * 6] * 6,
            "unlike": flat + [[1] * 6 + [2, 10]] * 6,
            "further": flat + [[1.2] * 7 + [3]] * 6,
            "more": [[1] * 3 + [""] * 5] * 6 + [[1] * 3 + [50] * 5] * 6,
            "drift": flat + whole(*(1.02**n for n in range(1, 7))),
        }
        self.take_in(["n," + ",".join(f"{name} (ms)" for name in histories) + "\n" + "".join(
            f"{n}," + ",".join(str(each[release][n]) for each in histories.values()) + "\n"
            for n in range(8)) for release in range(12)])

        def at(*points):
            return [f"n={n}" for n in points]
        found = steps("line", "release", "verdict", "ratio", "x", "since")
        self.assertCountEqual(found, [
            ("step", "6", "worse", 1.04, None, None), ("gap", "7", "worse", 1.5, None, None),
            ("mended", "6", "worse", 2, None, None), ("mended", "8", "better", 0.5, None, None),
            ("twice", "6", "worse", 2, None, None), ("twice", "7", "worse", 2, None, None),
            ("one", "6", "worse", 1.5, at(7), None),
            ("part", "6", "worse", 1.2, at(3, 4, 5, 6, 7), None),
            ("both", "6", "worse", 2, at(0, 1), None),
            ("both", "6", "better", 0.5, at(2, 3, 4, 5, 6, 7), None),
            ("unlike", "6", "worse", 2, at(6), None), ("unlike", "6", "worse", 10, at(7), None),
            ("further", "6", "worse", 1.2, None, None), ("further", "6", "worse", 3, at(7), None),
            ("drift", "7", "worse", 1.13, None, "5")])
        losses = [step[3] for step in found if step[2] == "worse"]
        self.assertEqual(losses, sorted(losses, reverse=True))

    def test_a_points_own_step_stays_out_of_its_lines(self):
        histories = {"before": [(1, 1)] * 4 + [(9, 1)] * 3 + [(18, 2)] * 3,
                     "after": [(1, 1)] * 4 + [(2, 2)] * 3 + [(18, 2)] * 3}
        self.take_in(["n,before (ms),after (ms)\n" + "".join(
            f"{n}," + ",".join(str(each[release][n > 0]) for each in histories.values()) + "\n"
            for n in range(40)) for release in range(10)])
        self.assertCountEqual(steps("line", "release", "ratio", "x"), [
            ("before", "4", 9, ["n=0"]), ("before", "7", 2, None),
            ("after", "4", 2, None), ("after", "7", 9, ["n=0"])])

    def test_drifts_in_a_long_history(self):
        ramps = {"early": (2, 12), "middle": (70, 101), "late": (144, 149)}

        def level(start, end, release):
            return 1.02**(min(max(release, start), end) - start)
        self.take_in(["n," + ",".join(f"{name} (ms)" for name in ramps) + "\n" + "".join(
            f"{n}," + ",".join(str(level(*ends, release)) for ends in ramps.values()) + "\n"
            for n in range(8)) for release in range(150)])
        self.assertCountEqual(steps("line", "since", "until"), [
            (name, str(start), str(end)) for name, (start, end) in ramps.items()])

    def test_a_rate_goes_on_from_the_times_behind_it(self):
        self.take_in([timed(4e-3, "ms", [4] * 4), timed(1e-3, "us", [1000] * 4),
                      timed(1e-3, "GB/s", [7] * 4), timed(1e-3, "GB/s", [7] * 4)])
        self.assertEqual(steps(), [("1", "better", 4, None)])

    def test_another_quantity_starts_again(self):
        self.take_in([sweep(4), sweep(1), sweep(9, "size,A (GB/s)"), sweep(3, "size,A (GB/s)")])
        self.assertEqual(steps(), [("3", "worse", 0.33, None), ("1", "better", 0.25, None)])

    def test_a_new_direction_leaves_the_past(self):
        self.take_in([record("a", [y] * 4, ylabel="score", better=better) for y, better in
                      ((4, "lower"), (1, "lower"), (1, "higher"), (1, "higher"))])
        self.assertEqual(steps(), [("1", "better", 0.25, None)])

    def test_every_change_of_a_count_is_real(self):
        def with_spills(count):
            table = json.loads(record("a", [1, 2], measures={
                "spills": {"unit": "bytes", "better": "lower"}}))
            for point, value in zip(table["points"], (count, 64)):
                point["measures"] = {"spills": value}
            return json.dumps(table)
        self.take_in([with_spills(count) for count in (100, 100, 104, 100, 100, 0)])
        self.assertCountEqual(steps("measure", "release", "verdict", "ratio", "x"), [
            ("spills", "2", "worse", 1.04, ["size=1"]), ("spills", "3", "better", 0.96, ["size=1"]),
            ("spills", "5", "better", None, ["size=1"])])
        self.assertEqual([(row["value"], row["unit"]) for row in rows()
                          if row["measure"] and row["release"] == "2"],
                         [("104.0", "bytes"), ("64.0", "bytes")])


def on_cpu(factor, rounds=(1, 1, 1), flags=()):
    """Its second point alone has the flags, and then it alone has the factor."""
    table = json.loads(record("a", [1, 2, 4, 8], device={"name": "x", "backend": "cpu"},
                              timing={"timer": "wall"}))
    for point in table["points"][1:2] if flags else table["points"]:
        point.update(y=point["y"] * factor, flags=list(flags))
        point["rounds"] = [point["y"] * each for each in rounds]
    return json.dumps(table)


class BusyMachine(WithSite):
    def test_a_short_history_finds_no_step_that_its_diff_calls_unclear(self):
        unsteady = (0.7, 1, 1.4)
        self.publish("1", on_cpu(1, unsteady))
        done = self.publish("2", on_cpu(1.77, unsteady), "--fail-on=worse")
        self.assertIn("unclear", done.stderr)
        self.assertEqual(steps(), [])
        for label in "345":
            self.publish(label, on_cpu(1.77, unsteady), "--fail-on=worse")
        self.publish("6", on_cpu(1.77, unsteady), "--fail-on=worse", status=1)
        self.assertEqual(steps(), [("2", "worse", 1.77, None)])

    def test_the_same_change_on_a_steady_machine_is_a_step(self):
        self.publish("1", on_cpu(1))
        self.publish("2", on_cpu(1.77), "--fail-on=worse", status=1)

    def test_a_preempted_point_makes_a_step_only_beyond_fourfold(self):
        waited = on_cpu(2.5, flags=["preempted"])
        self.take_in([waited, *[on_cpu(1)] * 6, waited, waited, on_cpu(9, flags=["preempted"])])
        self.assertEqual(steps(), [("9", "worse", 9, ["size=2"])])


class FrontPage(WithSite):
    def front(self, histories):
        """The heading, and the lines that are in sight under it."""
        self.take_in(["n," + ",".join(f"{name} (ms)" for name in histories) + "\n" + "".join(
            f"{n}," + ",".join(str(each(release, n)) for each in histories.values()) + "\n"
            for n in range(8)) for release in range(12)])
        page = pathlib.Path("site/index.html").read_text("utf-8")
        top = re.split("<details|</section>", page.split('<section id="slower">')[1])[0]
        return [re.sub("<[^>]+>", "", text) for _, text in re.findall(r"<(h2|p)>(.*?)</\1>", top)]

    def test_a_loss_stands_only_where_it_is_not_made_good(self):
        self.assertEqual(self.front({
            "part": lambda i, n: 1.5 if i >= 4 and (i < 8 or n >= 6) else 1,
            "turns": lambda i, n: 2 if 3 <= i < (6 if n < 4 else 9) else 1,
            "nearly": lambda i, n: 1 if i < 4 else 3 if i < 8 else 1.04,
            "own": lambda i, n: 1 if i < 4 else 3 if n == 7 else 1.2 if i < 8 else 1})[1:], [
                "3x slower at n=7 in a / own on default, since 4",
                "1.5x slower at n=6 and n=7 in a / part on default, since 4; "
                "made good at its other points by 8"])

    def test_points_are_listed_while_they_are_missing(self):
        self.assertEqual(self.front({
            "some": lambda i, n: "" if i >= 4 and n >= 6 else 1,
            "all": lambda i, n: "" if i >= 7 else 1,
            "back": lambda i, n: "" if 4 <= i < 9 else 1,
            "never": lambda i, n: "" if n == 3 else 1}), [
                "Some figures are missing; the rest show no lasting loss",
                "No figures in a / all on default, since 7",
                "No figures at n=6 and n=7 in a / some on default, since 4"])

    def test_a_line_in_a_new_quantity_is_not_missing(self):
        self.take_in([sweep(4), sweep(9, "size,A (GB/s)")])
        page = pathlib.Path("site/index.html").read_text("utf-8")
        self.assertRegex(page, "whole line. A · default: [^;]*GB/s")
        self.assertNotIn("No figures", page.split("<script")[0])


class Options(WithSite):
    def test_a_date_out_of_order_is_pointed_out(self):
        def said(label, day, *words):
            return self.publish(label, record("a", [1, 2], date=f"2025-03-{day}T00:00:00Z"),
                                *words).stderr
        self.assertNotIn("--date", said("a", 10) + said("b", 20))
        self.assertRegex(said("c", 15), "'c' .* older than 'b' .* --date 2025-03-15")
        self.assertNotIn("--date", said("d", 12, "--against=a"))
        self.assertNotIn("--date", said("e", 11, "--date=2025-03-11"))
        self.assertRegex(said("a", 10, "--force", "--date=2025-04-01"), "its place .* --remove")

    def test_devices_are_series_and_names_stay_text(self):
        for label in ("=1", 'b,"2"'):
            for device, y in (("A", 1), ("../<B>", 2)):
                self.publish(label, record("a", [y, y], device={"name": device}),
                             "--fail-on=worse", "--date=2025-03-01T01:00:00+02:00")
        self.assertEqual(steps(), [])
        self.assertEqual(len(rows()), 8)
        self.assertEqual(rows()[-1], {
            "series": "../<B>", "release": 'b,"2"', "date": "2025-02-28T23:00:00Z", "commit": "",
            "benchmark": "a", "line": "A", "measure": "", "x": "size=2", "value": "2.0",
            "unit": "ms"})
        self.assertEqual(rows()[0]["release"], "'=1")
        self.assertEqual(len(list(pathlib.Path("site").glob("*/diff/diff.json"))), 3)
        self.refused("publish", "site", "--remove", "=1", saying="--series")

    def test_a_step_fails_once_and_a_backport_is_none(self):
        self.publish("1.0", sweep(1))
        said = self.publish("2.0", sweep(2), "--fail-on=worse", status=1)
        self.assertIn("new step, worse: a, A, 2.00×, from '1.0' to '2.0'", said.stderr)
        self.publish("1.1", sweep(1), "--against=1.0", "--fail-on=worse")
        self.publish("2.1", sweep(2), "--fail-on=worse")
        self.publish("1.2", sweep(3), "--against=1.1", "--fail-on=worse", status=1)
        self.assertEqual(steps(), [("1.2", "worse", 3, None), ("2.0", "worse", 2, None)])
        self.assertEqual(load("site/2.1/diff/diff.json")["old"], "2.0")

    def test_a_drift_fails(self):
        self.take_in([sweep()] * 8 + [sweep(1.02), sweep(1.04)])
        self.publish("next", sweep(1.06), "--fail-on=worse", status=1)

    def test_a_missing_benchmark_is_compared_with_the_last_that_had_it(self):
        self.publish("a", record("scan", [1, 2, 3]))
        self.publish("b", record("sort", [1, 2, 3]))
        self.publish("c", record("scan", [2, 4, 6]))
        self.assertEqual(steps("release", "before", "ratio"), [("c", "a", 2)])
        self.assertEqual(load("site/c/diff/diff.json")["summary"]["worse"], 3)

    def test_a_date_places_a_release_and_a_rename_outlives_its_own(self):
        self.publish("a", sweep(1), "--date=2025-01-01")
        self.publish("c", sweep(2, "size,B (ms)"), "--date=2025-03-01")
        self.publish("b", sweep(1, "size,B (ms)"), "--date=2025-02-01", "--rename=A=B")
        self.assertEqual(labels(), ["a", "b", "c"])
        self.assertEqual(load("site/c/diff/diff.json")["old"], "b")
        write("site/b/notes.md", "mine")
        self.call("publish", "site", "--remove=b", "--images=svg")
        self.assertEqual((labels(), os.listdir("site/b")), (["a", "c"], ["notes.md"]))
        self.assertEqual(steps("line", "before", "ratio"), [("B", "a", 2)])
        self.assertEqual(load("site/c/diff/diff.json")["old"], "a")
        self.call("publish", "site", "--remove=a", "--images=svg")
        self.assertEqual((steps(), os.listdir("site/history.d")), ([], ["c.figures"]))
        self.call("publish", "site", "--remove=c")
        self.assertEqual(rows(), [])

    def test_keep_removes_pages_and_no_figures(self):
        self.publish("x", sweep(), "--series=other")
        for label, factor in (("a", 1), ("b", 2), ("c", 2)):
            self.publish(label, sweep(factor), "--keep=1")
            write("site/b/diff/notes.md", "mine") if label == "b" else None
        self.assertEqual([label for label in "xabc" if os.path.exists(f"site/{label}/index.html")],
                         ["x", "c"])
        self.assertEqual(list(snapshot("site/b")), ["diff", "diff/notes.md"])
        self.assertEqual(steps(), [("b", "worse", 2, None)])
        appended = rows()
        os.remove("site/history.csv")
        self.publish("fix", sweep(), "--against=a")
        self.assertEqual(rows()[:-8], appended)

    def test_bad_requests_change_nothing(self):
        self.publish("a", sweep())
        self.publish("b", sweep())
        for words, saying in ((["--keep=0"], "--keep"), (["--date=2025-02-30"], "--date"),
                              (["--series="], "--series"), (["--against=z"], "'z'"),
                              (["--fail-on=better"], "worse"), (["--remove=a"], "no report"),
                              (["--label=a", "--force", "--against=b"], "before")):
            self.refused("publish", "in", "site", "--label=c", *words, saying=saying)
        self.refused("publish", "site", "--remove=z", saying="no release")
        self.refused("publish", "nowhere", "--remove=a", saying="not a site")
        self.refused("diff", "in", "in", "-o", "site/b/diff/", saying="published")
        write("home/steps.json", "mine")
        self.refused("publish", "in", "home", "--label=c", saying="not made by publish")
        write("site/history.d/a.figures", "damaged")
        self.refused("publish", "in", "site", "--label=c", saying="damaged")

    def test_a_released_site_gains_its_history_and_keeps_its_addresses(self):
        shutil.copytree(RELEASED_SITE, "site")
        self.call("publish", shutil.copytree("site/v3", "v4"), "site", "--label=v4")
        self.assertLessEqual(set(snapshot(RELEASED_SITE)), set(snapshot("site")))
        self.assertEqual(steps("series", "line", "release", "ratio"),
                         [("A CPU", "moving", "v2", 2)])
        old = [(row["line"], float(row["value"])) for row in rows() if row["release"] == "v1"]
        self.assertCountEqual(old, [(point["line"], point["y"])
                                    for point in load("site/v1/history.json")["points"]])
        self.assertEqual(labels(), ["v1", "v2", "v3", "v4"])


if __name__ == "__main__":
    unittest.main()
