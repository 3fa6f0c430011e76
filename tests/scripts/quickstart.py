"""What scripts/quickstart builds is enough to run a Python workload.
Usage: quickstart.py CMAKE"""

import json
import re
import subprocess
import sys
import unittest

from program import ROOT, ProgramTest

CMAKE = sys.argv.pop(1)


class Quickstart(ProgramTest):
    def test_its_target_includes_the_library_and_the_python_package(self):
        name, = re.findall(r"--target (\w+)", (ROOT / "scripts/quickstart").read_text())
        self.write(".cmake/api/v1/query/codemodel-v2", "")
        subprocess.run([CMAKE, "-S", ROOT, "-B", self.folder, "-DPR_TESTS=OFF", "-DPR_CUDA=OFF",
                        "-DPR_HIP=OFF"], check=True, stdout=subprocess.DEVNULL)
        reply, = self.folder.glob(f".cmake/api/v1/reply/target-{name}-*.json")
        target = json.loads(reply.read_text())
        built = {each["id"].split("::")[0] for each in target["dependencies"]}
        self.assertLessEqual({"perf_report", "perf_report_library", "perf_report_python"}, built)


unittest.main()
