import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def produce(sender):
    try:
        await sender.send(2)
    except trio.ClosedResourceError:
        say("closed ")


async def main():
    sender, receiver = trio.open_memory_channel(1)
    sender.send_nowait(1)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(produce, sender)
        await trio.sleep(TICK)
        sender.close()
    async for item in receiver:
        say(item)


trio.run(main)
