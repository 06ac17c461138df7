# Three stages over queues of one item. The middle one fails, and drains its input so that the first ends.
import asyncio


async def read(raw):
    for item in range(5):
        await asyncio.sleep(0.1)
        await raw.put(item)
    await raw.put(None)


async def parse(raw, parsed):
    while (item := await raw.get()) is not None:
        await asyncio.sleep(0.1)
        if item == 2:
            while await raw.get() is not None:
                pass
            break
        await parsed.put(item)
    await parsed.put(None)


async def write(parsed, written):
    while (item := await parsed.get()) is not None:
        await asyncio.sleep(0.2)
        written.append(item)


async def main():
    raw, parsed, written = asyncio.Queue(1), asyncio.Queue(1), []
    await asyncio.gather(read(raw), parse(raw, parsed), write(parsed, written))
    assert written == [0, 1]


asyncio.run(main())
