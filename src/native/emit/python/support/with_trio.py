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
ERRORS = (
    *(Thrown, trio.TooSlowError, trio.Cancelled, BaseExceptionGroup),
    *(RuntimeError, ValueError, trio.EndOfChannel, trio.ClosedResourceError),
)

#: NURSERIES
# The nurseries around the running code, outermost first.
NURSERIES = contextvars.ContextVar[tuple[trio.Nursery, ...]]("nurseries", default=())


#: ungrouped
@contextlib.contextmanager
def ungrouped() -> Any:
    """Lets a group out only if that has both an error and a cancellation."""
    try:
        yield
    except BaseExceptionGroup as errors:
        if all(errors.split(trio.Cancelled)):
            raise
        raise first_of(errors) from None


#: open_nursery
@contextlib.asynccontextmanager
async def open_nursery() -> Any:
    outer = NURSERIES.get()
    try:
        with ungrouped():
            async with trio.open_nursery() as nursery:
                NURSERIES.set((*outer, nursery))
                yield nursery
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


#: CancellableTask
class CancellableTask(Task):
    """Trio cancels only scopes, so this task has one of its own."""

    def __init__(self, work: Any, detached: bool = False) -> None:
        self.scope = trio.CancelScope()
        super().__init__(self.in_scope(work), detached)

    async def in_scope(self, work: Any) -> Any:
        with self.scope:
            return await work

    async def join(self) -> Any:
        result = await super().join()
        if self.scope.cancelled_caught:
            raise Thrown("cancelled")
        return result


#: Future
class Future:
    """An event and a result. Only the first result counts."""

    def __init__(self) -> None:
        self.settled = trio.Event()

    def settle(self, value: Any = None, error: BaseException | None = None) -> None:
        if not self.settled.is_set():
            self.value, self.error = value, error
            self.settled.set()

    async def wait(self) -> Any:
        await self.settled.wait()
        if self.error is not None:
            raise self.error
        return self.value


#: try_send
def try_send(channel: Any, item: Any) -> bool:
    try:
        channel[0].send_nowait(item)
    except (trio.WouldBlock, trio.ClosedResourceError):
        return False
    return True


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


#: select
async def select(*works: Any) -> Any:
    """The place and the result of the work that wins a race."""

    async def placed(place: int, work: Any) -> tuple[int, Any]:
        return place, await work

    return await race(*map(placed, range(len(works)), works))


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
