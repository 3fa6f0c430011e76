"""What a program or a library needs and exports, as readelf tells it."""

from __future__ import annotations

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

# The wheel's copy of each library, and of each of their symbols, has this in front of its name.
PRIVATE = "pr_carried_"
# What every system has by the manylinux rules, and the wheel uses.
SYSTEM = {"ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0",
          "libresolv.so.2", "librt.so.1", "libutil.so.1"}
# Like a driver, these must be the host's own. Only the HIP module may need them.
HIP_RUNTIME = {f"lib{name}.so.{major}" for name in ("amdhip64", "hiprtc") for major in (5, 6, 7)}


@dataclass
class Elf:
    needed: list[str]
    search_path: list[str]
    versions: set[str]  # of the symbols that it needs, such as GLIBC_2.17
    exports: set[str]


def files_under(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("*"))
            if path.is_file() and not path.is_symlink() and path.read_bytes()[:4] == b"\x7fELF"]


def read(path: Path) -> Elf:
    text = subprocess.check_output(
        ["readelf", "--wide", "--dynamic", "--dyn-syms", "--version-info", path], text=True,
        env={**os.environ, "LC_ALL": "C"})
    paths = re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", text)
    return Elf(needed=re.findall(r"\(NEEDED\).*\[(.*)\]", text),
               search_path=[folder for entry in paths for folder in entry.split(":")],
               versions=set(re.findall(r"Name: (\S+) +Flags", text)),
               exports=set(re.findall(r"(?:GLOBAL|WEAK|UNIQUE) +\w+ +\d+ ([^@\s]+)", text)))
