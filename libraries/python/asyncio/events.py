"""Which loop is running, and the handles of the callbacks that it is given."""

from typing import Any

from .. import _kernel, contextvars
from ..builtins import lifetimes
from . import base_events, display, failures, tasks

__all__ = [
    "AbstractEventLoop",
    "Handle",
    "TimerHandle",
    "get_event_loop",
    "get_running_loop",
    "new_event_loop",
    "set_event_loop",
]

# Both belong to the main thread.
_running: Any = None
_installed: Any = None


class AbstractEventLoop:
    _lacks = ""

    @classmethod
    def __init_subclass__(cls) -> None:
        _kernel.refuse("a subclass of an event loop")


def on_other_thread() -> bool:
    owner = _kernel.owner()
    return owner is not None and not _kernel.is_subclass(_kernel.type_of(owner), tasks.Task)


def set_running(loop: Any) -> None:
    global _running
    _running = loop


def running_here() -> Any:
    return None if on_other_thread() else _running


def get_running_loop() -> Any:
    if _running is None or on_other_thread():
        raise RuntimeError("no running event loop")
    return _running


def get_event_loop() -> Any:
    if on_other_thread():
        thread = _kernel.attribute(_kernel.owner(), "name")
        if thread is _kernel.MISSING:
            _kernel.refuse("`get_event_loop` in a task that is not asyncio's")
        raise RuntimeError(f"There is no current event loop in thread {thread!r}.")
    if _running is not None:
        return _running
    if _installed is None:
        raise RuntimeError("There is no current event loop in thread 'MainThread'.")
    return _installed


def set_event_loop(loop: Any) -> None:
    global _installed
    kind = _kernel.type_of(loop)
    if loop is not None and not _kernel.is_subclass(kind, AbstractEventLoop):
        raise TypeError(f"loop must be an instance of AbstractEventLoop or None, not '{kind.__name__}'")
    if on_other_thread():
        _kernel.refuse("an event loop on another thread")
    _installed = loop


def new_event_loop() -> Any:
    return base_events.EventLoop()


class Handle:
    """A call for the loop to make. The handle itself is the job in the kernel's queue."""

    _lacks = ""
    _is_job = True
    _function: Any = None
    _arguments: tuple[Any, ...] = ()
    _context: Any = None
    _withdrawn = False

    def __init__(self, function: Any, arguments: tuple[Any, ...], loop: Any, context: Any = None) -> None:
        self._function = function
        self._arguments = arguments
        self._loop = loop
        if context is None:
            context = contextvars.inherit()
        if context is not None:
            self._context = context

    def __call__(self) -> None:
        lifetimes.reclaim()
        outside = contextvars.switch(self._context)
        try:
            self._function(*self._arguments)
        except BaseException as error:
            contextvars.switch(outside)
            failures.callback_failed(self, error)
        else:
            contextvars.switch(outside)
        self._loop._after_callback()

    def _follow(self, future: Any) -> None:
        """Queues a done callback."""
        self._arguments = (future,)
        _kernel.soon(self)

    def cancel(self) -> None:
        _kernel.withdraw(self)
        self._withdrawn = True
        self._function = None
        self._arguments = ()

    def cancelled(self) -> bool:
        return self._withdrawn

    def get_context(self) -> Any:
        return contextvars.context_of(self)

    def __repr__(self) -> str:
        display.refuse_debug(self._loop)
        what = "cancelled" if self._withdrawn else display.callback(self._function)
        return f"<{_kernel.type_of(self).__name__} {what}>"


class _ThreadSafeHandle(Handle):
    _lacks = ""


class TimerHandle(Handle):
    _lacks = ""
    _due = 0.0

    def when(self) -> float:
        # Naming the clock is what makes the stamp in `_due` a real reading.
        _kernel.now()
        return self._due

    def __lt__(self, other: object) -> bool:
        _kernel.refuse("comparing a `TimerHandle`", "compare what `when()` gives")

    __le__ = __gt__ = __ge__ = __lt__

    def __repr__(self) -> str:
        _kernel.refuse("printing a `TimerHandle`", "print what `when()` gives")
