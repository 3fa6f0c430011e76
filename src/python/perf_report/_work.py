"""One point of a Python line: what is called, and with which arguments."""

from __future__ import annotations

import functools
import inspect
import itertools
import os
from typing import Any, Callable

from . import _library as lib
from . import (_buffers, _checked_call, _in_place, _line, _loading, _results, _seeds, _signature,
               _torch, _triton)
from ._lazy import refuse_undone


def call_maker(maker: Any, line: _line.Line) -> tuple[Any, Any, list[str]]:
    """The callable to time, any that resets it, and the names that they were made from."""
    name = line.case().function.decode()
    if line.has_grid and not line.grid_is_optional:
        raise _line.NotCompiled(f"{name} is no @triton.jit kernel, so it takes no grid; remove it")
    if not callable(maker):
        raise lib.BadInput(f"{name} is no function")
    if _signature.is_timed_itself(maker, line):
        names = _signature.names_beside_params(maker, line)
        return functools.partial(maker, **names) if names else maker, None, list(names)
    names = _signature.names_taken(maker, name, line.names())
    _seeds.seed_all()
    made = maker(**names)
    if inspect.iscoroutine(made):
        made.close()
        raise lib.BadInput(f"{name} is async; make it a plain function that returns the callable")
    timed, reset = made if isinstance(made, tuple) and len(made) == 2 else (made, None)
    if not callable(timed) or not (reset is None or callable(reset)):
        raise lib.BadInput(f"{name} returned {made!r:.80}; it must return the callable to time, "
                           "as in return lambda: kernel(x), or the pair (call, reset)")
    return timed, reset, list(names)


def refuse_made(returned: object, line: _line.Line) -> None:
    """A maker that takes params by mistake would be timed in place of what it makes."""
    if callable(returned[0] if isinstance(returned, tuple) and returned else returned):
        raise lib.BadInput(f"{line.case().function.decode()} takes params, so it is timed itself, "
                           "but it returns a callable; to time that, move those arguments to it, "
                           "as in def make(): return lambda a, b: a + b")


def plan_launch(kernel: Any, line: _line.Line) -> _triton.Launch:
    name = line.case().function.decode()
    if line.params_error:
        raise _line.NotCompiled(line.params_error.decode())
    if not line.has_grid:
        raise _line.NotCompiled(f"{name} is a Triton kernel; give this line a grid")
    launch = _triton.Launch(kernel, line)
    if not line.is_on_gpu() and not launch.is_interpreted:
        raise lib.Unavailable(f"{name} is a Triton kernel, which needs a GPU")
    return launch


class Work:
    def __init__(self, line: _line.Line) -> None:
        self.line = line
        self.reset: Callable[[], object] | None = None
        self.launch: _triton.Launch | None = None
        self.library: Any = None
        self.sets: list[tuple[object, ...]] = [()]
        self.results: _results.Results | None = None
        self.rewritten: bytes | None = None
        self.is_timed_itself = False
        _seeds.seed_all()
        found = _loading.find(line.case())
        _loading.follow(line.case())
        if _triton.is_kernel(found):
            self.launch = plan_launch(found, line)
            self.choose_library()
            self.launch.compile_configs()
            self.function, self.positions = self.launch.function(), self.launch.positions
            names = self.launch.names_taken
        else:
            self.function, self.reset, names = call_maker(found, line)
            self.is_timed_itself = _signature.is_timed_itself(found, line)
            line.has_grid = False
            _loading.follow(line.case())
            self.positions = _signature.positions_taken(self.function, line)
        line.names_taken = self.names_taken = lib.texts(names)
        line.takes_params = bool(self.positions or self.launch)
        line.has_reset = self.reset is not None
        line.wants_warm_call = bool(self.launch and self.launch.is_autotuned)
        is_on_its_own = not (line.takes_params or self.reset)
        self.watch = _in_place.Watch(self.function) if is_on_its_own else None
        # The host's clock would otherwise time the launches alone.
        torch = None if line.is_on_gpu() else _torch.using_gpu()
        self.wait = torch.cuda.synchronize if torch else None

    def choose_library(self) -> None:
        case = self.line.case()
        self.library = _buffers.choose_library(os.fsdecode(case.file), self.line.is_on_gpu())
        _loading.follow(case)

    def bind(self) -> None:
        """Once the buffers have memory."""
        params = self.line.params()
        if self.line.buffers() or any(param.kind == b"stream" for param in params):
            self.choose_library()
        self.sets = _buffers.argument_sets(self.library, self.line,
                                           [params[at] for at in self.positions])
        if self.launch and not self.launch.is_autotuned:
            self.launch.compile(self.sets[0])

    def call(self, first: int, count: int) -> None:
        """From a copy of the buffers on. This is the loop that is timed."""
        function, sets = self.function, self.sets
        if len(sets) > 1:
            while count > 0:
                stretch = sets[first:first + count]
                for arguments in stretch:
                    function(*arguments)
                first, count = 0, count - len(stretch)
        elif sets[0]:
            for arguments in itertools.repeat(sets[0], count):
                function(*arguments)
        else:
            for _ in itertools.repeat(None, count):
                function()
        if self.wait:
            self.wait()

    def call_one(self, copy: int) -> object:
        returned = self.function(*self.sets[copy])
        refuse_undone(returned)
        if self.is_timed_itself:
            refuse_made(returned, self.line)
        if self.wait:
            self.wait()
        return None if self.launch else returned

    def call_carefully(self, copy: int, is_checked: bool) -> None:
        """The first call, or one that verify looks at."""
        if not is_checked:
            self.call_one(copy)
        elif self.line.takes_params:
            _checked_call.call_and_store(functools.partial(self.call_one, copy), self.library,
                                         self.line, copy)
        else:
            returned = self.call_one(copy)
            _torch.synchronize()
            self.results = _results.Results(returned)
            self.line.results, self.line.result_count = self.results.table, len(self.results.table)
        if self.watch:
            watch, self.watch = self.watch, None
            name = watch.find_rewritten()
            self.line.rewritten = self.rewritten = lib.encode(name) if name else None

    def reset_and_call(self) -> object:
        _seeds.seed_all()
        if self.reset:
            self.reset()
        returned = self.call_one(0)
        _torch.synchronize()
        return returned
