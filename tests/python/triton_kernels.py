"""Launching and tuning @triton.jit kernels, with the stand-ins for Triton, PyTorch and a GPU."""

import unittest

from with_numpy import NumpyTest

KERNELS = """
    import torch, triton, triton.language as tl

    @triton.jit
    def scale(x, BLOCK: tl.constexpr, out, n, FACTOR: tl.constexpr = 2):
        tl.static_assert(BLOCK != 32, "this size does not compile")
        assert tl.launch["grid"] == (-(-n // BLOCK), 1, 1)
        out.data[:] = x.data * FACTOR
        torch.kernel(100 / BLOCK + abs(tl.launch["num_warps"] - 8) + tl.launch["num_stages"])

    @triton.jit
    def sized(x, out, n: tl.constexpr, WIDTH: tl.constexpr):
        scale.fn(x, WIDTH, out, n)

    @triton.autotune([triton.Config({"TILE": 4}), triton.Config({"TILE": 50}, num_warps=8)])
    @triton.heuristics({"HALF": lambda arguments: arguments["TILE"] // 2})
    @triton.jit
    def in_place(x, n, TILE: tl.constexpr, HALF: tl.constexpr):
        assert HALF == TILE // 2
        scale.fn(x, TILE, x, n)

    def plain(x, out, n):
        out.copy_(x + x)

    def reference():
        print("made", file=open("made", "a"))
        return lambda x: (torch.kernel(1), x + x)[1]
"""
PARAMS = """
verify: {against: torch}
workload:
  python: k.py:scale
  grid: cdiv(n, BLOCK)
  params:
    - {name: x, dtype: f32, shape: n}
    - {name: out, dtype: f32, shape: n, role: output}
    - {name: n, dtype: i32, value: n}
workloads:
  torch: {python: k.py:reference}
"""


class Kernels(NumpyTest):
    run_options = ("--device", "cuda")

    def setUp(self):
        super().setUp()
        self.write("k.py", KERNELS)

    def test_arguments_come_from_params_and_names(self):
        description = PARAMS + """
  few: {use: [x, out]}
  many: {use: [x, out, n, n]}
  no_grid: {grid: null}
  empty: {grid: 0}
  unknown: {grid: BLOK}
  unset: {python: k.py:sized}
  not_triton: {python: k.py:reference, grid: 1}
  plain: {python: k.py:plain}
args: {BLOCK: 10, num_stages: 2, FACTOR: "${3 if p == 'wrong' else 2}"}
"""
        points = self.expect(
            description, torch="ok", right="ok", wrong="wrong: 100 of 100",
            few="failed: scale takes (x, out, n)", many="failed: params are (x, out, n, n)",
            no_grid="failed: give this line a grid", empty="failed: from 1 to",
            unknown="failed: did you mean 'BLOCK'",
            unset="failed: constexpr 'WIDTH' has no value", not_triton="failed: takes no grid",
            plain="failed: gave the GPU no work")
        self.assertAlmostEqual(points["right"]["y"], 10 + 4 + 2)

    def test_a_param_may_be_a_constexpr_and_a_misspelt_name_is_refused(self):
        self.expect(PARAMS + "  sized: {python: k.py:sized}\nargs: {BLOCK: 5, WIDTH: 5, factor: 2}",
                    torch="ok", sized="ok", a="failed: nothing takes 'factor'")

    def test_tuning_compiles_ahead_and_passes_over_what_fails(self):
        points = self.expect(PARAMS + "tune:\n  strategy: exhaustive\n"
                             "  params: {BLOCK: [8, 16, 32], num_warps: [4, 8]}",
                             torch="ok", triton="ok")
        self.assertEqual(points["triton"]["tuned"], {"BLOCK": 16, "num_warps": 8})
        self.assertEqual(points["torch"]["tuned"], {})
        compiled = (self.folder / "compiled").read_text().splitlines()
        self.assertEqual(len(compiled), 6)
        self.assertGreaterEqual(sum(line.startswith("together") for line in compiled), 5)

    def test_tuning_that_no_line_takes_is_remarked_on(self):
        points = self.expect(PARAMS + "tune: {params: {OTHER: [1, 2, 3, 4]}}", torch="ok")
        self.assertIn("nothing is tuned", points["torch"]["message"])
        self.assertEqual((self.folder / "made").read_text().split(), ["made"] * 2)

    def test_an_autotuner_chooses_what_the_description_does_not(self):
        description = """
verify: {against: torch}
workloads: {torch: {python: k.py:reference}}
workload:
  python: k.py:in_place
  grid: cdiv(n, TILE)
  params: [{name: x, dtype: f32, shape: n, role: inout}, {dtype: i32, value: n}]
"""
        for args, microseconds in [("{}", 2 + 3), ("{TILE: 10, num_warps: 2}", 10 + 6 + 3)]:
            points = self.expect(f"{description}args: {args}", torch="ok", triton="ok")
            self.assertAlmostEqual(points["triton"]["y"], microseconds)

    def test_without_a_gpu_an_optional_kernel_is_skipped(self):
        lines = self.measure("x_names: [n]\nx_vals: [1]\nworkload: {python: k.py:scale, grid: 1, "
                             "optional: true, params: [{dtype: i32, value: 1, count: 3}]}\n"
                             "args: {BLOCK: 1}", "--device", "cpu")
        point, = next(iter(lines.values()))
        self.assertEqual(point["status"], "skipped")
        self.assertIn("needs a GPU", point["message"])


unittest.main()
