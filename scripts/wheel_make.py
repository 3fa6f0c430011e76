"""The step of scripts/package that makes the self-contained wheel.
Usage: wheel_make.py WORK_FOLDER OUTPUT_FOLDER"""

from __future__ import annotations

import os
import platform
import shutil
import sys
from pathlib import Path

import wheel_backend
import wheel_build
import wheel_carry
import wheel_check


def main(work: Path, output: Path) -> None:
    if platform.machine() != "x86_64":
        raise SystemExit("error: the wheel is made on x86-64; for the other packages, run "
                         "scripts/package --no-wheel")
    os.chdir(wheel_build.ROOT)
    tools = wheel_build.make_tools(work)
    tree = wheel_build.install(work, tools)
    wheel_carry.carry(tree, work, tools)
    wheel = wheel_backend.pack(tree, "manylinux_2_28_x86_64", work)
    wheel_check.check(wheel)
    output.mkdir(parents=True, exist_ok=True)
    shutil.move(wheel, output / wheel.name)


if __name__ == "__main__":
    main(*(Path(word).resolve() for word in sys.argv[1:]))
