import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def write():
    try:
        await asyncio.sleep(9 * TICK)
    except Exception:
        say("failed ")
    finally:
        say("inner ")


async def flush():
    say("flushing ")
    try:
        await write()
    finally:
        say("outer")


async def worker():
    try:
        await asyncio.sleep(9 * TICK)
    finally:
        say("stopping ")
        asyncio.create_task(flush())


async def main():
    asyncio.create_task(worker())
    await asyncio.sleep(0)


asyncio.run(main())
