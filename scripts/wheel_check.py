#!/usr/bin/env python3
"""Checks that a wheel keeps the promise of its manylinux tag. Usage: wheel_check.py WHEEL"""

from __future__ import annotations

import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Iterator

import wheel_elf
from wheel_backend import record_row
from wheel_elf import HIP_RUNTIME, PRIVATE, SYSTEM

MOST_BYTES = 35_000_000
GLIBC = (2, 28)


def is_too_new(version: str) -> bool:
    """A version with no number, such as GLIBC_ABI_DT_RELR, is a later glibc's too."""
    library, _, number = version.partition("_")
    parts = number.split(".")
    return library == "GLIBC" and not (parts[0].isdigit() and tuple(map(int, parts[:2])) <= GLIBC)


def faults_of_record(wheel: zipfile.ZipFile) -> Iterator[str]:
    record = next(name for name in wheel.namelist() if name.endswith(".dist-info/RECORD"))
    listed = set(wheel.read(record).decode().splitlines(keepends=True))
    held = {record_row(name, wheel.read(name)) for name in wheel.namelist() if name != record}
    for name in sorted({row.rsplit(",", 2)[0] for row in listed ^ held} - {record}):
        yield f"RECORD is wrong about {name}"


def faults_of_binary(path: Path) -> Iterator[str]:
    elf = wheel_elf.read(path)
    is_hip = path.name == "perf_report_hip.so"
    folders = [Path(entry.replace("$ORIGIN", str(path.parent))) for entry in elf.search_path
               if entry.startswith("$ORIGIN")]
    for version in sorted(filter(is_too_new, elf.versions)):
        yield f"needs {version}"
    for name in sorted(set(elf.needed) - SYSTEM - (HIP_RUNTIME if is_hip else set())):
        if not any((folder / name).exists() for folder in folders):
            yield f"needs {name}, which is not in the wheel"
    for entry in elf.search_path:
        if not entry.startswith("$ORIGIN") and not (is_hip and entry == "/opt/rocm/lib"):
            yield f"looks for libraries in '{entry}'"
    public = sorted(name for name in elf.exports if not name.startswith(PRIVATE))
    if path.parent.name == "carried" and public:
        yield f"exports {public[0]} under its usual name"


def find_faults(path: Path) -> list[str]:
    size = path.stat().st_size
    faults = [f"it has {size} bytes; the limit is {MOST_BYTES}"] if size >= MOST_BYTES else []
    with zipfile.ZipFile(path) as wheel, tempfile.TemporaryDirectory() as folder:
        faults += faults_of_record(wheel)
        wheel.extractall(folder)
        for binary in wheel_elf.files_under(Path(folder)):
            faults += [f"{binary.name} {fault}" for fault in faults_of_binary(binary)]
    return faults


def check(path: Path) -> None:
    faults = find_faults(path)
    if faults:
        raise SystemExit("\n".join(f"error: {path.name}: {fault}" for fault in faults))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    check(Path(sys.argv[1]))
