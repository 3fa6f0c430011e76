#!/usr/bin/env python3
"""Times `perf_report diff` on two large files, against a join in pandas, and one more publish to a
large site, against a publish to a site of one release.

Usage: /usr/bin/python3 scripts/bench_diff.py build/perf_report

Run it with an interpreter that has pandas. Filling the site takes some minutes. It exits 1 if a
target is missed.
"""

import argparse
import os
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bench_plot import Cost, measure, write_csv
from targets import Targets

PEER = """
import sys, pandas
old, new = (pandas.read_csv(path) for path in sys.argv[1:])
both = old.merge(new, on="size")
for column in old.columns[1:4]:
    print((both[column + "_y"] / both[column + "_x"]).nsmallest(50))
"""

# The most of the peer's time that each format may take.
SHARES = {"text": 0.7, "json": 1.2}


def write_sides(old: Path, new: Path, rows: int) -> None:
    write_csv(old, rows, 1)
    write_csv(new, rows, 2)
    heading, *lines = new.read_text().splitlines(keepends=True)
    random.Random(3).shuffle(lines)
    new.write_text(heading + "".join(lines))


def measure_with_cpu(command: list[str]) -> tuple[Cost, float]:
    before = os.times()
    cost = measure(command)
    after = os.times()
    return cost, (after.children_user + after.children_system
                  - before.children_user - before.children_system)


def bench_diff(targets: Targets, program: str, scratch: Path, rows: int, repeats: int) -> None:
    old, new = scratch / "old.csv", scratch / "new.csv"
    # A child's peak memory is at least its parent's, so another process holds the rows.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(write_sides, old, new, rows).result()
    commands = {"pandas": [sys.executable, "-c", PEER, str(old), str(new)],
                **{form: [program, "diff", str(old), str(new), "--format", form]
                   for form in SHARES}}
    turns = [{name: measure_with_cpu(command) for name, command in commands.items()}
             for _ in range(repeats)]
    print(f"two files of {rows:,} rows, three lines with bands, one file shuffled;"
          f" the fastest of {repeats} turns")
    best = {}
    for name in commands:
        best[name], cpu = min((turn[name] for turn in turns), key=lambda run: run[0].seconds)
        title = "pandas join, no verdicts" if name == "pandas" else f"diff --format {name}"
        print(f"  {title:26}{best[name].seconds:6.2f} s {cpu:6.2f} s of CPU"
              f" {best[name].megabytes:6.0f} MB")
    peer = best["pandas"]
    for form, most in SHARES.items():
        share = best[form].seconds / peer.seconds
        targets.check(f"as {form}, {share:.2f} of the peer's time", f"{most}", share <= most)
        share = best[form].megabytes / peer.megabytes
        targets.check(f"as {form}, {share:.2f} of the peer's memory", "1", share <= 1)


def bench_publish(targets: Targets, program: str, scratch: Path, site: Path, releases: int) -> None:
    results = scratch / "results"
    results.mkdir()
    seconds = []
    for release in range(releases + 1):
        for chart in range(20):
            write_csv(results / f"chart-{chart}.csv", 16, release * 20 + chart)
        # Only the publishes that are timed need images of the full size.
        small = [] if release in (1, releases) else ["--images", "svg"]
        seconds.append(measure([program, "publish", str(results), str(site), "--label",
                                f"v{release}", *small]).seconds)
    print("a publish of 20 charts, drawn from CSV")
    targets.check(f"after 1 release {seconds[1]:.2f} s; after {releases} {seconds[-1]:.2f} s"
                  f" ({seconds[-1] / seconds[1]:.2f}x)", "5 s", seconds[-1] < 5)
    print(f"  the history page has {(site / 'index.html').stat().st_size / 1e6:.1f} MB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--rows", type=int, default=1_000_000, help="0 leaves the diff out")
    parser.add_argument("--repeats", type=int, default=3, help="turns of the diff and its peer")
    parser.add_argument("--releases", type=int, default=200, help="0 leaves the site out")
    parser.add_argument("--site", type=Path, help="a new folder in which to keep the site")
    args = parser.parse_args()
    targets = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        if args.rows:
            bench_diff(targets, args.program, Path(scratch), args.rows, args.repeats)
        if args.releases:
            site = args.site or Path(scratch, "site")
            bench_publish(targets, args.program, Path(scratch), site, args.releases)
    return targets.exit_status()


if __name__ == "__main__":
    sys.exit(main())
