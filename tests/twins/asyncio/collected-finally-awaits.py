import asyncio
import gc

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def worker():
    try:
        try:
            await asyncio.Event().wait()
        finally:
            say("closing ")
            await asyncio.sleep(0)
            say("closed ")
    finally:
        say("outer ")


async def main():
    asyncio.create_task(worker())
    await asyncio.sleep(TICK)
    gc.collect()
    await asyncio.sleep(TICK)
    say("end")


asyncio.run(main())
