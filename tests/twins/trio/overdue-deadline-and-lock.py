import time

import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


lock = trio.Lock()


async def work():
    time.sleep(2 * TICK)
    async with lock:
        say("locked ")
    async with lock:
        say("again ")


async def main():
    try:
        with trio.fail_after(TICK):
            await work()
    except trio.TooSlowError:
        say("timed out")


trio.run(main)
