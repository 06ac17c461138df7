import asyncio


def say(text):
    print(text, end="", flush=True)


gate = asyncio.Semaphore(1)


async def enter(name):
    async with gate:
        say(name)


async def main():
    async with gate:
        jobs = [asyncio.create_task(enter(name)) for name in "ab"]
        await asyncio.sleep(0)
    jobs[0].cancel()
    await enter("m")


asyncio.run(main())
