import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def poll():
    while True:
        await asyncio.sleep(0)


async def tick():
    await asyncio.sleep(TICK)
    say("tick ")


async def main():
    job = asyncio.create_task(tick())
    try:
        async with asyncio.timeout(3 * TICK):
            await poll()
    except TimeoutError:
        say("timed out")
    await job


asyncio.run(main())
