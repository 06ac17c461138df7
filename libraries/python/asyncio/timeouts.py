"""`timeout` and `wait_for`: a timer that cancels the task, and a `TimeoutError` in place of that cancellation."""

from typing import Any, Self

from .. import _kernel
from . import events, futures, tasks, timers
from .exceptions import CancelledError

__all__ = ["Timeout", "timeout", "timeout_at"]


class Timeout:
    """It is its own timer. One with a delay starts at once, and so need not read the clock when it is entered."""

    _lacks = ""
    _is_job = True
    _phase = "created"
    _deadline: float | None = None
    # Before the block is entered: "running" if the timer has been started, and "overdue" if it has fired.
    _early = ""
    _target: Any = None
    # How many cancellations the task had been asked for on entry.
    _earlier_requests = 0

    def __init__(self, when: float | None) -> None:
        self._deadline = when

    def __call__(self) -> None:
        if self._phase == "created":
            self._early = "overdue"
        else:
            self._target.cancel()
            self._phase = "expiring"

    def _arm(self) -> None:
        if self._deadline is not None:
            left = self._deadline - timers.moment()
            if left <= 0:
                _kernel.soon(self)
            else:
                timers.start(left, self)

    async def __aenter__(self) -> Self:
        if self._phase != "created":
            raise RuntimeError("Timeout has already been entered")
        task = tasks.current_task()
        if task is None:
            raise RuntimeError("Timeout should be used inside a task")
        self._phase = "active"
        self._target = task
        if task._requests:
            self._earlier_requests = task._requests
        if self._early == "overdue":
            _kernel.soon(self)
        elif not self._early:
            self._arm()
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _kernel.withdraw(self)
        task = self._target
        del self._target
        if self._phase == "active":
            self._phase = "finished"
            return
        self._phase = "expired"
        # If someone else has cancelled the task too, their cancellation must get out.
        if task.uncancel() > self._earlier_requests or error is None:
            return
        if is_cancellation(error):
            raise TimeoutError from error
        blame_timeout(error)
        if isinstance(error, ExceptionGroup):
            for member in error.exceptions:
                blame_timeout(member)

    def reschedule(self, when: float | None) -> None:
        if self._phase == "created":
            raise RuntimeError("Timeout has not been entered")
        if self._phase != "active":
            raise RuntimeError(f"Cannot change state of {self._phase} Timeout")
        self._target._loop._admit()
        _kernel.withdraw(self)
        self._deadline = when
        self._arm()

    def when(self) -> float | None:
        # Naming the clock is what makes the deadline a real reading.
        _kernel.now()
        return self._deadline

    def expired(self) -> bool:
        return self._phase == "expiring" or self._phase == "expired"

    def __repr__(self) -> str:
        if self._phase != "active":
            return f"<Timeout [{self._phase}]>"
        if self._deadline is not None:
            _kernel.refuse("printing a `Timeout` that is counting down", "print what `when()` gives")
        return "<Timeout [active] when=None>"


def is_cancellation(error: object) -> bool:
    return _kernel.is_subclass(_kernel.type_of(error), CancelledError)


def blame_timeout(error: BaseException) -> None:
    """Shows the timeout in the chain of an error that was raised while its cancellation was being handled."""
    while error.__context__ is not None and not is_cancellation(error.__context__):
        error = error.__context__
    if error.__context__ is not None:
        link = TimeoutError()
        link.__cause__ = link.__context__ = error.__context__
        error.__context__ = link


def timeout(delay: float | None) -> Timeout:
    events.get_running_loop()
    if delay is None:
        return Timeout(None)
    limit = Timeout(timers.moment() + delay)
    if delay <= 0:
        limit._early = "overdue"
    else:
        limit._early = "running"
        timers.start(delay, limit)
    return limit


def timeout_at(when: float | None) -> Timeout:
    return Timeout(when)


class Ended(futures.Future, futures.Watcher):
    """Finishes when another future does, however that ends."""

    _shown_as = "Future"
    _label = "_release_waiter()() at asyncio/tasks.py:435"

    def _hear(self, future: futures.Future) -> None:
        self._release()


async def wait_for(fut: Any, timeout: float | None) -> Any:
    if timeout is None or not timeout <= 0:
        async with start_timeout(timeout):
            return await fut
    # With no time at all, a coroutine becomes a task that is cancelled before it starts.
    work = tasks.ensure_future(fut)
    if work._state != "pending":
        return work.result()
    ended: Ended = _kernel.new_object(Ended)
    ended._loop = events.get_running_loop()
    ended._subject = work
    work._listen(ended)
    try:
        work.cancel()
        await ended
    finally:
        work._forget(ended)
    try:
        return work.result()
    except CancelledError as error:
        raise TimeoutError from error


# The parameter of `wait_for` hides the function.
start_timeout = timeout
