import asyncio


def say(text):
    print(text, end="", flush=True)


async def work():
    say("started ")
    return "value"


async def main():
    try:
        say(await asyncio.wait_for(work(), 0))
    except TimeoutError:
        say("timed out")


asyncio.run(main())
