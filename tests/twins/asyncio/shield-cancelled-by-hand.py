import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def work():
    say("start ")
    await asyncio.sleep(TICK)
    say("end")


async def main():
    outer = asyncio.shield(work())
    outer.cancel()
    await asyncio.sleep(0)
    try:
        await outer
    except asyncio.CancelledError:
        say("cancelled ")
    await asyncio.sleep(3 * TICK)


asyncio.run(main())
