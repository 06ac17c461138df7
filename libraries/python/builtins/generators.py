"""Generators, coroutines and async generators as objects, and what `await` and `async for` ask of others."""

from collections.abc import Generator as Yields
from typing import Any

from .. import _kernel
from . import lifetimes
from .checks import has, is_a, kind
from .failures import raisable
from .protocols import method_for

# How many calls of a coroutine's `send` or `throw` are under way. The model of Trio suspends without yielding to them.
driven_by_hand = 0


def _thrown(error: Any, value: Any = None, traceback: Any = None) -> Any:
    if value is not None:
        return value if is_a(value, error) else error(value)
    return raisable(error)


def _name(generator: object, name: str) -> Any:
    if name == "__name__" or name == "__qualname__":
        return getattr(_kernel.function_of(generator), name)
    if name[0] == "_" and name[-1] == "_" or name[:3] in ("gi_", "cr_", "ag_"):
        _kernel.refuse(f"`{kind(generator)}.{name}`")
    raise AttributeError(f"'{kind(generator)}' object has no attribute '{name}'")


def true_class(value: Any) -> Any:
    """The libraries use generators and coroutines in place of CPython's own classes of iterators and awaitables."""
    cls = _kernel.type_of(value)
    is_made = cls is Generator or cls is Coroutine or cls is AsyncGenerator
    if is_made and _kernel.is_library(_kernel.function_of(value)) and (cls is Generator or value.__qualname__[0] == "_"):
        _kernel.refuse("the class of this iterator or awaitable of the standard library")
    return cls


def _shown(generator: Any) -> str:
    true_class(generator)
    return f"<{kind(generator)} object {generator.__qualname__} at {_kernel.address(generator)}>"


def _send(generator: object, value: object) -> Any:
    return _kernel.resume(generator, value, False)


def _throw(generator: object, *error: Any) -> Any:
    return _kernel.resume(generator, _thrown(*error), True)


def _drive_by_hand(coroutine: object, value: object, is_error: bool) -> Any:
    global driven_by_hand
    driven_by_hand += 1
    try:
        return _kernel.resume(coroutine, value, is_error)
    finally:
        driven_by_hand -= 1


class Generator:
    __name__ = "generator"
    __qualname__ = "generator"
    _lacks = ""
    __getattr__ = _name
    __repr__ = _shown
    send = _send
    throw = _throw
    close = _kernel.close

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return _kernel.resume(self, None, False)


class Coroutine:
    __name__ = "coroutine"
    __qualname__ = "coroutine"
    _lacks = ""
    __getattr__ = _name
    __repr__ = _shown
    close = _kernel.close

    def send(self, value: object, /) -> Any:
        return _drive_by_hand(self, value, False)

    def throw(self, /, *error: Any) -> Any:
        return _drive_by_hand(self, _thrown(*error), True)

    def __await__(self) -> Yields[Any, Any, Any]:
        return (yield from _Inner(self))


class _Inner:
    """Lets a generator hand on to a coroutine, as `await` would."""

    def __init__(self, coroutine: Any) -> None:
        self._coroutine = coroutine

    def __iter__(self) -> Any:
        return self._coroutine


class AsyncGenerator:
    __name__ = "async_generator"
    __qualname__ = "async_generator"
    _lacks = ""
    __getattr__ = _name
    __repr__ = _shown

    def __aiter__(self) -> Any:
        return self

    def __anext__(self) -> Any:
        return _step(lifetimes.enrol(self), None, False)

    def asend(self, value: object) -> Any:
        return _step(lifetimes.enrol(self), value, False)

    def athrow(self, *error: Any) -> Any:
        return _step(lifetimes.enrol(self), _thrown(*error), True)

    def aclose(self) -> Any:
        return _finish(lifetimes.enrol(self))


def _require_rest(generator: object, method: str) -> None:
    if _kernel.progress(generator) == "running":
        raise RuntimeError(f"{method}(): asynchronous generator is already running")


async def _step(generator: object, value: object, is_error: bool) -> Any:
    _require_rest(generator, "athrow" if is_error else "anext")
    if is_error and _kernel.progress(generator) == "closed":
        return None
    return _kernel.resume(generator, value, is_error)


async def _finish(generator: object) -> None:
    _require_rest(generator, "aclose")
    try:
        _kernel.resume(generator, GeneratorExit(), True)
    except (GeneratorExit, StopAsyncIteration):
        return
    raise RuntimeError("async generator ignored GeneratorExit")


def _forward(iterator: Any) -> Yields[Any, Any, Any]:
    """`yield from`, on an iterator that is not a generator."""
    step, argument = next, iterator
    while True:
        try:
            item = step(argument)
        except StopIteration as stop:
            return stop.value
        try:
            sent = yield item
        except GeneratorExit:
            if hasattr(iterator, "close"):
                iterator.close()
            raise
        except BaseException as error:
            if not hasattr(iterator, "throw"):
                raise
            step, argument = iterator.throw, error
        else:
            step, argument = (next, iterator) if sent is None else (iterator.send, sent)


def delegable(source: Any) -> Any:
    if _kernel.type_of(source) is _Inner:
        return source._coroutine
    if _kernel.type_of(source) is Coroutine:
        _kernel.refuse("`yield from` on a coroutine", "write `async def` and `await`")
    iterator = _kernel.iterate(source)
    return iterator if _kernel.type_of(iterator) is Generator else _forward(iterator)


def awaitable(value: Any) -> Any:
    if _kernel.type_of(value) is Generator and _is_coroutine_generator(value):
        return value
    iterator = method_for(value, "__await__", "'{}' object can't be awaited")(value)
    if _kernel.type_of(iterator) is Generator:
        return iterator
    if _kernel.type_of(iterator) is Coroutine:
        raise TypeError("__await__() returned a coroutine")
    if not has(iterator, "__next__"):
        raise TypeError(f"__await__() returned non-iterator of type '{kind(iterator)}'")
    return _forward(iterator)


def iterate_async(source: object) -> Any:
    iterator = method_for(source, "__aiter__", "'async for' requires an object with __aiter__ method, got {}")(source)
    complaint = "'async for' received an object from __aiter__ that does not implement __anext__: {}"
    method_for(iterator, "__anext__", complaint)
    return iterator


async def advance_async(iterator: Any, default: object = _kernel.MISSING) -> Any:
    try:
        step = iterator.__anext__()
        if not has(step, "__await__") and _kernel.type_of(step) is not Generator:
            raise TypeError(f"'async for' received an invalid object from __anext__: {kind(step)}")
        return await step
    except StopAsyncIteration:
        return default


def aiter_(source: object, /) -> Any:
    return method_for(source, "__aiter__", "'{}' object is not an async iterable")(source)


def anext_(iterator: object, default: object = _kernel.MISSING, /) -> Any:
    method = method_for(iterator, "__anext__", "'{}' object is not an async iterator")
    return method(iterator) if default is _kernel.MISSING else advance_async(iterator, default)


def mark_as_coroutine(function: Any) -> Any:
    """`types.coroutine`: the function's generators can be awaited."""
    function._is_coroutine = True
    return function


def _is_coroutine_generator(generator: object) -> bool:
    marked: bool = _kernel.function_of(generator)._is_coroutine
    return marked
