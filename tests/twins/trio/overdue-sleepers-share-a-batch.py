import time

import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def after(ticks, name):
    await trio.sleep(ticks * TICK)
    say(name)


async def main():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(after, 2, "A")
        nursery.start_soon(after, 3, "B")
        await trio.sleep(TICK)
        time.sleep(3 * TICK)


trio.run(main)
