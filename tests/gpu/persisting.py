"""Data that persists in an NVIDIA card's L2. Usage: persisting.py [unittest's arguments]"""

import os
import shutil
import subprocess
import unittest

from program import PROGRAM, ROOT, ProgramTest, skip_all

PLAIN, ON_THE_LAUNCH, ON_THE_STREAM, ON_THE_LAUNCH_IN_THE_USUAL_SHARE = range(4)
BYTES = 8 << 20
WORKLOAD = f"""
    ylabel: us
    workload:
      launch: host
      source: persisting.cu
      function: read_all
      setup: [{{function: ask}}]
      params:
        - {{name: in, dtype: f32, shape: {BYTES // 4}}}
        - {{name: out, dtype: f32, shape: 1, role: scratch}}
        - {{name: bytes, dtype: i64, value: {BYTES}}}
        - {{name: how, dtype: i32, value: how % 4}}
        - {{dtype: stream}}
"""
AS_POINTS = "    x_names: [how]\n    x_vals: [0, 3, 1, 2]\n"
AS_LINES = """
    x_names: [n]
    x_vals: [1, 2]
    line_arg: how
    line_vals: [0, 1, 2, 3]
"""


class Persisting(ProgramTest):
    run_options = ("--device", "cuda")

    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests" / "gpu" / "persisting.cu", self.folder)

    def times(self, sweep, cache):
        lines = self.measure(sweep + WORKLOAD + f"    timing: {{cache: {cache}}}")
        times = [point["y"] for points in lines.values() for point in points]
        print(cache, times)
        return times

    def assert_each_has_its_own_policy(self):
        seen = {}
        for line in (self.folder / "policies").read_text().splitlines():
            how, set_aside, window = map(int, line.split())
            seen.setdefault(how, set()).add((set_aside, window))
        usual = min(seen[PLAIN])[0]
        most = max(seen[ON_THE_LAUNCH])[0]
        self.assertGreater(most, usual)
        self.assertEqual(seen, {PLAIN: {(usual, 0)}, ON_THE_LAUNCH: {(most, 0)},
                                ON_THE_STREAM: {(most, BYTES)},
                                ON_THE_LAUNCH_IN_THE_USUAL_SHARE: {(usual, 0)}})

    def test_a_cold_cache_is_cold_whatever_was_asked(self):
        plain, *others = self.times(AS_POINTS, "cold")
        for time in others:
            self.assertAlmostEqual(time / plain, 1, delta=0.05)

    def test_so_is_each_line(self):
        # Lines with a set-up have buffers of their own, and where those lie moves this kernel by up
        # to 7%. So each line is held against a plain one in its place.
        plain = self.times(AS_LINES.replace("0, 1, 2, 3", "0, 4, 8, 12"), "cold")
        for time, control in zip(self.times(AS_LINES, "cold"), plain, strict=True):
            self.assertAlmostEqual(time / control, 1, delta=0.05)

    def test_lines_keep_their_own_policies(self):
        self.times(AS_LINES, "warm")
        self.assert_each_has_its_own_policy()

    def test_a_policy_ends_with_its_point(self):
        self.times(AS_POINTS.replace("0, 3, 1, 2", "2, 1, 0, 3"), "warm")
        self.assert_each_has_its_own_policy()


if __name__ == "__main__":
    if "cuda:0" not in subprocess.check_output([PROGRAM, "devices"], text=True):
        skip_all("there is no cuda device")
    os.environ.setdefault("ASAN_OPTIONS", "protect_shadow_gap=0")
    unittest.main()
