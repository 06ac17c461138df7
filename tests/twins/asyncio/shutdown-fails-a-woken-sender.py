import asyncio
import contextlib


def say(text):
    print(text, end="", flush=True)


async def produce(queue):
    try:
        await queue.put(2)
    except asyncio.QueueShutDown:
        say("closed")


async def main():
    queue = asyncio.Queue(1)
    await queue.put(1)
    job = asyncio.create_task(produce(queue))
    await asyncio.sleep(0)
    say(await queue.get())
    queue.put_nowait(3)
    queue.shutdown()
    with contextlib.suppress(asyncio.QueueShutDown):
        while True:
            say(await queue.get())
    await job


asyncio.run(main())
