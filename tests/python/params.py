"""Python lines with params: as NumPy's arrays, and as the stand-in torch's tensors."""

import unittest

from with_numpy import HEAD, NumpyTest

SUM = """
workload:
  python: work.py:make
  params:
    - {name: a, dtype: f32, shape: n}
    - {name: b, dtype: f32, shape: n}
    - {name: out, dtype: f32, shape: n, role: output}
    - {name: n, dtype: i32, value: n}
"""
CODE = ('language: c, function: add, code: "void add(float *a, float *b, float *out, int n) '
        '{ while (n--) out[n] = a[n] + SIGN * b[n]; }"')
SUMS = """
    import ctypes, numpy as np
    def writes(a, b, out, n): np.add(a, b, out=out)
    def short(a, b, out, n): out[:-1] = (a + b)[:-1]
    def overruns(a, b, out, n):
        out[:] = a + b
        ctypes.memset(out.ctypes.data + out.nbytes, 1, 4)
    def make(p):
        kept = []
        def caches(a, b):
            kept.append(a + b)
            return kept[0]
        return {"returns": lambda a, b, out, n: a + b, "by_name": lambda b, a: b + a,
                "used": np.add, "doubles": lambda a, b: a.astype(float) + b,
                "listed": lambda a, b: (a + b).tolist(), "differs": lambda a, b: a - b,
                "view": lambda a: a[::-1], "shape": lambda a, b: (a + b)[1:],
                "two": lambda a, b: (a + b, a + b), "caches": caches, "nothing": lambda a: None,
                "spoils": lambda a, b: np.add(a, b, out=a).copy(), "other_names": lambda x, y: x,
                "no_arguments": lambda: 0}.get(p) or globals()[p]
"""


class Params(NumpyTest):
    def test_python_is_the_reference_and_is_checked_like_any_kernel(self):
        self.write("work.py", SUMS)
        points = self.expect(
            SUM + "verify: {against: returns}\nworkloads:\n  used: {use: [a, b]}\n"
            f"  c: {{{CODE}, defines: [SIGN=1]}}\n  wrong_c: {{{CODE}, defines: [SIGN=-1]}}",
            returns="ok", writes="ok", by_name="ok", used="ok", doubles="ok", listed="ok", c="ok",
            wrong_c="wrong: 100 of 100", differs="wrong: 100 of 100", spoils="ok",
            short="wrong: out[99], is unwritten", nothing="wrong: is unwritten",
            view="wrong: a view of its input 'a'", shape="wrong: has the shape [99]",
            two="wrong: that it returns is 2", caches="wrong: not on new data",
            other_names="failed: use: [a, b]", no_arguments="failed: params: null",
            overruns="wrong: past the end of 'out'")
        self.assert_flagged(points, "writes_input", ["spoils"])
        self.assert_flagged(points, "unverified", [])

    def test_a_function_that_takes_params_is_timed_itself(self):
        self.write("work.py", """
            import numpy as np
            def total(a, axis=-1): return np.cumsum(a, axis)
            def named(a, p="unset"): return np.cumsum(a) + (p != "named")
            def maker(a): return lambda: np.cumsum(a)
            """)
        start = ("verify: {against: total}\nworkload:\n  python: work.py:${p}\n  params:\n"
                 "    - {name: a, dtype: f32, shape: n}\n")
        message = self.refuse(f"{HEAD}line_vals: [total, named]\n{start}")
        advice = message[message.index("    - {"):message.index("Each checked")]
        advice = advice.replace("SHAPE", "n")
        self.assertTrue(advice.endswith("\n  use: [a]\n"), advice)
        self.expect(start + advice, total="ok", named="ok", maker="failed: returns a callable")
        self.expect(start + advice.replace("  use: [a]", ""), total="ok")

    def test_compiled_code_is_the_reference_and_gives_its_params(self):
        self.write("work.py", SUMS)
        self.expect(SUM.replace("python: work.py:make", f"<<: {{{CODE}, defines: [SIGN=1]}}")
                    + "verify: {against: c}\nworkloads:\n  writes: &own {python: work.py:make}\n"
                    "  differs: *own\n  no_arguments: *own",
                    c="ok", writes="ok", differs="wrong: 100 of 100",
                    no_arguments="failed: takes no")

    def test_a_line_need_not_take_the_params_of_another_kind(self):
        self.write("work.py", """
            def make(p):
                def wrapped(*given): assert not given
                def defaults(a=1, b=2, c=3, d=4): assert (a, d) == (1, 4)
                def takes(a, b, out, n): assert a.shape == (n,) == (100,)
                def passes_on(*given): takes(*given)
                return {"builtin": int, "unreadable": dict, "needs": takes, **locals()}[p]
            """)
        names = ["wrapped", "defaults", "builtin", "takes", "passes_on", "unreadable", "needs"]
        self.expect(SUM.replace("python: work.py:make", "grid: 1").replace(
            "value: n", "value: \"n // (p not in ['unreadable', 'needs'])\"") + "workloads:\n"
            + "".join(f"  {name}: {{python: work.py:make}}\n" for name in names),
            **{**dict.fromkeys(names, "ok"), "needs": "failed: by zero"})

    def test_values_layouts_and_restoring(self):
        self.write("work.py", """
            import numpy as np
            def make(p):
                def call(x, mask, tenth, flag, big):
                    assert type(x) is np.ndarray and x.dtype == np.int16 and mask.dtype == bool
                    assert (x.shape, x.strides) == ((3, 5), (2, 8))
                    assert x.tolist() == np.arange(15).reshape(3, 5).tolist()
                    assert (tenth, flag, big) == (float(np.float16(0.1)), True, 2**62 + 1)
                    x *= 2
                return {"returns": lambda x: x * 2, "fraction": lambda x: x * 2 + 0.5,
                        "turned": lambda x: x.T * 2, "bf16": lambda x: x}.get(p, call)
            """)
        self.expect("""
verify: {against: call}
workloads: {bf16: {params: [{name: x, dtype: bf16, shape: 15, role: inout}]}}
workload:
  python: work.py:make
  params:
    - {name: x, dtype: i16, shape: [3, 5], strides: [1, 4], init: arange, role: inout}
    - {name: mask, dtype: bool, shape: 1}
    - {name: tenth, dtype: f16, value: 0.1}
    - {name: flag, dtype: bool, value: true}
    - {name: big, dtype: i64, value: 2**62 + 1}
""", call="ok", returns="ok", fraction="wrong: cannot hold", turned="wrong: the shape [5, 3]",
                    bf16="failed: 'x' is bfloat16, which numpy")

    def test_tensors_rotate_on_a_gpu(self):
        self.write("work.py", """
            import torch
            def make(p):
                first, log = [], open(p, "w", buffering=1)
                def call(a, b, out, n):
                    assert a.device == ("cuda", 0) and a.stride() == (1,) and a.shape == (n,)
                    print(a.data_ptr(), file=log)
                    first.append(out)
                    torch.kernel(5)
                    if p == "returns":
                        return a + b
                    (first[0] if p == "keeps" else out).copy_(a + b)
                return call
            """)
        points = self.expect(SUM + "verify: {against: writes}", "--device", "cuda",
                             "--set", "timing.cache=rotate", "--set", "x_vals=[1000000]",
                             "--set", "timing.calls=20",
                             writes="ok", returns="ok", keeps="wrong: a pointer is kept")
        self.assertAlmostEqual(points["returns"]["y"], 5)
        self.assertGreater(len(set((self.folder / "returns").read_text().split())), 8)

    def test_a_batch_of_calls_goes_round_the_copies(self):
        self.write("work.py", """
            def make():
                seen = []
                def call(x):
                    seen.append(x.data_ptr())
                    if len(seen) == 60:
                        open("seen", "w").write(" ".join(map(str, seen[5:])))
                return call
            """)
        self.expect("workload: {python: work.py:make, params: [{dtype: u8, shape: 50 * 2**20}]}",
                    "--set", "timing={cache: rotate, calls: 60, warmup: 0, timer: launch}",
                    "--device", "cuda", a="ok")
        seen = (self.folder / "seen").read_text().split()
        self.assertEqual(len(set(seen)), 4)
        self.assertEqual(seen[4:], seen[:-4])

    def test_verify_needs_params_on_both_sides_or_neither(self):
        self.write("work.py", "")
        self.assertIn("give both the same params", self.refuse(
            HEAD + SUM + "line_vals: [a, b]\nverify: {against: a}\nworkloads: {b: {params: null}}"))


unittest.main()
