import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def quick():
    say("quick ")


async def slow():
    say("slow ")
    await asyncio.sleep(-TICK)
    say("finished ")


async def main():
    async with asyncio.timeout(-TICK):
        await quick()
    say("ok ")
    try:
        async with asyncio.timeout(-TICK):
            await slow()
    except TimeoutError:
        say("timed out")


asyncio.run(main())
