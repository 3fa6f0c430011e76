"""What the package needs of PyTorch. It is never imported here: only a script's own is used."""

from __future__ import annotations

import ctypes
import functools
import importlib.util
import os
import re
import sys
from pathlib import Path
from typing import Any


def with_gpu() -> Any:
    """PyTorch if it is imported and has a GPU, else None."""
    torch = sys.modules.get("torch")
    cuda = getattr(torch, "cuda", None)
    return torch if cuda and cuda.is_available() else None


def using_gpu() -> Any:
    """PyTorch if it has started on a GPU, else None."""
    torch = with_gpu()
    return torch if torch and torch.cuda.is_initialized() else None


def synchronize() -> None:
    torch = using_gpu()
    if torch:
        torch.cuda.synchronize()


def device_name(device: Any = None) -> str:
    """A device index, a torch.device or by default the current one, as the library spells it."""
    torch = with_gpu()
    if isinstance(device, str):
        device = int(device.partition(":")[2]) if ":" in device else None
    index = device if isinstance(device, int) else getattr(device, "index", None)
    if not torch:
        return f"cuda:{index}" if index else "auto"
    backend = "hip" if getattr(getattr(torch, "version", None), "hip", None) else "cuda"
    return f"{backend}:{torch.cuda.current_device() if index is None else index}"


def profiler_is_active() -> bool:
    profiler = sys.modules.get("torch.autograd.profiler")
    enabled = getattr(sys.modules.get("torch.autograd"), "_profiler_enabled", None)
    return bool(getattr(profiler, "_is_profiler_enabled", False) or (enabled and enabled()))


@functools.lru_cache(maxsize=None)
def wanted_cuda() -> str:
    """The major version that the user names, or else PyTorch's, which is not imported for it."""
    if os.environ.get("PERF_REPORT_CUDA"):
        return os.environ["PERF_REPORT_CUDA"]
    try:
        package = importlib.util.find_spec("torch")
        text = Path(package and package.origin or "").with_name("version.py").read_text()
    except (OSError, ValueError):
        return ""
    found = re.search(r"(?m)^cuda\b.*= ['\"](\d+)", text)
    return found[1] if found else ""


def load_vendor_libraries() -> None:
    """Loads the CUPTI and NVRTC that pip installed for PyTorch. The library then finds them with
    no toolkit, and shares the one CUPTI that a process can have, whichever of them starts first."""
    package = importlib.util.find_spec("nvidia") if "nvidia" not in sys.modules else None
    folders = getattr(sys.modules.get("nvidia"), "__path__", None) or (
        package and package.submodule_search_locations) or []
    loaded = Path("/proc/self/maps").read_text(errors="replace") if folders else ""
    major = wanted_cuda() if folders else ""
    for name in ("libcupti", "libnvrtc-builtins", "libnvrtc"):
        paths = [path for folder in folders for path in Path(folder).glob(f"*/lib/{name}.so.*")]
        # Other packages may have brought another version of CUDA too.
        paths = [path for path in paths if f".so.{major}" in path.name] or paths
        for path in paths if f"/{name}.so" not in loaded else []:
            try:
                ctypes.CDLL(str(path))
            except OSError:
                pass  # the library looks elsewhere, and says what is missing
