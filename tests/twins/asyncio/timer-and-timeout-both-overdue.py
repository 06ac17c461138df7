import asyncio
import time

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def hog():
    time.sleep(3 * TICK)


async def main():
    job = asyncio.create_task(hog())
    try:
        async with asyncio.timeout(2 * TICK):
            await asyncio.sleep(TICK)
        say("slept")
    except TimeoutError:
        say("timed out")
    await job


asyncio.run(main())
