"""verify, leak_limit and expect: each mistake is caught, and its correct twin passes."""

import array
import unittest

from benches import PARAMS, RunTest, StandInTest, describe, functions, kernels

COUNTING = [{**PARAMS[0], "init": "arange"}, *PARAMS[1:]]


class Verify(RunTest):
    def test_wrong_outputs_are_kept_off_the_line(self):
        expected = {
            "twin": "ok", "nearly": "ok",
            "wrong_last": r"wrong: 1 of 8 elements of 'out' differ .* out\[7\], is 15 where the "
                          "reference's is 14",
            "misses_last": r"wrong: 1 of 8 .* out\[7\], is unwritten",
            "good": "ok", "idle": "wrong: 8 of 8 .* is unwritten",
            "gives_nan": r"wrong: 1 of 8 .* out\[2\], is nan"}
        self.assert_outcomes(self.first_points(functions(
            list(expected), {"params": COUNTING}, verify={"against": "good"}), status=1), expected)

    def test_tolerances(self):
        lines = self.measure(functions(
            ["good", "wrong_last"], {"params": COUNTING}, x_names=["n", "atol", "rtol"],
            x_vals=[[8, 1, 0], [8, 0.9, 0], [8, 0, 0.072], [8, 0, 0.07], [8, 0.5, 0.04]],
            verify={"against": "good", "atol": "atol", "rtol": "rtol"}), status=1)
        self.assertEqual([point["status"] for point in lines["wrong_last"]],
                         ["ok", "wrong", "ok", "wrong", "ok"])

    def test_nan_equals_nan_and_unwritten_equals_nothing(self):
        self.first_points(functions({"gives_nan": {}, "again": {"function": "gives_nan"}},
                                    verify={"against": "gives_nan"}))
        points = self.first_points(functions({"idle": {}, "again": {"function": "idle"}},
                                             verify={"against": "idle", "atol": 1e39}), status=1)
        self.assert_outcomes(points, {"idle": "ok", "again": "wrong: 'out' .* neither"})

    def test_an_input_that_is_called_an_output_is_named(self):
        params = [{**PARAMS[0], "role": "output"}, *PARAMS[1:]]
        points = self.first_points(functions(["good", "twin"], {"params": params},
                                             verify={"against": "good"}), status=1)
        self.assertEqual(points["twin"]["message"],
                         "'in' has role: output, but neither this line nor the reference writes "
                         "it; if they only read it, give it role: input")

    def test_each_dtype_has_its_own_tolerance(self):
        """The line adds to the bits of the last element, 1, of a 2 x 3 inout buffer."""
        code = "void f(void *data, int size, int add) { ((char *)data)[5 * size] += add; }"
        rows = {("f16", 1): "ok", ("f16", 8): "wrong", ("bf16", 1): "ok", ("bf16", 8): "wrong",
                ("f32", 100): "ok", ("i32", 0): "ok", ("i32", 1): "wrong", ("u64", 1): "wrong"}
        points = self.measure(describe([0, 1], {
            "code": code, "language": "c", "function": "f",
            "params": [{"name": "c", "dtype": "${t}", "shape": [2, 3], "init": "ones",
                        "role": "inout"}, {"dtype": "i32", "value": "sizeof(t)"},
                       {"dtype": "i32", "value": "line * add"}],
        }, x_names=["t", "add"], x_vals=list(rows), verify={"against": 0}, timing={"calls": 1}),
            status=1)["1"]
        self.assertEqual([point["status"] for point in points], list(rows.values()))
        self.assertIn("c[1, 2], is 1.0625 where the reference's is 1", points[3]["message"])

    def test_buffers_pair_by_name_and_scratch_is_left_out(self):
        swapped = {"code": "void f(int *junk, double *out, float *in, int n) {"
                           " *junk = 5; while (n--) out[n] = 2 * in[n]; }",
                   "language": "c", "function": "f",
                   "params": [{"name": "junk", "dtype": "i32", "shape": 1, "role": "scratch"},
                              {**PARAMS[1], "dtype": "f64"}, PARAMS[0], PARAMS[2]]}
        halved = {**swapped, "code": swapped["code"].replace("2 * in", "in")}
        points = self.first_points(functions({"good": {}, "swapped": swapped, "halved": halved},
                                             verify={"against": "good"}), status=1)
        self.assert_outcomes(points, {"good": "ok", "swapped": "ok",
                                      "halved": "wrong: 8 of 8 elements of 'out'"})
        self.assertEqual(points["swapped"]["flags"], [])

    def test_without_a_reference_a_point_is_unverified(self):
        lines = self.measure(functions(
            {"wrong_last": {}, "twin": {"function": "${'exits' if n == 2 else 'twin'}"}},
            x_vals=[1, 2, 3], skip_if="n == 3 and line == 'twin'", verify={"against": "twin"}),
            status=1)
        self.assertEqual([(p["status"], "unverified" in p["flags"]) for p in lines["wrong_last"]],
                         [("wrong", False), ("ok", True), ("ok", True)])

    def test_nothing_to_compare_is_an_error(self):
        for out, message in [({"role": "scratch"}, "nothing to compare the reference's 'out'"),
                             ({"name": "result"}, "nothing to compare the reference's 'out'"),
                             ({"shape": 9}, "it has 9 elements, and the reference's has 8")]:
            params = [PARAMS[0], {**PARAMS[1], **out}, PARAMS[2]]
            self.assertIn(message, self.refuse(functions({"good": {}, "twin": {"params": params}},
                                                         verify={"against": "good"})))


def inline(code, lines, params=PARAMS, **keys):
    """Each line calls the function of its name in `code`, and the first is the reference."""
    workload = {"code": "#include <string.h>\n" + code, "language": "c", "function": "${line}",
                "params": params}
    return describe(lines, workload, **{"verify": {"against": next(iter(lines))},
                                        "timing": {"calls": 3, "warmup": 0}, **keys})


def scratch(dtype, shape):
    return {"name": "kept", "dtype": dtype, "shape": shape, "role": "scratch", "init": "zeros"}


DOUBLE = "void good(float *in, float *out, long n) { while (n--) out[n] = 2 * in[n]; }\n"
CACHED = """void cached(float *in, float *out, long n) {
    static float kept[1024], *key;
    if (key != in) good(key = in, kept, n);
    memcpy(out, kept, n * 4);
}
"""


class Tolerances(RunTest):
    CODE = DOUBLE + """
        void three_off(float *in, float *out, long n) {
            good(in, out, n);
            out[0] += 9, out[5] += 9, out[9] += 9;
        }
        void one_unwritten(float *in, float *out, long n) { good(in, out, n - 1); }
        void tiny(float *in, float *out, long n) { while (n--) out[n] = in[n] / 1e6; }
        void larger(float *in, float *out, long n) { while (n--) out[n] = in[n] / 0.9e6; }
    """

    def test_matched_is_the_share_that_must_pass(self):
        shares = ["97%", 0.97, "97.1%", "100%"]
        lines = self.measure(inline(
            self.CODE, ["good", "three_off", "one_unwritten"], x_names=["n", "share"],
            x_vals=[[100, share] for share in shares],
            verify={"against": "good", "matched": "${share}"}), status=1)
        self.assertEqual([point["status"] for point in lines["three_off"]],
                         ["ok", "ok", "wrong", "wrong"])
        self.assertRegex(lines["three_off"][2]["message"], r"^3 of 100 .*, matched 97.1%\)")
        self.assertIn("1 unwritten, which matched does not excuse",
                      lines["one_unwritten"][0]["message"])

    def test_matched_must_be_a_share(self):
        for share in (0, 99, "101%", "most"):
            self.assertIn("matched must be a share", self.refuse(inline(
                self.CODE, ["good"], verify={"against": "good", "matched": share})))

    def test_a_given_tolerance_stands_however_small_the_values(self):
        for given, status, is_unverified in [({}, "wrong", False), ({"atol": 1e-4}, "ok", True),
                                             ({"rtol": 0.2}, "ok", False),
                                             ({"atol": 1e-8}, "wrong", False)]:
            with self.subTest(given=given):
                point = self.first_points(inline(
                    self.CODE, ["tiny", "larger"], x_vals=[100],
                    verify={"against": "tiny", **given}), status=None)["larger"]
                self.assertEqual((point["status"], "unverified" in point["flags"]),
                                 (status, is_unverified))


class LaterCalls(RunTest):
    def test_setup_runs_again_on_the_scratch_that_it_first_found(self):
        code = DOUBLE + """
            void pack(float *in, float *out, long n, float *kept) { while (n--) kept[n] += in[n]; }
            void use(float *in, float *out, long n, float *kept) { good(kept, out, n); }
            void use_up(float *in, float *out, long n, float *kept) {
                good(kept, out, n);
                memset(kept, 0, n * 4);
            }
        """
        packed = {"params": [*PARAMS, scratch("f32", "n")], "setup": [{"function": "pack"}]}
        for cache in ("warm", "rotate"):
            points = self.first_points(inline(
                code, {"use": packed, "good": {}, "again": {**packed, "function": "use"},
                       "use_up": packed}, x_vals=[100000],
                timing={"calls": 3, "cache": cache}), status=1)
            self.assert_outcomes(points, {"use": "ok", "good": "ok", "again": "ok",
                                          "use_up": "wrong: right on its first call"})

    def test_a_plug_in_is_set_up_again_and_reports_on_the_first_data(self):
        self.write("packs.c", """
            #include <perf_report_plugin.h>
            #include <stdlib.h>
            static int setup(pr_plugin_call *call) {
                if (call->state) return 1;
                call->state = memcpy(malloc(32), call->params[0].data, 32);
                return 0;
            }
            static int run(pr_plugin_call *call) {
                for (int i = 0; i < 8; i++)
                    ((float *)call->params[1].data)[i] = 2 * ((float *)call->state)[i];
                return 0;
            }
            static void teardown(pr_plugin_call *call) {
                pr_plugin_report(call, "first", *(float *)call->state);
                free(call->state);
            }
            PR_PLUGIN(setup, run, teardown);
            """)
        lines = {"good": {}, "packs": {"plugin": "packs.c"}}
        first = {"name": "first", "optional": True}
        firsts = set()
        for verify in (None, {"against": "good"}, {"against": "packs"}):
            points = self.first_points(inline(DOUBLE, lines, measures=[first], verify=verify))
            firsts.add(points["packs"]["measures"]["first"])
        self.assertEqual(len(firsts), 1)

    def test_a_pointer_that_is_kept_while_buffers_rotate(self):
        code = DOUBLE + """void keeps(float *in, float *out, long n) {
            static float *first;
            good(in, first = first ? first : out, n);
        }"""
        points = self.first_points(inline(code, ["good", "keeps"], x_vals=[100000],
                                          timing={"calls": 3, "cache": "rotate"}), status=1)
        self.assert_outcomes(points, {"good": "ok", "keeps": "wrong: .* a pointer is kept"})

    def test_data_that_is_not_random_stays(self):
        (self.folder / "order").write_bytes(array.array("i", reversed(range(8))).tobytes())
        code = """
            void gather(float *in, float *out, long n, int *order, int *counting) {
                while (n--) out[counting[n]] = in[order[n]];
            }
            void reverse(float *in, float *out, long n, int *order, int *counting) {
                while (n--) out[n] = in[7 - n];
            }"""
        indexes = {"dtype": "i32", "shape": 8}
        self.first_points(inline(code, ["gather", "reverse"], [
            *PARAMS, {"name": "order", **indexes, "init": {"file": "order"}},
            {"name": "counting", **indexes, "init": "arange"}]))

    def test_a_reference_whose_file_was_made_from_the_first_data(self):
        code = """#include <stdio.h>
            void save(float *in, float *out, long n) {
                FILE *file = fopen("answer", "wx");
                if (file) fwrite(in, 4, n, file), fclose(file);
                memcpy(out, in, n * 4);
            }
            void load(float *in, float *out, long n, float *saved) { memcpy(out, saved, n * 4); }"""
        self.first_points(inline(code, ["save"]))
        saved = {"name": "saved", "dtype": "f32", "shape": "n", "init": {"file": "answer"}}
        self.first_points(inline(code, {"load": {"params": [*PARAMS, saved]}, "save": {}}))

    def test_a_reference_that_varies_by_design_verifies_only_first_calls(self):
        code = """void draws(float *in, float *out, long n, int *kept) {
            while (n--) out[n] = in[n] + ++*kept;
        }
        void idle(float *in, float *out, long n, int *kept) {}
        void once(float *in, float *out, long n, int *kept) { draws(in, out, *kept ? 0 : n, kept); }
        """
        params = [*PARAMS, scratch("i32", 1)]
        points = self.first_points(inline(
            code, {"draws": {}, "again": {"function": "draws"}, "idle": {}}, params), status=1)
        self.assert_outcomes(points, {"draws": "ok", "again": "ok", "idle": "wrong: 8 of 8"})
        self.assertIn("unverified", points["again"]["flags"])
        points = self.first_points(inline(code, ["once", "draws"], params), status=1)
        self.assert_outcomes(points, {"once": "wrong: right on its first call", "draws": "ok"})
        self.assertIn("unverified", points["draws"]["flags"])

    def test_a_reference_that_keeps_its_result_is_suspected(self):
        points = self.first_points(inline(DOUBLE + CACHED, ["cached", "good"]), status=1)
        self.assertIn("The reference gave the same outputs for both", points["good"]["message"])

    def test_a_line_that_writes_its_input_gets_it_back(self):
        points = self.first_points(functions(["good", "spoils_input", "twin"],
                                             verify={"against": "spoils_input"}))
        self.assertEqual(["writes_input" in point["flags"] for point in points.values()],
                         [False, True, False])
        self.assertFalse(any("unverified" in point["flags"] for point in points.values()))

    def test_tuning_passes_over_every_kind_of_wrong_trial(self):
        code = DOUBLE + CACHED + """#include <unistd.h>
            void tuned(float *in, float *out, long n, int *kept, int how) {
                if (how == 0) usleep(2000), good(in, out, n);
                if (how == 1) cached(in, out, n);
                if (how == 2) good(in, out, (*kept)++ ? 0 : n);
                if (how == 3) good(in, out, n + ((*kept)++ > 0));
            }"""
        params = [*PARAMS, scratch("i32", 1), {"dtype": "i32", "value": "HOW"}]
        points = self.first_points(inline(
            code, {"good": {}, "tuned": {"params": params}},
            tune={"params": {"HOW": [3, 2, 1, 0]}, "strategy": "exhaustive"}))
        self.assertEqual(points["tuned"]["tuned"], {"HOW": 0})


class OnACard(StandInTest):
    def test_a_long_output_is_compared_to_its_end(self):
        n = 1100000
        params = [{"name": "out", "dtype": "f32", "shape": "n", "role": "output"},
                  {"dtype": "i64", "value": "n - (1 if line == 'short' else 0)"},
                  {"dtype": "f64", "value": 10}]
        points = self.first_points(kernels(["good", "short"], {"params": params}, x_vals=[n],
                                           timing={"calls": 1, "warmup": 0},
                                           verify={"against": "good"}), status=1)
        self.assert_outcomes(points, {
            "good": "ok", "short": rf"wrong: 1 of {n} .* out\[{n - 1}\], is unwritten where the "
                                   f"reference's is {n - 1}"})

    def test_an_overrun_needs_no_verify(self):
        points = self.first_points(kernels(["a"], elements="n - 2"), status=1)
        self.assert_outcomes(points, {"a": "wrong: .* 2 elements past the end of 'out'"})


class Leaks(RunTest):
    def test_a_kilobyte_a_call(self):
        points = self.first_points(functions(["frees", "leaks", "good"], leak_limit=30000),
                                   status=1)
        # malloc counts the freed blocks that it keeps, up to 7 of a size, as in use already.
        self.assert_outcomes(points, {
            "frees": "ok",
            "leaks": r"failed: it leaks: host memory grew by (9[6-9]|10\d)\d{3} bytes over 100",
            "good": "ok"})
        self.assertEqual(points["good"]["host_growth"], 0)


class Expect(RunTest):
    def test_unmet_expressions_are_listed_and_the_figure_stays(self):
        expect = ["y <= baseline_y", "seconds < 25e-6", "n > 0, y > 0"]
        lines = self.measure(describe([1, 2], {"formula": "10 * line * n"}, x_vals=[1, 2],
                                      baseline=1, expect=expect), status=1)
        self.assertEqual([(point["y"], point.get("unmet")) for point in lines["1"] + lines["2"]],
                         [(10, None), (20, None), (20, expect[:1]), (40, expect[:2])])
        self.assertIn("seconds < 25e-6", self.last.stdout)

    def test_met_expressions_exit_0(self):
        self.measure(functions(["good"], expect=["kernels == 1", "0 < seconds < y"]))

    def test_what_cannot_be_known_is_not_met(self):
        point = self.first_points(describe(["a"], {"command": "true"}, timing={"calls": 1},
                                           expect="kernels == 1"), status=1)["a"]
        self.assertIn("kernels is unknown", point["unmet"][0])


class MissingChecker(RunTest):
    def test_memcheck_names_the_tool(self):
        self.env["PATH"] = str(self.folder)
        self.assertIn("--memcheck needs valgrind; install it",
                      self.refuse(functions(["good"]), "--memcheck"))


if __name__ == "__main__":
    unittest.main()
