import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def marker():
    await trio.sleep(3 * TICK)
    say("M")


async def main():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(marker)
        first = trio.sleep(2 * TICK)
        second = trio.sleep(2 * TICK)
        await first
        say("A")
        await second
        say("B")


trio.run(main)
