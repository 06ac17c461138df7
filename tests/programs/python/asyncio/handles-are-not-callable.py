import asyncio


async def main():
    loop = asyncio.get_running_loop()
    for made in (loop.call_soon(int), loop.call_later(0, int), asyncio.timeout(1), asyncio.Handle, main):
        print(callable(made))


asyncio.run(main())
