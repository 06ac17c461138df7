"""Support for programs on Trio."""

# Imports are pieces too: each stands alone, and some are only for the program.
# ruff: noqa: F401, I001

import contextlib
from typing import Any

from common import Thrown, first_of, require
from standalone import delay

#: contextvars
import contextvars

#: math
import math

#: trio
import trio

#: ERRORS
ERRORS = (Thrown, trio.TooSlowError, RuntimeError, ValueError, trio.Cancelled, BaseExceptionGroup)

#: NURSERIES
# The nurseries around the running code, outermost first.
NURSERIES = contextvars.ContextVar[tuple[trio.Nursery, ...]]("nurseries", default=())


#: open_nursery
@contextlib.asynccontextmanager
async def open_nursery() -> Any:
    """A nursery that raises a group only if that has both an error and a cancellation."""
    outer = NURSERIES.get()
    try:
        async with trio.open_nursery() as nursery:
            NURSERIES.set((*outer, nursery))
            yield nursery
    except BaseExceptionGroup as errors:
        if all(errors.split(trio.Cancelled)):
            raise
        raise first_of(errors) from None
    finally:
        NURSERIES.set(outer)


#: in_nursery
async def in_nursery(work: Any) -> Any:
    async with open_nursery():
        return await work


#: Task
class Task:
    """A task of the innermost nursery. Trio has no handles, so this one is an event and a result."""

    def __init__(self, work: Any, detached: bool = False) -> None:
        self.nurseries = NURSERIES.get()[:1] if detached else NURSERIES.get()
        self.succeeded, self.ended = trio.Event(), trio.Event()
        self.nurseries[-1].start_soon(self.run, work)

    async def run(self, work: Any) -> None:
        NURSERIES.set(self.nurseries)
        try:
            self.result = await work
            self.succeeded.set()
        finally:
            self.ended.set()

    async def join(self) -> Any:
        # If the task fails, its nursery cancels the joiners that are inside it.
        inside = self.nurseries[-1] in NURSERIES.get()
        await (self.succeeded if inside else self.ended).wait()
        require(self.succeeded.is_set(), "a failed task is joined from outside its nursery")
        return self.result

    def __await__(self) -> Any:
        return self.join().__await__()


#: Io
class Io:
    """I/O that starts now, and can be awaited later."""

    def __init__(self, ticks: int, value: Any) -> None:
        if ticks < 0:
            raise ValueError("a delay cannot be negative")
        self.value = value
        self.instant = ticks == 0
        self.deadline = trio.current_time() + delay(ticks)

    async def wait(self) -> Any:
        if self.instant:
            await trio.lowlevel.checkpoint()
        else:
            await trio.sleep_until(self.deadline)
        return self.value

    def __await__(self) -> Any:
        return self.wait().__await__()


#: race
async def race(*works: Any) -> Any:
    results = []

    async def compete(work: Any) -> None:
        results.append(await work)
        nursery.cancel_scope.cancel()

    async with open_nursery() as nursery:
        for work in works:
            nursery.start_soon(compete, work)
    return results[0]


#: all_of
async def all_of(*works: Any) -> list[Any]:
    async with open_nursery():
        tasks = [Task(work) for work in works]
    return [task.result for task in tasks]


#: shielded
async def shielded(work: Any) -> Any:
    with trio.CancelScope(shield=True):
        return await work


#: Notify
class Notify:
    """Wakes those who wait now, and remembers nothing."""

    def __init__(self) -> None:
        self.lot = trio.lowlevel.ParkingLot()

    #: .wait
    async def wait(self) -> None:
        await self.lot.park()

    #: .notify_all
    def notify_all(self) -> None:
        self.lot.unpark_all()
