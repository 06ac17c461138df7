import asyncio
import contextlib


def say(text):
    print(text, end="", flush=True)


async def rows():
    try:
        yield 1
        yield 2
    finally:
        await asyncio.sleep(0)
        say(" closed")


async def other():
    say(" other")


async def main():
    job = asyncio.create_task(other())
    async with contextlib.aclosing(rows()) as items:
        async for row in items:
            say(row)
            break
    say(" after")
    await job


asyncio.run(main())
