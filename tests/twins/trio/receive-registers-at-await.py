import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


sender, receiver = trio.open_memory_channel(0)


async def other():
    say(f"other got {await receiver.receive()}, ")


async def feed():
    await trio.sleep(2 * TICK)
    await sender.send(1)
    await trio.sleep(TICK)
    await sender.send(2)


async def main():
    item = receiver.receive()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(other)
        nursery.start_soon(feed)
        await trio.sleep(TICK)
        say(f"main got {await item}")


trio.run(main)
