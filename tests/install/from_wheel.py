"""The self-contained wheel that PERF_REPORT_WHEEL names, installed with no index.

PERF_REPORT_BARE_TREES names root folders, such as debootstrap makes, that have /usr/bin/python3 and
venv. The wheel is also tried inside each, with no network; that needs root.
"""

import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest

from installed import DESCRIPTION, SCRIPT, check_outside_project, check_reports, run
from program import ROOT, skip_all

GIVEN = os.environ.get("PERF_REPORT_WHEEL") or skip_all("PERF_REPORT_WHEEL is not set")
WHEEL = pathlib.Path(GIVEN).resolve()
TREES = [tree for tree in os.environ.get("PERF_REPORT_BARE_TREES", "").split(":") if tree]
PYTHON = "/usr/bin/python3"

OURS = """
import runpy
runpy.run_path("script.py", run_name="__main__")
"""
# Each draws with the host's libraries, and prints what would differ with ours.
OTHERS = {"pango": """
import ctypes, hashlib
for name in ("glib-2.0.so.0", "pangocairo-1.0.so.0", "fontconfig.so.1"):
    ctypes.CDLL("lib" + name, ctypes.RTLD_GLOBAL)
import cairo, gi
gi.require_version("PangoCairo", "1.0")
from gi.repository import GLib, Pango, PangoCairo
surface = cairo.ImageSurface(cairo.FORMAT_RGB24, 200, 40)
context = cairo.Context(surface)
context.set_source_rgb(1, 1, 1)
layout = PangoCairo.create_layout(context)
layout.set_markup("<tt>fixed</tt> and <i>not</i>")
PangoCairo.show_layout(context, layout)
print("theirs", cairo.cairo_version(), Pango.version(), GLib.check_version(2, 999, 0),
      len(PangoCairo.FontMap.new().list_families()), hashlib.md5(surface.get_data()).hexdigest())
""", "matplotlib": """
import hashlib, matplotlib.figure, matplotlib.ft2font, io
figure, image = matplotlib.figure.Figure(), io.BytesIO()
figure.suptitle("A title")
figure.savefig(image, format="raw")
print("theirs", matplotlib.ft2font.__freetype_version__, hashlib.md5(image.getvalue()).hexdigest())
"""}
LEAKS = """
x_names: [mib]
x_vals: [0, 1]
timing: {calls: 5, warmup: 0}
measures: [time, peak_memory]
leak_limit: 1000
workload: {python: "leaks.py:make"}
"""


def scratch_folder(add_cleanup, parent=None):
    folder = pathlib.Path(tempfile.mkdtemp(prefix="wheel-", dir=parent))
    add_cleanup(shutil.rmtree, folder)
    (folder / "d.yaml").write_text(DESCRIPTION)
    (folder / "script.py").write_text(SCRIPT)
    return folder


class OnThisHost(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.venv = scratch_folder(cls.addClassCleanup) / "venv"
        run(cls.venv.parent, PYTHON, "-m", "venv", "--system-site-packages", cls.venv)
        cls.python, cls.program = cls.venv / "bin/python", cls.venv / "bin/perf_report"
        run(cls.venv, cls.python, "-m", "pip", "install", "--no-index", WHEEL)
        cls.native, = cls.venv.glob("lib/*/site-packages/perf_report/native")

    def setUp(self):
        self.folder = scratch_folder(self.addCleanup)

    def test_it_keeps_to_its_tag(self):
        run(self.folder, sys.executable, "-B", ROOT / "scripts/wheel_check.py", WHEEL)

    def test_the_program_and_the_package_make_reports(self):
        check_reports(self.folder, self.program, self.python)

    def test_completion_and_the_schema_are_where_the_manual_says(self):
        self.assertEqual(run(self.venv, "bash", "-c", """
            . bin/activate
            source "$VIRTUAL_ENV/share/bash-completion/completions/perf_report"
            COMP_WORDS=(perf_report bis) COMP_CWORD=1
            _perf_report perf_report && echo "${COMPREPLY[@]}" """), "bisect\n")
        self.assertIn("x_names",
                      (self.venv / "share/perf_report/perf_report.schema.json").read_text())

    @unittest.skipUnless(shutil.which("man"), "man is not installed")
    def test_man_finds_the_page(self):
        found = run(self.venv, "bash", "-c", ". bin/activate; unset MANPATH; man -w perf_report")
        self.assertEqual(found, f"{self.venv}/share/man/man1/perf_report.1\n")

    def test_a_c_program_can_use_its_library(self):
        check_outside_project(self.folder, self.native)

    def test_every_carried_file_is_credited(self):
        licences = self.native / "share/doc/perf_report/licences"
        rows = [line.split("|") for line in (licences / "README.md").read_text().splitlines()]
        folders = {row[1].strip(): row[4].strip(" `") for row in rows if len(row) == 6}
        carried = self.native / "lib/perf_report/carried"
        for path in [*carried.glob("*.so*"), *carried.glob("fonts/*")]:
            self.assertTrue(any((licences / folders[str(path.relative_to(carried))]).iterdir()))

    def test_it_and_the_hosts_libraries_leave_each_other_alone(self):
        def theirs(code):
            said = run(self.folder, self.python, "-c", code)
            self.assertNotRegex(said, "CRITICAL|WARNING|Fontconfig")
            return [line for line in said.splitlines() if line.startswith("theirs")]

        for name, code in OTHERS.items():
            with self.subTest(name):
                if subprocess.run([PYTHON, "-c", code], capture_output=True).returncode:
                    self.skipTest(f"the host's Python cannot draw with {name}")
                alone = theirs(code)
                self.assertEqual(theirs(OURS + code + OURS), alone)
                self.assertEqual(theirs(code + OURS + code), alone * 2)

    def test_a_workload_gets_the_hosts_libraries_and_variables(self):
        (self.folder / "f.c").write_text("""
            #define _GNU_SOURCE
            #include <dlfcn.h>
            #include <stdlib.h>
            #include <string.h>
            #include <zlib.h>
            void f(void) {
                Dl_info info;
                dladdr(crc32, &info);
                if (strstr(info.dli_fname, "carried") || dlsym(RTLD_DEFAULT, "g_free")) abort();
            }""")
        (self.folder / "d.yaml").write_text("""
            x_names: [n]
            x_vals: [1]
            line_arg: p
            line_vals: [c, command]
            timing: {calls: 2, warmup: 0}
            workloads:
              c: {source: f.c, function: f, flags: [-lz]}
              command: {command: [sh, -c, "env >variables"]}
            """)
        self.assertIn("2 ok", run(self.folder, self.program, "run", "d.yaml", "--device", "cpu"))
        in_python = run(self.folder, self.python, "-c", OURS + "import os; os.system('env')")
        for variables in (in_python, (self.folder / "variables").read_text()):
            self.assertIn("PATH=", variables)
            self.assertNotRegex(variables, "(?m)^(LD_|FONTCONFIG|FC_)|carried")

    def test_it_finds_packages_that_were_installed_for_the_user(self):
        site = run(self.folder, self.python, "-m", "site", "--user-site").strip()
        nvrtc = pathlib.Path(site, "nvidia/cuda_nvrtc/lib/libnvrtc.so.12")
        nvrtc.parent.mkdir(parents=True)
        nvrtc.touch()
        said = run(self.folder, self.program, "devices", CUDA_HOME="none", PERF_REPORT_CUDA="12")
        self.assertRegex(said, f"(?s)for CUDA 12.*NVRTC +{nvrtc}\n")


@unittest.skipUnless(TREES, "PERF_REPORT_BARE_TREES is not set")
class InBareTrees(unittest.TestCase):
    def inside(self, tree, folder, *words, status=0):
        """With no network, and mounts that end with the command."""
        enter = ('mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev" && '
                 'root=$1 folder=$2 && shift 2 && exec unshare --root="$root" --wd="$folder" "$@"')
        here = f"/{folder.relative_to(tree)}"
        done = subprocess.run(["unshare", "--mount", "--net", "sh", "-c", enter, "sh", tree, here,
                               *words], env={"PATH": "/usr/bin:/bin", "HOME": here},
                              capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def check_tree(self, tree):
        folder = scratch_folder(self.addCleanup, tree / "tmp")
        shutil.copy(WHEEL, folder)
        (folder / "d.yaml").write_text(DESCRIPTION.replace("[python, c]", "[python]")
                                       .partition("workloads:")[0])
        (folder / "leaks.yaml").write_text(LEAKS)
        (folder / "leaks.py").write_text("def make(mib):\n    kept = []\n"
                                         "    return lambda: mib and kept.append(bytes(mib << 20))")
        self.inside(tree, folder, PYTHON, "-m", "venv", "venv")
        self.inside(tree, folder, "venv/bin/pip", "install", "--no-index", WHEEL.name)
        said = self.inside(tree, folder, "venv/bin/perf_report", "run", "d.yaml", "-o", "out")
        said += self.inside(tree, folder, "venv/bin/python", "-m", "perf_report", "script.py")
        self.assertIn("2 ok", said)
        self.assertNotIn("font", said.lower())
        for chart in ("out/d.png", "py/sums.png"):
            self.assertTrue((folder / chart).read_bytes().startswith(b"\x89PNG"))
        self.assertIn("'DejaVu Sans'", (folder / "out/index.html").read_text(encoding="utf-8"))
        said = self.inside(tree, folder, "venv/bin/perf_report", "run", "leaks.yaml", status=1)
        self.assertRegex(said, r"(?s)mib=1.*leak.*1 ok")
        self.assertIn("pip install nvidia-cuda-nvrtc-cu12", self.inside(
            tree, folder, "venv/bin/python", "-c", "import os; os.environ['PERF_REPORT_CUDA'] = "
            "'12'; os.execl('venv/bin/perf_report', 'perf_report', 'devices')"))

    def test_it_installs_and_charts_a_python_benchmark(self):
        for tree in TREES:
            with self.subTest(tree):
                self.check_tree(pathlib.Path(tree).resolve())


unittest.main()
