import asyncio
import time

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def after(ticks, name):
    await asyncio.sleep(ticks * TICK)
    say(name)


async def hog():
    time.sleep(2 * TICK)


async def main():
    marker = asyncio.create_task(after(3, "A"))
    await asyncio.gather(hog(), asyncio.sleep(2 * TICK))
    say("B")
    await marker


asyncio.run(main())
