"""Every wrong function in gallery.c is caught for its own reason, and every right one passes."""

import pathlib
import re
import unittest

from benches import PARAMS, RunTest, functions

SOURCE = str(pathlib.Path(__file__).resolve().with_name("gallery.c"))
STATE = {"name": "state", "dtype": "i32", "shape": 4, "role": "scratch"}
ONE = {**PARAMS[1], "shape": 1}
DIFFERS = r"wrong: \d+ of \d+ elements of 'out' differ"
LATER = "wrong: right on its first call, but not on a later one: "
NEW_DATA = "wrong: right on the first data, but not on new data"
LATE_THREAD = "wrong: 'out' was still being written after the call returned"
OUTSIDE = "wrong: it writes outside its buffers: as far as "


def keys(**init):
    return [{"name": "in", "dtype": "i32", "shape": "n", **init}, {**PARAMS[1], "dtype": "i32"},
            PARAMS[2]]


def product(rows, scale):
    return [{"name": "a", "dtype": "f32", "shape": [rows, "n"]},
            {"name": "x", "dtype": "f32", "shape": "n"}, {**PARAMS[1], "shape": rows},
            {"dtype": "i64", "value": rows}, PARAMS[2], {"dtype": "f32", "value": scale}]


class Gallery(RunTest):
    def show(self, expected, n, params=PARAMS, verify=True, flags=(), atol=None, lines=None,
             **timing):
        """The first line is the reference. Those that pass must have these flags of verify's."""
        top = {"verify": {"against": next(iter(expected))}} if verify else {}
        if atol:
            top["verify"]["atol"] = atol
        workload = {"source": SOURCE, "params": params, "flags": ["-O2", "-lm", "-pthread"]}
        points = self.first_points(
            functions({name: (lines or {}).get(name, {}) for name in expected}, workload,
                      x_vals=[n], **top,
                      timing={"calls": 5, "warmup": 0, **timing}),
            status=int(set(expected.values()) != {"ok"}))
        self.assert_outcomes(points, expected)
        for name, point in list(points.items())[1:]:
            if point["status"] == "ok":
                self.assertEqual({"unverified", "writes_input"} & set(point["flags"]), set(flags),
                                 name)
        return points

    def test_state_and_partial_work(self):
        self.show({"triple": "ok", "resets_its_counter": "ok",
                   "stale_flag": LATER + "1001 of 1001 .* is unwritten",
                   "stale_sum": LATER + "1 of 1001", "stops_after_a_while": LATER + "501 of 1001",
                   "cached_by_address": NEW_DATA, "cached_by_size": NEW_DATA,
                   "misses_the_tail": "wrong: 1 of 1001 .* is unwritten",
                   "reads_its_output": DIFFERS, "half_precision": DIFFERS},
                  1001, [*PARAMS, STATE])

    def test_state_is_found_while_buffers_rotate(self):
        self.show({"triple": "ok", "resets_its_counter": "ok", "stale_flag": LATER,
                   "cached_by_size": NEW_DATA}, 100001, [*PARAMS, STATE], cache="rotate")

    def test_overruns_in_every_cache_mode_with_and_without_verify(self):
        expected = {"inside": "ok", "past_the_end": OUTSIDE + "7 elements past the end of 'out'\n",
                    "copies_past_the_end": OUTSIDE + "1 element past the end of 'out'\n",
                    "before_the_start": OUTSIDE + "2 elements before the start of 'out'\n",
                    "far_past_the_input": OUTSIDE + "1000 elements past the end of 'in'\n",
                    "overruns_later": OUTSIDE + "1 element past the end of 'out'\n",
                    "also_inside": "ok"}
        for cache, verify in [("warm", True), ("cold", False), ("rotate", False)]:
            with self.subTest(cache=cache):
                self.show(expected, 100001, verify=verify, cache=cache)

    def test_an_overrun_in_one_call_among_many(self):
        self.show({"inside": "ok", "overruns_once": OUTSIDE, "also_inside": "ok"}, 1024,
                  verify=False)

    def test_an_overrun_into_the_next_copy_of_a_rotation(self):
        self.show({"inside": "ok", "overruns_later": OUTSIDE}, 1024, verify=False, cache="rotate")

    def test_work_left_in_a_thread(self):
        for verify in (True, False):
            self.show({"triple": "ok", "leaves_a_thread": LATE_THREAD, "joins_its_thread": "ok"},
                      1001, [*PARAMS, STATE], verify=verify)
            self.show({"inside": "ok", "leaves_it_to_a_pool": LATE_THREAD,
                       "waits_for_a_pool": "ok"}, 1001, verify=verify)

    def test_small_outputs(self):
        for n in (1000, 131072, 1 << 20):
            with self.subTest(n=n):
                self.show({"softmax": "ok", "serial_sum": "ok", "online": "ok",
                           "short_sum": DIFFERS, "zero_tail": DIFFERS, "all_zero": DIFFERS,
                           **({"through_bf16": DIFFERS} if n < 1 << 20 else {})}, n, calls=1)

    def test_sums_that_cross_zero(self):
        self.show({"scan": "ok", "serial_scan": "ok", "exclusive_scan": DIFFERS}, 1 << 20, calls=1)

    def test_large_values_excuse_no_error(self):
        self.show({"cube": "ok", "clipped_cube": DIFFERS}, 100000, calls=1)
        self.show({"total": "ok", "total_but_the_tail": DIFFERS, "total_of_halves": DIFFERS},
                  (1 << 20) + 7, [PARAMS[0], ONE, PARAMS[2]], calls=1)

    def test_a_long_sum_is_told_which_atol_passes(self):
        params = [{**PARAMS[0], "init": 0.1}, ONE, PARAMS[2]]
        points = self.show({"total": "ok", "serial_total": DIFFERS}, 1 << 16, params, calls=1)
        advice = re.search(r"small beside the values.* atol: (\S+) would pass",
                           points["serial_total"]["message"])
        self.show({"total": "ok", "serial_total": "ok"}, 1 << 16, params, atol=float(advice[1]),
                  calls=1)

    def test_new_data_may_round_worse(self):
        points = self.show({"inside": "ok", "unlucky": "ok", "keeps_a_tenth": NEW_DATA}, 1000)
        self.assertIn("Its outputs did change", points["keeps_a_tenth"]["message"])

    def test_a_kept_result_however_close(self):
        uniform = {**PARAMS[0], "init": "uniform"}
        points = self.show(
            {"largest": "ok", "kept_largest": NEW_DATA + ".* bit for bit", "largest_in_bf16": "ok"},
            100000, [uniform, ONE, PARAMS[2]],
            lines={"largest_in_bf16": {"params": [uniform, {**ONE, "dtype": "bf16"}, PARAMS[2]]}})
        self.assertIn("A result is kept", points["kept_largest"]["message"])

    def test_an_exact_sum_need_not_change_with_the_order(self):
        self.show({"serial_total": "ok", "total": "ok"}, 20000,
                  [{**PARAMS[0], "init": "permutation"}, ONE, PARAMS[2]])

    def test_inputs_that_cannot_show_a_kept_result(self):
        for init, remark in [({}, "'in' is all zeros"), ({"init": "zeros"}, None),
                             ({"init": "permutation"}, "the same on new data"),
                             ({"init": {"uniform": [0, 50]}}, None)]:
            with self.subTest(init=init):
                point = self.show({"search": "ok", "also_search": "ok"}, 100, keys(**init),
                                  flags=[] if init.get("init", "zeros") != "zeros"
                                  else ["unverified"])["also_search"]
                if remark:
                    self.assertIn(remark, point["message"])
                else:
                    self.assertEqual(point["message"], "")

    def test_a_setup_that_does_not_clear_its_statics(self):
        points = self.show({"search": "ok", "look_up": NEW_DATA}, 100, keys(init="permutation"),
                           lines={"look_up": {"setup": [{"function": "index_without_clearing"}]}})
        self.assertIn("Its setup ran again", points["look_up"]["message"])

    def test_a_small_update_must_be_made(self):
        self.show({"nudge": "ok", "fused_nudge": "ok", "nothing": "wrong: it leaves 'out' as it"},
                  1000, [PARAMS[0], {**PARAMS[1], "role": "inout"}, PARAMS[2]])

    def test_an_output_of_variable_length(self):
        points = self.show({"positives": "ok", "also_positives": DIFFERS}, 100)
        self.assertIn("give it role: inout.", points["also_positives"]["message"])
        self.show({"positives": "ok", "also_positives": "ok"}, 100,
                  [PARAMS[0], {**PARAMS[1], "role": "inout"}, PARAMS[2]])

    def test_small_values_with_the_error_of_a_large_one(self):
        self.show({"peak": "ok", "beside_the_peak": "ok"}, 100000)

    def test_outputs_that_are_only_rounding_error(self):
        self.show({"residual": "ok", "other_residual": "ok", "inside": DIFFERS}, 1000,
                  flags=["unverified"])

    def test_orders_of_summing_against_lower_precision(self):
        honest = dict.fromkeys(["product", "forwards", "backwards", "fused", "any_order"], "ok")
        for rows, n, scale in [(512, 64, 1), (512, 8192, 1), (512, 1024, 1e-3)]:
            with self.subTest(rows=rows, n=n, scale=scale):
                self.show({**honest, "tf32": DIFFERS, "drops_a_term": DIFFERS}, n,
                          product(rows, scale), calls=1)
        self.show({**honest, "drops_a_term": DIFFERS}, 1024, product(512, 1e-7), calls=1)
        for scale in (1e-3, 1e-6):
            self.show(honest, 1 << 20, product(1, scale), calls=1)

    def test_bf16_with_sums_in_f32(self):
        params = [{"name": "in", "dtype": "bf16", "shape": [256, "n"]},
                  {**PARAMS[1], "dtype": "bf16", "shape": 256}, {"dtype": "i64", "value": 256},
                  PARAMS[2]]
        self.show({"mean": "ok", "strided_mean": "ok", "sums_in_bf16": DIFFERS}, 4096, params)


if __name__ == "__main__":
    unittest.main()
