import trio


def say(text):
    print(text, end="", flush=True)


async def nothing():
    pass


async def work():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(nothing)
        await trio.lowlevel.checkpoint()
        await trio.lowlevel.checkpoint()


async def rival():
    for _ in range(6):
        await trio.lowlevel.checkpoint()
    say("R")


async def main():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(rival)
        await work()
        await work()
        say("M")


trio.run(main)
