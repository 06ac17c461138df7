import contextlib

import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def rows():
    try:
        yield 1
    finally:
        say(" closing")
        await trio.lowlevel.checkpoint()
        say(" closed")


async def main():
    try:
        with trio.fail_after(TICK):
            async with contextlib.aclosing(rows()) as items:
                async for row in items:
                    say(row)
                    await trio.Event().wait()
    except trio.TooSlowError:
        say(" timed out")


trio.run(main)
