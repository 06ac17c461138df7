import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def main():
    queue = asyncio.Queue()
    item, idle = asyncio.create_task(queue.get()), asyncio.create_task(asyncio.sleep(TICK))
    done, _ = await asyncio.wait([item, idle], return_when=asyncio.FIRST_COMPLETED)
    say(item.result() if item in done else "idle ")
    await queue.put(1)
    await queue.put(2)
    await asyncio.sleep(0)
    say(await queue.get())


asyncio.run(main())
