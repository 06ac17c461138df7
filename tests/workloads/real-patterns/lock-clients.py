# Six identical clients sleep, update a counter under a lock, and sleep again.
import asyncio

CLIENTS = 6
count = done = 0


async def client(lock):
    global count, done
    await asyncio.sleep(0.1)
    async with lock:
        seen = count
        await asyncio.sleep(0.1)
        count = seen + 1
    await asyncio.sleep(0.1)
    async with lock:
        done += 1


async def main():
    lock = asyncio.Lock()
    await asyncio.gather(*(client(lock) for _ in range(CLIENTS)))
    assert count == done == CLIENTS


asyncio.run(main())
