import time

import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def hog():
    await trio.sleep(TICK)
    time.sleep(4 * TICK)


async def main():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(hog)
        try:
            with trio.fail_after(4 * TICK):
                await trio.sleep(3 * TICK)
            say("slept")
        except trio.TooSlowError:
            say("timed out")


trio.run(main)
