"""Adds to an installed tree the libraries and the font that it needs, with their licences.

Each library is renamed, and so is each of its symbols. With new file names alone, the loader would
still give our Pango the GLib that a process had loaded, and give a workload our zlib for its own.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import wheel_elf
from wheel_build import CUDA, FONTS, LIBCSV, ROOT
from wheel_elf import HIP_RUNTIME, PRIVATE, SYSTEM

CREDITS = f"""# What this wheel carries

The files below are in `lib/perf_report/carried`. The libraries differ from those of their packages
only in their search paths, and in having `{PRIVATE}` in front of their names and their symbols.
A conda-forge package names its source in `info/recipe`; `apt-get source` gives a Debian package's.

Several, among them GLib, Pango, cairo and libcsv, are under the LGPL, and are linked dynamically.
To use other copies, install perf_report from source, or make the wheel again with
`scripts/package --wheel`. The licences' full texts are in the folders named below, and in
`common-licenses`. Portions of this software are copyright The FreeType Project.

Each CUDA module holds NVIDIA's static CUDA runtime, under the CUDA Toolkit's licence.

| File | Package | Licence | Folder |
|---|---|---|---|
"""


@dataclass
class Origin:
    file: Path
    package: str
    version: str
    licence: str
    texts: Path  # a file or a folder


def conda_origin(environment: Path, name: str) -> Origin:
    """The file is the download's: an installed one has this machine's paths written into it."""
    records = [json.loads(path.read_text()) for path in environment.glob("conda-meta/*.json")]
    owner = next((record for record in records if name in record["files"]), None)
    if not owner:
        raise SystemExit(f"error: no package in {environment} has {name}")
    # Of the packages that are made from one source, only one may have its licence.
    siblings = [record for record in [owner, *records]
                if (record["version"], record["license"]) == (owner["version"], owner["license"])]
    folders = (Path(record["link"]["source"], "info/licenses") for record in siblings)
    texts = next(filter(Path.is_dir, folders), None)
    if not texts:
        raise SystemExit(f"error: the licence of {owner['name']} was not found. If conda's "
                         f"downloads have been cleaned away, remove {environment} and try again")
    file = Path(owner["link"]["source"], (environment / name).resolve().relative_to(environment))
    return Origin(file, owner["name"], f"{owner['version']}, conda-forge", owner["license"], texts)


def debian_origin(path: Path) -> Origin:
    file = path.resolve()
    package = subprocess.check_output(["dpkg-query", "--search", file], text=True).split(":")[0]
    version = subprocess.check_output(
        ["dpkg-query", "--show", "--showformat=${Version}", package], text=True)
    return Origin(file, package, f"{version}, Debian", "See its copyright file",
                  Path("/usr/share/doc", package, "copyright"))


def find_libraries(tree: Path, tools: Path) -> dict[str, Origin]:
    found: dict[str, Origin] = {}
    waiting = wheel_elf.files_under(tree)
    while waiting:
        for name in set(wheel_elf.read(waiting.pop()).needed) - SYSTEM - HIP_RUNTIME - set(found):
            is_libcsv = name.startswith(LIBCSV.name)
            found[name] = debian_origin(LIBCSV) if is_libcsv else conda_origin(tools, f"lib/{name}")
            waiting.append(found[name].file)
    return found


def credit(origins: dict[str, Origin], folder: Path) -> None:
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    rows = []
    for name, origin in sorted(origins.items()):
        place = folder / origin.package
        place.mkdir(exist_ok=True)
        if origin.texts.is_dir():
            shutil.copytree(origin.texts, place, dirs_exist_ok=True)
        else:
            shutil.copy(origin.texts, place)
        rows.append(f"| {name} | {origin.package} {origin.version} | {origin.licence} | "
                    f"`{origin.package}` |\n")
    (folder / "README.md").write_text(CREDITS + "".join(rows))


def make_private(tree: Path, carried: Path, libraries: list[str], patchelf: Path) -> None:
    symbols = {symbol for name in libraries
               for symbol in wheel_elf.read(carried / f"{PRIVATE}{name}").exports}
    names = tree.parent / "symbols.txt"
    names.write_text("".join(f"{symbol} {PRIVATE}{symbol}\n" for symbol in sorted(symbols)))
    for path in wheel_elf.files_under(tree):
        needed = wheel_elf.read(path).needed
        folders = [f"$ORIGIN/{os.path.relpath(carried, path.parent)}"]
        if HIP_RUNTIME.intersection(needed):
            folders.append("/opt/rocm/lib")
        steps = [["--set-soname", path.name]] if path.parent == carried else []
        ours = [name for name in needed if name in libraries]
        if ours or steps:
            steps += [[word for old in ours for word in ("--replace-needed", old, PRIVATE + old)],
                      ["--set-rpath", ":".join(folders)], ["--rename-dynamic-symbols", str(names)]]
        for step in filter(None, steps or [["--remove-rpath"]]):
            subprocess.run([patchelf, *step, path], check=True)


def carry(tree: Path, work: Path, tools: Path) -> None:
    carried = tree / "lib/perf_report/carried"
    libraries = find_libraries(tree, tools)
    origins = {PRIVATE + name: origin for name, origin in libraries.items()}
    origins |= {f"fonts/{font.name}": debian_origin(font) for font in FONTS}
    (carried / "fonts").mkdir(parents=True)
    for name, origin in origins.items():
        shutil.copyfile(origin.file, carried / name)
    shutil.copy(ROOT / "cmake/fonts.conf", carried)
    make_private(tree, carried, list(libraries), tools / "bin/patchelf")
    for major in CUDA:
        runtime = conda_origin(work / f"cuda{major}", "targets/x86_64-linux/lib/libcudart_static.a")
        runtime.package += f"-{major}"
        origins[f"../perf_report_cuda{major}.so"] = runtime
    credit(origins, tree / "share/doc/perf_report/licences")
