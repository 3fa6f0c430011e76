"""Which CUDA module is chosen, and where its libraries are found, as `devices` tells it.
Usage: cuda_search.py FOLDER_OF_STAND_INS"""

import pathlib
import re
import shutil
import subprocess
import sys
import unittest

from program import ProgramTest

STAND_INS = pathlib.Path(sys.argv.pop(1))
PACKAGES = {12: ["cuda_nvrtc", "cuda_cupti", "cublas", "cuda_runtime"], 13: ["cu13"] * 4}


class Search(ProgramTest):
    def setUp(self):
        super().setUp()
        self.folder = self.folder.resolve()
        python = self.write("python", f'#!/bin/sh\necho >>asked\nexec {sys.executable} -S "$@"\n')
        python.chmod(0o755)
        for name in ("CUDA_PATH", "CONDA_PREFIX", "PERF_REPORT_CUDA"):
            self.env.pop(name, None)
        self.env.update(PERF_REPORT_MODULE_DIR=str(STAND_INS), LD_LIBRARY_PATH=str(STAND_INS),
                        STAND_IN_DRIVER="13000", CUDA_HOME="none", PERF_REPORT_PYTHON=str(python),
                        PYTHONPATH=f"{self.folder}/site:{self.folder}/base")

    def headers(self, root, major):
        self.write(f"{root}/include/cuda_fp16.h", "")
        self.write(f"{root}/include/cuda_runtime_api.h", f"#define CUDART_VERSION  {major}040\n")

    def packages(self, major, site="site"):
        *libraries, runtime = PACKAGES[major]
        for folder, name in zip(libraries, ("nvrtc", "cupti", "cublas")):
            self.write(f"{site}/nvidia/{folder}/lib/lib{name}.so.{major}", "")
        self.headers(f"{site}/nvidia/{runtime}", major)

    def toolkit(self, major):
        for name in ("lib64/libnvrtc", "extras/CUPTI/lib64/libcupti", "lib64/libcublas"):
            self.write(f"toolkit/{name}.so.{major}", "")
        self.headers("toolkit", major)
        self.env["CUDA_HOME"] = str(self.folder / "toolkit")

    def preload(self, path):
        library = self.write(path, "")
        subprocess.run(["cc", "-shared", "-nostdlib", "-xc", "/dev/null", "-o", library,
                        f"-Wl,-soname,{library.name}"], check=True)
        self.env.update(LD_PRELOAD=str(library), ASAN_OPTIONS="verify_asan_link_order=0")

    def found(self):
        said = self.program("devices").stdout.replace(f"{self.folder}/", "")
        major, table = re.search(r"(?s)module for CUDA (\d+), with:\n(.*)", said).groups()
        return {"major": int(major), **dict(re.findall(r"(?m)^  (\w+) +(.*)", table))}

    def test_pytorchs_packages_for_12_serve_under_a_newer_driver(self):
        self.packages(12, site="base")
        self.assertLessEqual({
            "major": 12, "driver": "runs CUDA 13.0",
            "NVRTC": "base/nvidia/cuda_nvrtc/lib/libnvrtc.so.12",
            "CUPTI": "base/nvidia/cuda_cupti/lib/libcupti.so.12",
            "cuBLAS": "base/nvidia/cublas/lib/libcublas.so.12",
            "headers": "base/nvidia/cuda_runtime/include/cuda_fp16.h",
        }.items(), self.found().items())
        self.assertEqual((self.folder / "asked").read_text(), "\n")

    def test_the_newest_that_the_driver_runs(self):
        self.packages(12)
        self.packages(13)
        self.assertEqual(self.found()["NVRTC"], "site/nvidia/cu13/lib/libnvrtc.so.13")
        self.assertEqual(self.found()["headers"], "site/nvidia/cu13/include/cuda_fp16.h")
        for driver in ("12090", "11080"):
            self.env["STAND_IN_DRIVER"] = driver
            self.assertEqual(self.found()["major"], 12)

    def test_a_version_with_cupti_comes_before_one_without(self):
        self.packages(12)
        self.packages(13)
        (self.folder / "site/nvidia/cu13/lib/libcupti.so.13").unlink()
        self.assertEqual(self.found()["major"], 12)

    def test_a_named_toolkit_comes_first_and_python_is_not_started(self):
        self.toolkit(12)
        self.packages(13)
        found = self.found()
        self.assertEqual(found["CUPTI"], "toolkit/extras/CUPTI/lib64/libcupti.so.12")
        self.assertEqual(found["toolkit"], "toolkit")
        self.assertFalse((self.folder / "asked").exists())

    def test_what_the_process_has_loaded_comes_before_a_toolkit(self):
        self.toolkit(13)
        self.packages(12, site="unlisted")
        self.preload("unlisted/nvidia/cuda_runtime/lib/libcudart.so.12")
        found = self.found()
        self.assertEqual(found["major"], 12)
        self.assertEqual(found["cuBLAS"], "unlisted/nvidia/cublas/lib/libcublas.so.12")
        self.assertNotRegex(found["headers"], "^toolkit")

    def test_the_loaders_path(self):
        self.write("libraries/libnvrtc.so.12", "")
        self.env["LD_LIBRARY_PATH"] += f":{self.folder}/libraries"
        self.assertEqual(self.found()["NVRTC"], "libraries/libnvrtc.so.12")

    def test_a_choice_by_hand_is_kept_to_or_refused(self):
        self.packages(12)
        self.packages(13)
        self.env["PERF_REPORT_CUDA"] = "12"
        self.assertEqual(self.found()["major"], 12)
        for text, reason in (("11", "is 11, and there is no module"), ("12.4", "a major version")):
            self.env["PERF_REPORT_CUDA"] = text
            self.assertRegex(self.program("devices").stdout, f"cuda: unavailable: .*{reason}")
        shutil.copy(STAND_INS / "perf_report_cuda13.so", self.folder / "perf_report_cuda.so")
        self.env.update(PERF_REPORT_MODULE_DIR=str(self.folder), PERF_REPORT_CUDA="12")
        self.assertIn("this build is for CUDA 13", self.program("devices").stdout)

    def test_what_is_missing_has_its_command(self):
        self.env["PERF_REPORT_PYTHON"] = "no-such-python"
        for major, name in ((12, "nvidia-cuda-runtime-cu12"), (13, "'nvidia-cuda-runtime==13.*'")):
            self.env["PERF_REPORT_CUDA"] = str(major)
            self.assertRegex(self.program("devices").stdout,
                             f"headers +missing; needed for .*\n +pip install {re.escape(name)}\n")


unittest.main()
