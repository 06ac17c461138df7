import time

import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def work():
    time.sleep(3 * TICK)
    await trio.lowlevel.checkpoint()
    say("finished ")


async def attempt():
    try:
        with trio.fail_after(TICK):
            await work()
    except Exception:
        say("inner ")


async def main():
    try:
        with trio.fail_after(2 * TICK):
            await attempt()
    except Exception:
        say("outer")


trio.run(main)
