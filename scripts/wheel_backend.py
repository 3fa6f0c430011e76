"""The PEP 517 backend behind `pip install`: builds with CMake, and packs all that it installs
inside the Python package. CMAKE_ARGS adds options for CMake."""

from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

SOURCES = ["CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml", "cmake", "docs", "examples",
           "scripts", "src", "templates", "tests"]
# pip also puts these under the environment's own folder, where man and bash look for them.
SHARED = ["share/man/man1/perf_report.1", "share/bash-completion/completions/perf_report",
          "share/perf_report/perf_report.schema.json"]


def version() -> str:
    found = re.search(r"project\(perf_report VERSION (\S+)", Path("CMakeLists.txt").read_text())
    assert found
    return found[1]


def metadata() -> bytes:
    return (f"Metadata-Version: 2.1\nName: perf_report\nVersion: {version()}\n"
            "Summary: Trustworthy GPU and CPU performance charts, also for triton.testing scripts\n"
            "License: MIT\nRequires-Python: >=3.9\n").encode()


def build_native(folder: str) -> Path:
    if not shutil.which("cmake"):
        raise SystemExit("perf_report is built with CMake, which is not on PATH; docs/install.md "
                         "lists what to install first")
    subprocess.run(["cmake", "-S", ".", "-B", folder, "-DPR_TESTS=OFF",
                    "-DCMAKE_INSTALL_LIBDIR=lib",
                    *shlex.split(os.environ.get("CMAKE_ARGS", ""))], check=True)
    subprocess.run(["cmake", "--build", folder, "--parallel", str(os.cpu_count() or 1)], check=True)
    subprocess.run(["cmake", "--install", folder, "--prefix", f"{folder}/tree", "--strip"],
                   check=True)
    return Path(folder, "tree")


def record_row(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def read_tree(tree: Path) -> dict[str, bytes]:
    """The Python package, with the rest of an installed tree in its folder `native`."""
    python = tree / "lib/perf_report/python"
    files = {}
    for path in filter(Path.is_file, sorted(tree.rglob("*"))):
        name = (str(path.relative_to(python)) if python in path.parents
                else f"perf_report/native/{path.relative_to(tree)}")
        # A wheel has no links. The only one is for the linker, which takes this as well.
        is_link = path.is_symlink()
        files[name] = f"INPUT({os.readlink(path)})\n".encode() if is_link else path.read_bytes()
    return files


def pack(tree: Path, platform: str, folder: Path) -> Path:
    tag = f"py3-none-{platform}"
    info = f"perf_report-{version()}.dist-info"
    files = read_tree(tree)
    files |= {f"perf_report-{version()}.data/data/{name}": (tree / name).read_bytes()
              for name in SHARED}
    files |= {f"{info}/{name}": data for name, data in {
        "METADATA": metadata(),
        "LICENSE": Path("LICENSE").read_bytes(),
        "entry_points.txt": b"[console_scripts]\nperf_report = perf_report._program:main\n",
        "WHEEL": b"Wheel-Version: 1.0\nGenerator: perf_report\nRoot-Is-Purelib: false\n"
                 + f"Tag: {tag}\n".encode()}.items()}
    rows = [record_row(name, data) for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*rows, f"{info}/RECORD,,\n"]).encode()
    path = folder / f"perf_report-{version()}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith((b"\x7fELF", b"#!"))
                                   else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
    with tempfile.TemporaryDirectory() as folder:
        return pack(build_native(folder), platform, Path(wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    top = f"perf_report-{version()}"
    with tarfile.open(Path(sdist_directory, f"{top}.tar.gz"), "w:gz") as archive:
        for source in filter(os.path.exists, SOURCES):
            archive.add(source, f"{top}/{source}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        entry = tarfile.TarInfo(f"{top}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return f"{top}.tar.gz"
