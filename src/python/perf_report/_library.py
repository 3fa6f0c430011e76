"""Finds libperf_report and mirrors perf_report.h."""

from __future__ import annotations

import ctypes
import functools
import numbers
import os
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Iterable

PACKAGE = Path(__file__).resolve().parent
SONAME = "libperf_report.so.0"
FAILED, BAD_INPUT, IO, UNAVAILABLE, NO_MEMORY, CLASH = 1, 2, 3, -1000, -1001, -1002
INTEGER, FLOAT, BOOLEAN, TEXT, LIST = range(5)


class Error(RuntimeError):
    """The library could not do what was asked."""


class BadInput(Error, ValueError):
    """An argument is wrong."""


class Unavailable(Error):
    """A device or a library cannot be used on this machine."""


class Failure(ctypes.Structure):
    _fields_ = [("status", c_int), ("message", ctypes.c_char * 2048)]


class Value(ctypes.Structure):
    pass


Value._fields_ = [("kind", c_int), ("integer", c_int64), ("number", c_double), ("text", c_char_p),
                  ("items", POINTER(Value)), ("count", c_size_t), ("name", c_char_p)]

Call = ctypes.CFUNCTYPE(c_int, c_void_p)
Repeat = ctypes.CFUNCTYPE(c_int, c_void_p, c_int64)
Explain = ctypes.CFUNCTYPE(c_void_p, c_void_p)
Release = ctypes.CFUNCTYPE(None, c_void_p)


class Work(ctypes.Structure):
    _fields_ = [("call", Call), ("data", c_void_p), ("reset", Call), ("repeat", Repeat),
                ("explain", Explain), ("release", Release)]


PoolEnd = ctypes.CFUNCTYPE(c_int, c_void_p, POINTER(c_double), POINTER(c_double))


class MemoryPool(ctypes.Structure):
    _fields_ = [("begin", Call), ("end", PoolEnd), ("data", c_void_p), ("explain", Explain),
                ("count", PoolEnd)]


class Timing(ctypes.Structure):
    _fields_ = [("device", c_char_p), ("stream", c_void_p), ("timer", c_char_p),
                ("cache", c_char_p), ("warmup_ms", c_double), ("rep_ms", c_double),
                ("precision", c_double), ("calls", c_int64), ("quantile", c_double),
                ("band", c_double * 2), ("graph_calls", c_int64), ("avoid_trace", c_bool)]


class Measured(ctypes.Structure):
    _fields_ = [("ms", c_double), ("ms_min", c_double), ("ms_max", c_double),
                ("samples", POINTER(c_double)), ("sample_count", c_size_t), ("device", c_char_p),
                ("timer", c_char_p), ("cache", c_char_p), ("kernels", c_int64),
                ("host_ms", c_double), ("elapsed_ms", c_double), ("flags", POINTER(c_char_p)),
                ("remark", c_char_p)]


class Point(ctypes.Structure):
    _fields_ = [("y", c_double), ("y_min", c_double), ("y_max", c_double),
                ("measurements", POINTER(POINTER(Measured))), ("measurement_count", c_size_t),
                ("failure", c_char_p)]


class Case(ctypes.Structure):
    _fields_ = [("args", POINTER(Value)), ("arg_count", c_size_t), ("backend", c_char_p),
                ("device_index", c_int), ("stream", c_void_p), ("file", c_char_p),
                ("function", c_char_p)]


ERROR = POINTER(Failure)

# Each function's result, then its parameters.
SIGNATURES: dict[str, list[Any]] = {
    "free": [None, c_void_p],
    "timing_defaults": [Timing],
    "bench": [POINTER(Measured), POINTER(Work), POINTER(Timing), ERROR],
    "bench_in_step": [POINTER(Measured), POINTER(Work), POINTER(Timing), ERROR],
    "quantile": [c_double, POINTER(Measured), c_double],
    "measurement_free": [None, POINTER(Measured)],
    "peak_memory": [c_bool, POINTER(Work), POINTER(Timing), POINTER(c_double), ERROR],
    "device_fact": [c_bool, c_char_p, c_char_p, POINTER(c_double), ERROR],
    "set_memory_pool": [None, POINTER(MemoryPool)],
    "table_new": [c_void_p, c_char_p, POINTER(c_char_p), POINTER(c_char_p), ERROR],
    "table_free": [None, c_void_p],
    "table_set": [c_bool, c_void_p, c_char_p, c_char_p, ERROR],
    "table_set_arg": [c_bool, c_void_p, POINTER(Value), ERROR],
    "table_set_style": [c_bool, c_void_p, c_size_t, c_char_p, c_char_p, ERROR],
    "table_add_row": [c_bool, c_void_p, POINTER(Value), ERROR],
    "table_set_point": [c_bool, c_void_p, c_size_t, c_size_t, POINTER(Point), ERROR],
    "table_add_measure": [c_bool, c_void_p, c_char_p, c_char_p, c_char_p, c_bool, ERROR],
    "table_set_measure": [c_bool, c_void_p, c_size_t, c_size_t, c_char_p, c_double, c_double,
                          c_double, ERROR],
    "table_of_measure": [c_void_p, c_void_p, c_char_p, ERROR],
    "table_text": [c_void_p, c_void_p],
    "table_stem": [c_void_p, c_void_p],
    "table_png": [c_void_p, c_void_p, POINTER(c_size_t), ERROR],
    "write_charts": [c_bool, c_char_p, POINTER(c_void_p), c_size_t, POINTER(c_void_p), ERROR],
    "check_folder": [c_bool, c_char_p, POINTER(c_void_p), c_size_t, ERROR],
    "write": [c_bool, c_char_p, POINTER(c_void_p), c_size_t, POINTER(c_void_p), ERROR],
    "set_value": [None, POINTER(Case), c_char_p, c_double],
    "values_muted": [POINTER(c_bool), POINTER(Case)],
    "python_serve": [c_bool, c_void_p, ERROR],
    "python_grid": [c_bool, c_void_p, POINTER(Value), c_size_t, POINTER(c_int64), ERROR],
    "python_checksum": [c_bool, c_void_p, c_size_t, POINTER(ctypes.c_uint64), ERROR],
}


def find_library() -> str:
    """In a wheel, a build folder, an installed tree or a checkout; else on the loader's path."""
    places = ["native/lib", "../..", "../../..", "../../../build"]
    found = (path for path in (PACKAGE / place / SONAME for place in places) if path.exists())
    return os.environ.get("PERF_REPORT_LIBRARY") or str(next(found, SONAME))


@functools.lru_cache(maxsize=None)
def load() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(find_library())
    except OSError as error:
        raise Unavailable(f"libperf_report does not load ({error}); install perf_report with pip, "
                          "or name the library in PERF_REPORT_LIBRARY") from None
    for name, (result, *parameters) in SIGNATURES.items():
        function = getattr(library, f"perf_report_{name}")
        function.restype, function.argtypes = result, parameters
    return library


def call(name: str, *args: Any) -> Any:
    """Calls perf_report_NAME. If it takes an error, that is supplied, and raised."""
    function = getattr(load(), f"perf_report_{name}")
    if SIGNATURES[name][-1] is not ERROR:
        return function(*args)
    failure = Failure()
    result = function(*args, failure)
    if failure.status:
        kinds = {BAD_INPUT: BadInput, IO: OSError, UNAVAILABLE: Unavailable}
        raise kinds.get(failure.status, Error)(failure.message.decode())
    return result


def take(address: int | None, size: int = -1) -> bytes:
    """Copies and frees what the library returned."""
    data = ctypes.string_at(address, size) if address else b""
    call("free", address)
    return data


def encode(text: object) -> bytes:
    return str(text).replace("\0", "\\0").encode("utf-8", "backslashreplace")


def texts(items: Iterable[object]) -> ctypes.Array[c_char_p]:
    """A list that ends with NULL."""
    encoded = [encode(item) for item in items]
    return (c_char_p * (len(encoded) + 1))(*encoded, None)


def to_value(item: object) -> Value:
    """Numbers and lists stay what they are; any other object becomes its text."""
    if isinstance(item, bool):
        return Value(BOOLEAN, integer=item)
    if isinstance(item, numbers.Integral) and -2**63 <= int(item) < 2**63:
        return Value(INTEGER, integer=int(item))
    if isinstance(item, numbers.Real):
        return Value(FLOAT, number=float(item))
    if isinstance(item, (list, tuple)):
        return Value(LIST, items=to_values(item), count=len(item))
    return Value(TEXT, text=encode(item))


def to_values(items: Iterable[object]) -> ctypes.Array[Value]:
    values = [to_value(item) for item in items]
    return (Value * len(values))(*values)


def from_value(value: Value) -> object:
    if value.kind == LIST:
        return [from_value(item) for item in value.items[:value.count]]
    return (value.integer, value.number, bool(value.integer), value.text.decode())[value.kind]
