"""scripts/wheel_check.py finds each fault that is planted in a small wheel."""

import os
import subprocess
import sys
import unittest
import zipfile
from unittest import mock

from program import ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "scripts"))
import wheel_backend  # noqa: E402
import wheel_check  # noqa: E402


class Faults(ProgramTest):
    def library(self, name, code, *flags):
        path = self.folder / "tree" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["cc", "-shared", "-fPIC", "-nostdlib", "-xc", "-", "-xnone", "-o", path,
                        f"-Wl,-soname,{path.name}", *flags], input=code, text=True, check=True)
        return path

    def pack(self):
        for name in wheel_backend.SHARED:
            self.write(f"tree/{name}", name)
        return wheel_backend.pack(self.folder / "tree", "any", self.folder)

    def test_a_sound_wheel_passes_until_it_is_changed_or_too_large(self):
        used = self.library("carried/liba.so", "void pr_carried_f(void) {}")
        self.library("b.so", "void pr_carried_f(); void g() { pr_carried_f(); }", used,
                     "-Wl,-rpath,$ORIGIN/carried")
        wheel = self.pack()
        self.assertEqual(wheel_check.find_faults(wheel), [])
        with zipfile.ZipFile(wheel, "a") as archive:
            archive.writestr("extra.py", "")
        with mock.patch.object(wheel_check, "MOST_BYTES", 100):
            self.assertRegex("; ".join(wheel_check.find_faults(wheel)),
                             r"^it has \d+ bytes.*; RECORD is wrong about extra.py$")

    def test_the_man_page_goes_to_the_environments_folder(self):
        with zipfile.ZipFile(self.pack()) as archive:
            self.assertIn(f"perf_report-{wheel_backend.version()}.data/data/share/man/man1/"
                          "perf_report.1", archive.namelist())

    def test_a_binary_that_would_not_run_or_would_clash(self):
        versions = self.write("versions", "GLIBC_2.28 { f; }; GLIBC_2.29 { h; };")
        outside = self.library("../libnew.so", "void f(void) {} void h(void) {}",
                               f"-Wl,--version-script={versions}")
        self.library("carried/b.so", "void f(), h(); void g() { f(); h(); }", outside,
                     "-Wl,-rpath,/somewhere")
        self.assertEqual(wheel_check.find_faults(self.pack()), [
            "b.so needs GLIBC_2.29", "b.so needs libnew.so, which is not in the wheel",
            "b.so looks for libraries in '/somewhere'", "b.so exports g under its usual name"])


os.chdir(ROOT)
unittest.main()
