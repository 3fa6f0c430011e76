"""Builds and installs perf_report for glibc 2.28, with conda-forge's compiler and libraries. Every
step keeps its work, so that a second build does only what has changed."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ["gcc_impl_linux-64=13", "sysroot_linux-64=2.28", "patchelf>=0.18", "pango", "cairo",
         "glib", "yaml", "jansson", "libdeflate", "expat", "zlib", "xorg-xorgproto"]
CUDA_PACKAGES = ["cuda-cudart-dev_linux-64", "cuda-cudart-static_linux-64", "cuda-crt-dev_linux-64",
                 "cuda-cccl_linux-64", "cuda-nvrtc-dev", "cuda-cupti-dev"]
# A module works with every release of its major version, older or newer than its headers.
CUDA = {12: [*(f"{name}=12.9" for name in CUDA_PACKAGES), "libcublas-dev=12.9"],
        13: [*(f"{name}=13.1" for name in CUDA_PACKAGES), "libcublas-dev=13.2"]}
# conda-forge has no libcsv and no bold DejaVu Sans, so these are Debian's.
LIBCSV = Path("/usr/lib/x86_64-linux-gnu/libcsv.so")
FONTS = [Path("/usr/share/fonts/truetype/dejavu", name)
         for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")]


def find_conda() -> str | None:
    return next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)


def find_hip() -> Path:
    """conda-forge has no headers for HIP, so the module is for this machine's version of it."""
    for root in filter(None, (os.environ.get("ROCM_PATH"), "/opt/rocm", "/usr")):
        if Path(root, "include/hip/hiprtc.h").exists():
            return Path(root)
    raise SystemExit("error: HIP's headers were not found; install libamdhip64-dev, or set "
                     "ROCM_PATH")


def make_environment(folder: Path, packages: list[str], *options: str) -> Path:
    stamp = folder / "wanted.txt"
    if stamp.exists() and stamp.read_text().split() == packages:
        return folder
    conda = find_conda()
    if not conda:
        raise SystemExit("error: the wheel is built with packages from conda-forge; install "
                         "micromamba or conda, and put it on PATH, or leave the wheel out "
                         "with scripts/package --no-wheel")
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run([conda, "create", "--yes", "--quiet", "--prefix", folder, "--override-channels",
                    "--channel", "conda-forge", *options, *packages], check=True)
    stamp.write_text("\n".join(packages))
    return folder


def make_tools(work: Path) -> Path:
    for path in (LIBCSV, *FONTS):
        if not path.exists():
            raise SystemExit(f"error: {path} is missing; run scripts/install-packages build")
    find_hip()
    tools = make_environment(work / "tools", TOOLS)
    # By itself, as the rest of /usr/include is for this machine's glibc.
    shutil.copy2("/usr/include/csv.h", tools / "include")
    return tools


def build(folder: Path, tools: Path, target: str, **settings: object) -> None:
    settings = {"CMAKE_C_COMPILER": tools / "bin/x86_64-conda-linux-gnu-gcc",
                "CMAKE_INSTALL_LIBDIR": "lib", "CSV_LIBRARY": LIBCSV.resolve(),
                "CSV_INCLUDE_DIR": tools / "include", "PR_TESTS": "OFF", "PR_CUDA": "OFF",
                "PR_HIP": "OFF", "PR_REMEMBER_TOOLKIT": "OFF", "CMAKE_SKIP_RPATH": "ON",
                # These are apart from the C library before glibc 2.34.
                "CMAKE_C_STANDARD_LIBRARIES": "-pthread -ldl -lrt",
                "CMAKE_EXE_LINKER_FLAGS": f"-Wl,-rpath,{tools}/lib",
                "CMAKE_MODULE_LINKER_FLAGS": "-Wl,--no-undefined",
                "CMAKE_SHARED_LINKER_FLAGS": "-Wl,--no-undefined", **settings}
    env = {**os.environ, "PKG_CONFIG_PATH": "",
           "PKG_CONFIG_LIBDIR": f"{tools}/lib/pkgconfig:{tools}/share/pkgconfig"}
    subprocess.run(["cmake", "-S", ROOT, "-B", folder, "--log-level=WARNING",
                    *(f"-D{name}={value}" for name, value in settings.items())],
                   env=env, check=True)
    subprocess.run(["cmake", "--build", folder, "--target", target,
                    "--parallel", str(len(os.sched_getaffinity(0)))], env=env, check=True)


def build_modules(work: Path, tools: Path) -> dict[str, Path]:
    """Each GPU module, by the name that it has in the wheel."""
    modules = {}
    for major, packages in CUDA.items():
        name = f"cuda{major}"
        cuda = make_environment(work / name, packages, "--no-deps") / "targets/x86_64-linux"
        build(work / f"build-{name}", tools, "perf_report_cuda", PR_CUDA="ON",
              PR_CUDA_INCLUDE=cuda / "include", PR_CUPTI_INCLUDE=cuda / "include",
              PR_CUDART=cuda / "lib/libcudart_static.a")
        modules[f"perf_report_{name}.so"] = work / f"build-{name}/perf_report_cuda.so"
    hip = find_hip()
    # By themselves, like csv.h.
    shutil.copytree(hip / "include/hip", work / "hip/include/hip", dirs_exist_ok=True)
    libraries = next(folder for folder in (hip / "lib", hip / "lib/x86_64-linux-gnu")
                     if (folder / "libamdhip64.so").exists())
    hiprtc = libraries / "libhiprtc.so"
    build(work / "build-hip", tools, "perf_report_hip", PR_HIP="ON",
          PR_HIP_INCLUDE=work / "hip/include", PR_HIP_RUNTIME=libraries / "libamdhip64.so",
          PR_HIPRTC=hiprtc if hiprtc.exists() else "")
    modules["perf_report_hip.so"] = work / "build-hip/perf_report_hip.so"
    return modules


def install(work: Path, tools: Path) -> Path:
    """A fresh tree of all that CMake installs, and the GPU modules."""
    build(work / "build", tools, "all")
    tree = work / "tree"
    shutil.rmtree(tree, ignore_errors=True)
    subprocess.run(["cmake", "--install", work / "build", "--prefix", tree, "--strip"],
                   stdout=subprocess.DEVNULL, check=True)
    for name, module in build_modules(work, tools).items():
        subprocess.run(["strip", module, "-o", tree / "lib/perf_report" / name], check=True)
    return tree
