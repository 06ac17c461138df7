import asyncio


def say(text):
    print(text, end="", flush=True)


async def job(name):
    say(name)


async def other():
    await asyncio.sleep(0)
    say("N")


async def main():
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    later = asyncio.create_task(other())
    both = asyncio.gather(job("a"), asyncio.shield(job("b")))
    await both
    say("M")
    await later


asyncio.run(main())
