# Five clients with timeouts share two connections.
import asyncio

SIZE, CLIENTS = 2, 5


async def request(permits, busy):
    async with permits:
        connection = busy.index(False)
        busy[connection] = True
        try:
            await asyncio.sleep(0.2)
        finally:
            busy[connection] = False


async def client(permits, busy):
    try:
        await asyncio.wait_for(request(permits, busy), 0.5)
    except TimeoutError:
        pass


async def main():
    permits, busy = asyncio.Semaphore(SIZE), [False] * SIZE
    await asyncio.gather(*(client(permits, busy) for _ in range(CLIENTS)))
    assert not any(busy) and not permits.locked()


asyncio.run(main())
