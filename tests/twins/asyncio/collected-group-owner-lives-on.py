import asyncio
import gc


async def member():
    try:
        await asyncio.Event().wait()
    finally:
        print("m", end="")


async def parent():
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(member())
            await asyncio.Event().wait()
    except Exception:
        print("E", end="")
    finally:
        print("f", end="")
    print("after", end="")


async def main():
    asyncio.create_task(parent())
    await asyncio.sleep(0.1)
    gc.collect()
    print("G", end="")
    await asyncio.sleep(0.1)
    print("end", end="")


asyncio.run(main())
