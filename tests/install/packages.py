#!/usr/bin/env python3
"""Installs the last commit in every way from a git URL, removes the source, and makes reports.

It builds twice, so it takes some minutes and is no part of CTest. The .deb is unpacked; with
--system, as root, it is installed and then removed.
"""

import pathlib
import shutil
import sys
import tempfile

from installed import check_outside_project, check_reports, run

ROOT = pathlib.Path(__file__).resolve().parents[2]
PYTHON = "/usr/bin/python3"


def check_tree(prefix):
    work = folder / f"work-{prefix.name}"
    check_reports(work, prefix / "bin/perf_report", PYTHON,
                  PYTHONPATH=str(prefix / "lib/perf_report/python"))
    check_outside_project(work, prefix)
    print(f"ok: {prefix.name}", flush=True)


with tempfile.TemporaryDirectory() as scratch:
    folder = pathlib.Path(scratch)
    url = f"file://{folder}/origin.git"
    # Not a shallow clone: pip asks for a partial one of it, which git may then fetch without end.
    run(folder, "git", "clone", "--bare", "--single-branch", f"file://{ROOT}", "origin.git")
    run(folder, "git", "clone", url, "clone")
    run(folder, "clone/scripts/package", "--no-wheel", "built")
    run(folder, "cmake", "--install", "built", "--prefix", folder / "cmake")
    run(folder, PYTHON, "-m", "venv", "venv")
    run(folder, "venv/bin/pip", "install", "--no-index", f"git+{url}")
    packages = (folder / "built/packages").rename(folder / "packages")
    for source in ("origin.git", "clone", "built"):
        shutil.rmtree(folder / source)

    check_tree(folder / "cmake")
    check_reports(folder / "work-pip", folder / "venv/bin/perf_report", folder / "venv/bin/python")
    print("ok: pip", flush=True)

    run(folder, "tar", "xf", *packages.glob("*.tar.gz"))
    tarball, = folder.glob("perf_report-*")
    check_tree(tarball)
    page = (folder / f"work-{tarball.name}/out/index.html").read_text(encoding="utf-8")
    assert "font-family=\"'DejaVu Sans'" in page
    for binary in ("bin/perf_report", "lib/libperf_report.so"):
        from_host = [line for line in run(folder, "ldd", tarball / binary).splitlines()
                     if "=>" in line and "/carried/" not in line]
        assert all(line.split()[0].startswith(("libc.", "libm.")) for line in from_host), from_host

    deb, = packages.glob("*.deb")
    if "--system" in sys.argv:
        run(folder, "dpkg", "--install", deb)
        try:
            check_reports(folder / "work-deb", "/usr/bin/perf_report", PYTHON)
            check_outside_project(folder / "work-deb", pathlib.Path("/usr"))
        finally:
            run(folder, "dpkg", "--purge", "perf-report")
        assert not pathlib.Path("/usr/lib/perf_report").exists()
        print("ok: the installed .deb")
    else:
        run(folder, "dpkg-deb", "--extract", deb, "deb")
        check_tree(folder / "deb/usr")
