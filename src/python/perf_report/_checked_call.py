"""The untimed calls that verify looks at, for a callable that returns its result."""

from __future__ import annotations

import contextlib
import math
import numbers
from typing import Any, Callable

from . import _arrays as arrays
from . import _buffers, _line, _results, _torch


def owner_of(value: Any, buffers: list[_line.Param], copy: int) -> _line.Param | None:
    """The buffer that a returned array lies in."""
    address = arrays.address(value) if arrays.is_array(value) else 0
    for param in buffers:
        if 0 <= address - param.address(copy) < param.bytes:
            return param
    return None


def shape_of(value: Any) -> tuple[int, ...]:
    found = (value.shape,) if arrays.is_array(value) else _results.as_numbers(value)
    return tuple(found[0]) if found else ()


def check_fits(name: str, value: Any, param: _line.Param) -> None:
    shape, wanted = shape_of(value), param.shape.to_tuple()
    extents, wanted_extents = ([size for size in each if size != 1] for each in (shape, wanted))
    is_flat = min(len(extents), len(wanted_extents)) < 2
    if math.prod(shape) != math.prod(wanted) or not (is_flat or extents == wanted_extents):
        raise _line.Wrong(f"the call's {name} has the shape {list(shape)}, and stands for "
                          f"'{param.name.decode()}', which has {list(wanted)}; if the call is "
                          "right, change that param's shape")


def assign(name: str, value: Any, param: _line.Param, view: Any) -> None:
    check_fits(name, value, param)
    arrays.assign(view, value)
    if "float" in arrays.dtype_name(view):
        return
    # Converting to an integer would hide a fraction, or the bits that do not fit.
    given, stored = _results.to_host(name, value), _results.to_host(name, view)
    if given.dtype != stored.dtype and elements(given.owner) != elements(stored.owner):
        raise _line.Wrong(f"the call's {name} has values that '{param.name.decode()}' cannot hold "
                          f"as {param.dtype.decode()}")


def elements(host: Any) -> list[Any]:
    return list((host.reshape(-1) if arrays.is_array(host) else host).tolist())


def call_and_store(call: Callable[[], object], library: Any, line: _line.Line, copy: int) -> None:
    """Makes a call, and copies what it returns to the outputs that it has left untouched."""
    buffers = line.buffers()
    compared = [param for param in buffers if param.role in (b"output", b"inout")]
    before = [line.checksum(param) for param in compared]
    returned = call()
    if returned is None:
        return
    _torch.synchronize()
    untouched = [param for param, checksum in zip(compared, before)
                 if param.bytes and line.checksum(param) == checksum]
    outputs = [param for param in untouched if param.role == b"output"]
    if not untouched:
        return
    is_several = isinstance(returned, tuple) and len(returned) == len(untouched) > 1
    named = ([(f"result[{index}]", value) for index, value in enumerate(returned)]  # type: ignore
             if is_several else list(_results.leaves(returned)))
    values = []
    for name, value in named:
        owner = owner_of(value, buffers, copy)
        if owner and outputs and owner.role == b"input":
            raise _line.Wrong(f"the call returns a view of its input '{owner.name.decode()}' and "
                              f"does not write '{outputs[0].name.decode()}', so it is timed "
                              "without that work; return a copy, as .contiguous() or .copy() makes")
        is_data = arrays.is_array(value) or _results.as_numbers(value)
        if is_data and not (owner and owner.role != b"scratch"):
            values.append((name, value))
    targets = untouched if len(values) == len(untouched) else outputs
    if not outputs and not all(math.prod(shape_of(value)) == math.prod(param.shape.to_tuple())
                               for (_, value), param in zip(values, targets)):
        return  # a call may leave an inout buffer as it is, and return something else
    if values and targets and len(values) != len(targets):
        names = ", ".join(f"'{param.name.decode()}'" for param in targets)
        raise _line.Wrong(f"the call does not write {names}, and the number of values that it "
                          f"returns is {len(values)}; return one for each, in order, or write them")
    for (name, value), param in zip(values, targets):
        view, = _buffers.views(library, line, param, param.address(copy), 1)
        assign(name, value, param, view)
    _torch.synchronize()


def is_same_memory(first: Any, second: Any) -> bool:
    if arrays.is_array(first) and arrays.is_array(second):
        return arrays.address(first) == arrays.address(second) != 0
    return first is second and isinstance(first, list)


def put(target: Any, value: Any) -> None:
    if isinstance(target, list):
        target[:] = value
    else:
        arrays.assign(target, value)


def shifted(value: Any) -> Any:
    """Other data of the same kind. Elements only change places, so that indexes stay valid, unless
    they are floats and all alike."""
    if isinstance(value, list):
        return value[-1:] + value[:-1]
    flat = arrays.copy_of(value).reshape(-1)
    moved = arrays.copy_of(flat)
    moved[1:], moved[:1] = flat[:-1], flat[-1:]
    if "float" in arrays.dtype_name(value) and arrays.are_equal(moved, flat):
        moved = 2 * abs(moved) + 1
    return moved.reshape(value.shape)


def are_equal(first: Any, second: Any) -> bool:
    return bool(first == second) if isinstance(first, list) else arrays.are_equal(first, second)


def check_results_are_new(call: Callable[[], object]) -> None:
    """Where two calls return the same memory, a third must write it again."""
    returned = call(), call()
    # The numbers in one and the same tuple have not been worked out again.
    has_old_numbers = returned[0] is returned[1] and isinstance(returned[0], tuple)
    first, second = ([value for _, value in _results.leaves(each)
                      if not (has_old_numbers and isinstance(value, numbers.Number))]
                     for each in returned)
    if not second or not all(map(is_same_memory, first, second)):
        return
    with contextlib.ExitStack() as restoring:
        try:
            saved = [list(value) if isinstance(value, list) else arrays.copy_of(value)
                     for value in second]
            marks = [shifted(value) for value in second]
            if any(map(are_equal, marks, saved)):
                return
            for value, mark, original in zip(second, marks, saved):
                put(value, mark)
                restoring.callback(put, value, original)
        except (ValueError, TypeError, RuntimeError):
            return  # it cannot be written, or there is no room for a copy
        _torch.synchronize()
        call()
        if all(map(are_equal, second, marks)):
            raise _line.Wrong("a later call does not write the result that it returns\nUsually the "
                              "result is kept from earlier, or is a view of the input. Work that "
                              "is done in place needs (call, reset).")
