"""The wheel that PERF_REPORT_WHEEL names, on a card, with no toolkit. Run it with a Python that has
PyTorch and Triton. Usage: from_wheel.py [unittest's arguments]

PyTorch's own nvidia-* packages serve first. If PERF_REPORT_CUDA12 names a folder that holds those
for CUDA 12, as `pip install --target` leaves them, everything is tried with that module too.
"""

import importlib.util
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest

from program import ROOT, ProgramTest, skip_all, statuses

WHEEL = os.environ.get("PERF_REPORT_WHEEL") or skip_all("PERF_REPORT_WHEEL is not set")
CUDA12 = os.environ.get("PERF_REPORT_CUDA12")
SCRATCH = tempfile.TemporaryDirectory(prefix="perf_report-wheel-")
SITE = pathlib.Path(SCRATCH.name)

SPIN = """
    x_names: [us]
    x_vals: [100, 200]
    ylabel: us
    timing: {timer: trace}
    measures: [time, peak_memory]
    workload:
      source: kernels.cu
      function: spin
      grid: 2
      block: 64
      params:
        - {name: p, dtype: f32, shape: 1024}
        - {name: ns, dtype: i64, value: us * 1000}
"""
# It ends by listing the GPU files in the process.
BESIDE_PYTORCH = r"""
    import json, re
    from perf_report import testing
    testing.do_bench(lambda: None, rep=1) if FIRST else None
    import torch
    x = torch.randn(2048, 2048, device="cuda")
    before = x @ x
    ms = testing.do_bench(lambda: x @ x, rep=20, return_mode="median")
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    for _ in range(50):
        after = x @ x
    end.record()
    torch.cuda.synchronize()
    assert torch.equal(before, after)
    files = re.findall(r"/\S*(?:libnvrtc\.so|libcupti|perf_report_cuda)\S*",
                       open("/proc/self/maps").read())
    print(json.dumps([ms, start.elapsed_time(end) / 50, sorted(set(files))]))
"""


def loaders_path_without_toolkit():
    return ":".join(folder for folder in os.environ.get("LD_LIBRARY_PATH", "").split(":")
                    if folder and not any(path for name in ("libnvrtc.so*", "libcupti.so*")
                                          for path in pathlib.Path(folder).glob(name)))


class WithPyTorchsPackages(ProgramTest):
    packages = []

    def setUp(self):
        super().setUp()
        self.env.pop("PERF_REPORT_PYTHON", None)
        self.env.update(CUDA_HOME="none", CUDACXX="no-nvcc",
                        LD_LIBRARY_PATH=loaders_path_without_toolkit(),
                        PERF_REPORT_CACHE=str(self.folder / "cache"),
                        PYTHONPATH=":".join([str(SITE), *self.packages]))
        self.major = torch.version.cuda.partition(".")[0]

    def start(self, *words):
        done = subprocess.run([sys.executable, *words], cwd=self.folder, env=self.env,
                              capture_output=True, text=True, timeout=280, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def command(self, *words):
        return self.start(SITE / "bin/perf_report", *words)

    def assert_traced(self, name):
        record = self.record(name)
        self.assertEqual(set(statuses(record["points"])), {"ok"})
        self.assertEqual(record["timing"]["timer"], "trace")
        self.assertRegex(json.dumps(record), rf'"runtime": "{self.major}\.')
        self.assertTrue((self.folder / f"out/{name}.png").read_bytes().startswith(b"\x89PNG"))
        return record["points"]

    def assert_near_dram_speed(self, points):
        peak = float(self.command("devices").partition("DRAM GB/s")[2].split()[0])
        print(f"CUDA {self.major}: {points[-1]['y']:.0f} GB/s of {peak:.0f}", file=sys.stderr)
        self.assertTrue(0.6 * peak < points[-1]["y"] < 1.05 * peak, points[-1])

    def test_devices_says_what_serves(self):
        said = self.command("devices")
        print(said, file=sys.stderr)
        self.assertIn(f"cuda:0: {torch.cuda.get_device_name(0)}\n", said)
        self.assertIn(f" {torch.cuda.get_device_properties(0).multi_processor_count} multi", said)
        self.assertRegex(said, rf"module for CUDA {self.major}, with:\n  driver +runs CUDA")
        for part in ("NVRTC", "CUPTI", "headers"):
            self.assertRegex(said, rf"\n  {part} +/\S*/nvidia/cu\w+/(lib|include)/")
        self.assertRegex(said, r"\n  toolkit +none")

    def test_the_example_in_the_wheel(self):
        example = SITE / "perf_report/native/share/perf_report/examples/vector_add.yaml"
        self.command("run", example, "-o", "out")
        self.assert_near_dram_speed(self.assert_traced("vector-add"))

    def test_a_kernel_that_includes_cuda_fp16_reads_a_known_time(self):
        shutil.copy(ROOT / "tests/gpu/kernels.cu", self.folder)
        self.write("b.yaml", SPIN)
        self.command("run", "b.yaml", "-o", "out")
        for point, microseconds in zip(self.assert_traced("b"), (100, 200)):
            print(f"CUDA {self.major}: {microseconds} us reads {point['y']:.2f}", file=sys.stderr)
            self.assertAlmostEqual(point["y"], microseconds, delta=5)

    def test_a_triton_script_runs_unchanged(self):
        self.start("-m", "perf_report", ROOT / "scripts/peers/triton_vector_add.py", "out")
        self.assert_near_dram_speed(self.assert_traced("vector-add"))

    def test_pytorch_works_whichever_is_loaded_first(self):
        for first in (False, True):
            with self.subTest(first=first):
                script = self.write("script.py", BESIDE_PYTORCH.replace("FIRST", str(first)))
                ours, theirs, files = json.loads(self.start(script).splitlines()[-1])
                self.assertAlmostEqual(ours / theirs, 1, delta=0.25)
                modules = [os.path.basename(path) for path in files if "perf_report_cuda" in path]
                self.assertEqual(modules, [f"perf_report_cuda{self.major}.so"])
                self.assertEqual([path for path in files if "/nvidia/" not in path
                                  and "perf_report_cuda" not in path], [])


@unittest.skipUnless(CUDA12, "PERF_REPORT_CUDA12 is not set")
class WithCuda12(WithPyTorchsPackages):
    packages = [os.path.abspath(CUDA12 or "")]

    def setUp(self):
        super().setUp()
        self.major = self.env["PERF_REPORT_CUDA"] = "12"

    def test_it_is_chosen_where_only_its_packages_are(self):
        del self.env["PERF_REPORT_CUDA"]
        self.start("-m", "venv", "--without-pip", "empty")
        self.env["PERF_REPORT_PYTHON"] = str(self.folder / "empty/bin/python")
        self.test_devices_says_what_serves()


if __name__ == "__main__":
    if not importlib.util.find_spec("torch") or not importlib.util.find_spec("triton"):
        skip_all("PyTorch and Triton were not found")
    import torch
    if not torch.cuda.is_available():
        skip_all("no CUDA device was found")
    with SCRATCH:
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--target",
                        SITE, WHEEL], check=True)
        unittest.main()
