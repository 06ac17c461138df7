import asyncio


def say(text):
    print(text, end="", flush=True)


async def nothing():
    pass


async def other():
    say("O")


async def main():
    job = asyncio.create_task(nothing())
    await job
    later = asyncio.create_task(other())
    await asyncio.gather(asyncio.gather(job), asyncio.shield(job))
    say("M")
    await later


asyncio.run(main())
