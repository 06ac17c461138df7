"""Questions about functions, generators and coroutines."""

from typing import Any

from . import _kernel
from .builtins.generators import true_class as _true_class
from .types import MappingProxyType as _MappingProxyType

currentframe = _kernel.unmodelled()
getmembers = _kernel.unmodelled()
getsource = _kernel.unmodelled()
stack = _kernel.unmodelled()

AGEN_CLOSED = "AGEN_CLOSED"
AGEN_CREATED = "AGEN_CREATED"
AGEN_RUNNING = "AGEN_RUNNING"
AGEN_SUSPENDED = "AGEN_SUSPENDED"
CORO_CLOSED = "CORO_CLOSED"
CORO_CREATED = "CORO_CREATED"
CORO_RUNNING = "CORO_RUNNING"
CORO_SUSPENDED = "CORO_SUSPENDED"
GEN_CLOSED = "GEN_CLOSED"
GEN_CREATED = "GEN_CREATED"
GEN_RUNNING = "GEN_RUNNING"
GEN_SUSPENDED = "GEN_SUSPENDED"


def _is_a(value: Any, name: str) -> bool:
    return type(value).__name__ == name and _kernel.is_library(type(value))


def _call_gives(function: Any) -> str | None:
    while True:
        if _is_a(function, "method"):
            function = _kernel.unbind(function)[0]
        elif _is_a(function, "partial"):
            function = function.func
        elif _is_a(function, "function"):
            return _kernel.describe(function)[3]
        else:
            return None


def isclass(object: Any) -> bool:
    return _kernel.is_class(object)


def isfunction(object: Any) -> bool:
    if _is_a(object, "function") and _kernel.is_library(unwrap(object)):
        _kernel.refuse("`isfunction` of a library's function", "use `callable`")
    return _is_a(object, "function")


def ismethod(object: Any) -> bool:
    if _is_a(object, "method") and _kernel.is_library(unwrap(_kernel.unbind(object)[0])):
        _kernel.refuse("`ismethod` of a library's method", "use `callable`")
    return _is_a(object, "method")


def iscoroutinefunction(obj: Any) -> bool:
    return _call_gives(obj) == "coroutine"


def isgeneratorfunction(obj: Any) -> bool:
    return _call_gives(obj) == "generator"


def isasyncgenfunction(obj: Any) -> bool:
    return _call_gives(obj) == "async_generator"


def iscoroutine(object: Any) -> bool:
    return _is_a(object, "coroutine")


def isgenerator(object: Any) -> bool:
    return _is_a(object, "generator") and _true_class(object) is type(object)


def isasyncgen(object: Any) -> bool:
    return _is_a(object, "async_generator")


def isawaitable(object: Any) -> bool:
    if _is_a(object, "generator"):
        return bool(_kernel.function_of(object)._is_coroutine)
    method = _kernel.special(object, "__await__")
    return iscoroutine(object) or method is not None and method is not _kernel.MISSING


def getcoroutinestate(coroutine: Any) -> str:
    if _kernel.progress(coroutine) == "running":
        _kernel.refuse("the state of a coroutine that a task has begun", "ask the task whether it is `done()`")
    return "CORO_" + _kernel.progress(coroutine).upper()


def getgeneratorstate(generator: Any) -> str:
    return "GEN_" + _kernel.progress(generator).upper()


def unwrap(func: Any) -> Any:
    while (inner := _kernel.attribute(func, "__wrapped__")) is not _kernel.MISSING:
        func = inner
    return func


class _empty:
    pass


class Parameter:
    empty = _empty

    def __init__(self, name: str, default: Any) -> None:
        self.name = name
        self.default = _empty if default is _kernel.MISSING else default

    def __repr__(self) -> str:
        _kernel.refuse("a signature as text", "print the names of its `parameters`")


class Signature:
    empty = _empty

    def __init__(self, parameters: list[tuple[str, int, Any]]) -> None:
        self.parameters = _MappingProxyType({name: Parameter(name, default) for name, _, default in parameters})

    def __repr__(self) -> str:
        _kernel.refuse("a signature as text", "print the names of its `parameters`")


def signature(obj: Any) -> Signature:
    is_bound = _is_a(obj, "method")
    function = unwrap(_kernel.unbind(obj)[0] if is_bound else obj)
    if not _is_a(function, "function") or _kernel.is_library(function):
        _kernel.refuse("the signature of anything but the program's functions and methods")
    parameters = _kernel.parameters(function)
    return Signature(parameters[1:] if is_bound and parameters[0][1] < 2 else parameters)
