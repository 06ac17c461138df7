import asyncio
import gc

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def child():
    try:
        await asyncio.Event().wait()
    finally:
        say("child ")


async def parent():
    try:
        await asyncio.create_task(child())
    finally:
        say("parent ")


async def main():
    asyncio.create_task(parent())
    await asyncio.sleep(TICK)
    gc.collect()
    await asyncio.sleep(TICK)
    say("end")


asyncio.run(main())
