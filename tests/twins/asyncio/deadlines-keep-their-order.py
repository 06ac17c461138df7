import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


never = asyncio.Event()


async def wait_up_to(ticks):
    try:
        async with asyncio.timeout(ticks * TICK):
            await never.wait()
    except TimeoutError:
        say(ticks)


async def main():
    await asyncio.gather(*[wait_up_to(1), wait_up_to(2)])


asyncio.run(main())
