"""The perf_report command that pip installs: hands over to the program inside the package."""

import os
import signal
import sys

from ._library import PACKAGE


def main() -> None:
    os.environ.setdefault("PERF_REPORT_PYTHON", sys.executable)
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # which Python ignores
        signal.signal(number, signal.SIG_DFL)
    os.execv(PACKAGE / "native/bin/perf_report", ["perf_report", *sys.argv[1:]])
