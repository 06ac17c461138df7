# Three workers take five jobs from a bounded queue, and each stops at a sentinel.
import asyncio

WORKERS, JOBS = 3, 5


async def worker(queue, done):
    while (job := await queue.get()) is not None:
        await asyncio.sleep(0.1)
        done[job] += 1


async def main():
    queue, done = asyncio.Queue(2), [0] * JOBS
    async with asyncio.TaskGroup() as group:
        for _ in range(WORKERS):
            group.create_task(worker(queue, done))
        for job in [*range(JOBS), *[None] * WORKERS]:
            await queue.put(job)
    assert done == [1] * JOBS


asyncio.run(main())
