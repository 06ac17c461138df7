import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def fail():
    await asyncio.sleep(TICK)
    raise ValueError("boom")


async def watch(job):
    try:
        await asyncio.shield(job)
    except ValueError:
        say("W")


async def main():
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    job = asyncio.create_task(fail())
    try:
        await asyncio.gather(job, watch(job))
    except ValueError:
        say("M")
    await asyncio.sleep(TICK)


asyncio.run(main())
