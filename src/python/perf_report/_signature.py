"""Which of a point's names a maker takes, and which of a line's params its callable takes."""

from __future__ import annotations

import difflib
import inspect
from typing import Any, Callable, Iterable

from . import _library as lib
from . import _line


def refuse_near_miss(unfilled: Iterable[str], unused: Iterable[str],
                     spelling: Callable[[str], str] = str) -> None:
    by_spelling = {spelling(name): name for name in unused}
    for parameter in unfilled:
        for name in difflib.get_close_matches(spelling(parameter), by_spelling, 1, 0.9):
            raise lib.BadInput(f"the parameter '{parameter}' gets no value, and nothing takes "
                               f"'{by_spelling[name]}'; spell them alike, or rename one")


def names_taken(maker: Callable[..., Any], label: str,
                names: dict[str, object]) -> dict[str, object]:
    parameters = inspect.signature(maker).parameters
    if any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
        return names
    refuse_near_miss(parameters.keys() - names.keys(), names.keys() - parameters.keys())
    taken = {name: value for name, value in names.items() if name in parameters}
    try:
        inspect.signature(maker).bind(**taken)
    except TypeError as error:
        raise lib.BadInput(f"{label}: {error}. It is called once with the point's names "
                           f"({', '.join(names)}), and returns the callable to time. To "
                           "time the function itself, give the line params that are named like "
                           "its arguments") from None
    return taken


def is_timed_itself(function: Any, line: _line.Line) -> bool:
    """True if it needs one of the line's params that is no name of the point, as no maker does."""
    signature = signature_of(function)
    if not signature:
        return False
    needed = {each.name for each in signature.parameters.values() if each.default is each.empty
              and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)}
    return not (needed - line.names().keys()).isdisjoint(
        param.name.decode() for param in line.params())


def names_beside_params(function: Any, line: _line.Line) -> dict[str, object]:
    """The point's names that a function which is timed itself takes, and that are no params."""
    signature = signature_of(function)
    assert signature
    wanted = signature.parameters.keys() - {param.name.decode() for param in line.params()}
    return {name: value for name, value in line.names().items() if name in wanted}


def signature_of(function: Any) -> inspect.Signature | None:
    """None if it does not tell what the function needs."""
    is_module = any(kind.__name__ == "Module" for kind in type(function).__mro__)
    try:
        signature = inspect.signature(getattr(function, "forward", function) if is_module
                                      else function)
    except (TypeError, ValueError):
        return None
    takes_any = any(each.kind is each.VAR_POSITIONAL for each in signature.parameters.values())
    return None if takes_any and accepts(signature, 0) else signature


def accepts(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True


def runs_without_arguments(function: Callable[[], object]) -> bool:
    try:
        function()
    except (TypeError, IndexError, ValueError):
        return False
    return True


def positions_by_name(signature: inspect.Signature, names: list[str]) -> list[int] | None:
    """For a callable that takes some of the params, as lambda a, b does of a, b, out and n."""
    wanted = [each.name for each in signature.parameters.values()
              if each.default is each.empty and each.kind is not each.VAR_KEYWORD]
    if accepts(signature, len(wanted)) and all(names.count(name) == 1 for name in wanted):
        return [names.index(name) for name in wanted]
    return None


def fills_an_option(signature: inspect.Signature, params: list[_line.Param]) -> bool:
    """True if, in order, an output would replace a default such as that of axis=-1."""
    return any(param.role == b"output" and param.name.decode() != each.name
               and isinstance(each.default, (int, float, str, tuple))
               for param, each in zip(params, signature.parameters.values()))


def positions_taken(function: Any, line: _line.Line) -> list[int]:
    """The positions of the line's params that the callable gets, in the order of its parameters."""
    names = [param.name.decode() for param in line.params()]
    signature = signature_of(function)
    if names and line.params_are_optional:
        if accepts(signature, 0) if signature else runs_without_arguments(function):
            return []
    if not signature or (accepts(signature, len(names))
                         and not fills_an_option(signature, line.params())):
        return list(range(len(names)))
    if line.params_error:
        raise _line.NotCompiled(line.params_error.decode())
    positions = positions_by_name(signature, names)
    if positions is None:
        raise _line.NotCompiled(
            f"the callable takes {signature}, and the line's params are ({', '.join(names)}); give "
            "it a parameter for each, or list those that it takes, as in use: [a, b]"
            if names else f"the callable takes {signature}, and the line has no params")
    return positions
