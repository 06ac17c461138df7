import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def member():
    try:
        await asyncio.sleep(9 * TICK)
    finally:
        raise ValueError("boom ")


async def flush():
    async with asyncio.TaskGroup() as group:
        group.create_task(member())
        await asyncio.sleep(9 * TICK)


async def worker():
    try:
        await asyncio.sleep(9 * TICK)
    except asyncio.CancelledError:
        pass
    try:
        async with asyncio.timeout(0):
            await flush()
    except ExceptionGroup as errors:
        say(errors.exceptions[0])
    try:
        await asyncio.sleep(TICK)
        say("went on")
    except asyncio.CancelledError:
        say("cancelled again")


async def main():
    job = asyncio.create_task(worker())
    await asyncio.sleep(0)
    job.cancel()
    await job


asyncio.run(main())
