"""The runner's GPU paths, on the stand-in card."""

import unittest

from benches import StandInTest, kernels
from program import statuses

FAULT = "failed: GPU fault: an illegal memory access"


class Faults(StandInTest):
    def measure_with(self, kernel):
        lines = self.measure(kernels(
            {"before": {"function": "fill"},
             "bad": {"function": f"${{'{kernel}' if n == 3 else 'fill'}}"},
             "after": {"function": "fill"}}, x_vals=[2, 3, 4], verify={"against": "before"}),
            status=1)
        self.assert_outcomes({name: points[1] for name, points in lines.items()},
                             {"before": "ok", "bad": FAULT, "after": "ok"})
        for point in lines["before"] + lines["bad"][::2] + lines["after"]:
            self.assertAlmostEqual(point["y"], 10)
            self.assertEqual(point["flags"], [])

    def test_a_fault_at_one_x_costs_that_point(self):
        self.measure_with("fault")
        self.assertEqual(self.record()["timing"]["order"], "interleaved")

    def test_after_a_late_fault_the_lines_are_retried_singly(self):
        self.measure_with("late_fault")
        self.assertIn("sequential", self.record()["lines"][0]["timing"]["order"])

    def test_a_hang(self):
        points = self.first_points(kernels({"fill": {}, "hang": {"timing": {"timeout": "100ms"}}}),
                                   status=1)
        self.assert_outcomes(points, {"fill": "ok", "hang": "timeout"})

    def test_wrong_outputs_and_device_leaks(self):
        points = self.first_points(kernels(["fill", "skip_first", "leak"], leak_limit=30000,
                                           verify={"against": "fill"}), status=1)
        self.assert_outcomes(points, {
            "fill": "ok", "skip_first": r"wrong: 1 of 8 .*out\[0\], is unwritten",
            "leak": "failed: it leaks: device memory grew by 104857600 bytes"})
        self.assertEqual(points["fill"]["device_growth"], 0)


class Memory(StandInTest):
    """The card has 8 MiB."""

    def test_lines_with_the_same_buffers_share_them(self):
        self.measure(kernels(["a", "b", "c"], elements="2**20 + 1"))
        self.assertEqual(self.record()["timing"]["order"], "interleaved")

    def test_lines_that_do_not_fit_together_are_measured_in_turn(self):
        points = self.first_points(kernels([1, 2, 2**30], elements="2**20 + line"), status=1)
        self.assert_outcomes(points, {"1": "ok", "2": "ok", str(2**30): "failed: .*out of memory"})
        self.assertEqual(self.record()["timing"]["order"], "sequential")


class Timers(StandInTest):
    def test_auto_is_the_trace_which_counts_kernels(self):
        points = self.first_points(kernels({"one": {}, "three": {"steps": [{"function": "f"}] * 3}},
                                           expect="kernels == (3 if line == 'three' else 1)"))
        self.assertAlmostEqual(points["three"]["y"], 30)
        self.assertAlmostEqual(points["three"]["span"], 32e-6)
        record = self.record()
        self.assertEqual([record["timing"][key] for key in ("timer", "cache")], ["trace", "cold"])
        self.assertEqual(record["device"]["name"], "Stand-in")

    def test_without_the_trace_auto_is_events_and_trace_is_refused(self):
        self.env["STAND_IN_NO_TRACE"] = "1"
        self.assertAlmostEqual(self.first_points(kernels(["fill"]))["fill"]["y"], 13)
        self.assertEqual(self.record()["timing"]["timer"], "events")
        self.assertIn("CUPTI is taken", self.refuse(kernels(["fill"], timing={"timer": "trace"})))

    def test_each_line_may_have_its_own_method(self):
        expected = {"trace": 10, "events": 13, "graph": 10, "wall": 10, "launch": 2, "triton": 13}
        points = self.first_points(kernels(list(expected), timing={"timer": "${line}"}))
        self.assertEqual({name: round(point["y"]) for name, point in points.items()}, expected)
        self.assertEqual([(line["timing"]["timer"], line["timing"]["cache"])
                          for line in self.record()["lines"]],
                         list(zip(expected, ["cold", "cold", "warm", "warm", "warm", "dirty"])))
        self.assertEqual(self.record()["timing"]["order"], "sequential")

    def test_rotation_has_its_own_buffers_and_is_verified(self):
        lines = self.measure(kernels(["warm", "rotate", "cold"], timing={"cache": "${line}"},
                                     verify={"against": "rotate"}))
        self.assertEqual([statuses(points) for points in lines.values()], [["ok"]] * 3)


class Sensors(StandInTest):
    def test_readings_are_recorded_and_an_idle_card_is_not_throttled(self):
        point = self.first_points(kernels(["fill"]))["fill"]
        expected = {"sm_mhz": 1980, "memory_mhz": 2619, "power_w": 350.5, "temperature_c": 61}
        self.assertEqual({key: point[key] for key in expected}, expected)
        self.assertEqual(point["flags"], [])

    def test_a_throttled_point_is_flagged_and_kept(self):
        self.env["STAND_IN_NVML"] = "throttled"
        point = self.first_points(kernels(["fill"]))["fill"]
        self.assertEqual((point["flags"], point["throttle"]), (["throttled"], "power cap, heat"))
        self.assertIn("throttled", self.last.stdout)
        self.assertIn("power cap", (self.folder / "out/index.html").read_text())

    def test_without_nvml_there_are_no_readings(self):
        self.env["PERF_REPORT_NVML"] = str(self.folder / "absent.so")
        self.assertNotIn("sm_mhz", self.first_points(kernels(["fill"]))["fill"])


class Devices(StandInTest):
    def test_the_card_is_listed_with_its_peaks(self):
        self.assertRegex(self.program("devices").stdout,
                         r"(?s)cuda:0: Stand-in\n.*DRAM GB/s +1000\n.*bf16 409.6.*hip: unavailable")

    def test_shards_and_diffs_know_one_card_from_another(self):
        self.measure(kernels(["fill"], x_vals=[8, 9]))
        for shard, card in ((0, "first"), (1, "first"), (1, "second")):
            self.env["STAND_IN_UUID"] = card
            self.program("run", "b.yaml", "--shard", f"{shard}/2", "-o", f"{card}{shard}")
        for other, uuid in (("first1", "first"), ("second1", "several")):
            self.program("merge", "first0", other, "-o", uuid)
            self.assertIn(f'"uuid": "{uuid}"', (self.folder / uuid / "b.json").read_text())
            said = self.program("diff", "out", uuid, "--fail-on", "mismatch").stdout
            self.assertEqual("different cards" in said, uuid == "several")

    def test_an_index_past_the_last(self):
        self.assertIn("no device 1 among the 1 found",
                      self.refuse(kernels(["fill"]), "--device", "cuda:1"))


if __name__ == "__main__":
    unittest.main()
