# A search box waits for typing to pause, and drops a stale reply.
import asyncio

latest = shown = 0


async def on_key(number):
    global shown
    await asyncio.sleep(0.2)
    if number == latest:
        result = await asyncio.sleep(0.3, number)
        if number == latest:
            shown = result


async def main():
    global latest
    async with asyncio.TaskGroup() as group:
        for gap in [0.1, 0.3, 0.1, 0.3, 0.1]:
            latest += 1
            group.create_task(on_key(latest))
            await asyncio.sleep(gap)
    assert shown == 5


asyncio.run(main())
