"""Support for programs on asyncio."""

# Imports are pieces too: each stands alone.
# ruff: noqa: I001

import contextlib
from typing import Any

from common import Thrown
from standalone import delay

#: asyncio
import asyncio

#: ERRORS
ERRORS = (
    *(Thrown, TimeoutError, asyncio.CancelledError, BaseExceptionGroup),
    *(RuntimeError, ValueError, asyncio.InvalidStateError, asyncio.QueueShutDown),
)


#: eager_loop
def eager_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    loop.set_task_factory(asyncio.eager_task_factory)
    return loop


#: LOOP
# A future belongs to a loop, so that is made first.
LOOP = asyncio.new_event_loop()

#: EAGER_LOOP
EAGER_LOOP = eager_loop()


#: Io
class Io:
    """I/O that starts now, and can be awaited later."""

    def __init__(self, ticks: int, value: Any) -> None:
        loop = asyncio.get_running_loop()
        self.value = value
        self.instant = ticks <= 0
        self.future = loop.create_future()
        if not self.instant:
            loop.call_later(delay(ticks), self.complete)

    def complete(self) -> None:
        if not self.future.cancelled():
            self.future.set_result(None)

    def __await__(self) -> Any:
        yield from (asyncio.sleep(0) if self.instant else self.future).__await__()
        return self.value


#: race
async def race(*works: Any) -> Any:
    tasks = [asyncio.ensure_future(work) for work in works]
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    return next(task for task in tasks if task in done).result()


#: select
async def select(*works: Any) -> tuple[int, Any]:
    """The place and the result of the first work that is done."""
    tasks = [asyncio.ensure_future(work) for work in works]
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    place = min(map(tasks.index, done))
    return place, tasks[place].result()


#: try_send
def try_send(queue: asyncio.Queue[Any], item: Any) -> bool:
    try:
        queue.put_nowait(item)
    except (asyncio.QueueFull, asyncio.QueueShutDown):
        return False
    return True


#: task_group
@contextlib.asynccontextmanager
async def task_group() -> Any:
    """A TaskGroup that raises its first error, and a group only if that also holds a `GeneratorExit`."""
    try:
        async with asyncio.TaskGroup() as group:
            yield group
    except BaseExceptionGroup as errors:
        if all(errors.split(GeneratorExit)):
            raise
        raise errors.exceptions[0] from None


#: coroutine_of
def coroutine_of(work: Any) -> Any:
    """A coroutine for work that may be a future, as what `gather` and `shield` give is."""

    async def wait() -> Any:
        return await work

    return work if asyncio.iscoroutine(work) else wait()


#: Notify
class Notify:
    """Wakes those who wait now, and remembers nothing."""

    def __init__(self) -> None:
        self.event = asyncio.Event()

    #: .wait
    async def wait(self) -> None:
        await self.event.wait()

    #: .notify_all
    def notify_all(self) -> None:
        self.event.set()
        self.event.clear()
