import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def stubborn(name):
    try:
        await asyncio.sleep(9 * TICK)
    except asyncio.CancelledError:
        say(name)


async def first():
    say("a")
    await stubborn("x")


async def main():
    both = asyncio.gather(first(), stubborn("y"))
    await asyncio.sleep(0)
    both.cancel()
    say("M")
    try:
        await both
    except asyncio.CancelledError:
        say(" cancelled")


asyncio.run(main())
