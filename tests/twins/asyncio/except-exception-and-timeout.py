import asyncio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def retry():
    for _ in range(2):
        try:
            await asyncio.sleep(3 * TICK)
        except Exception:
            say("retry ")
        finally:
            say("cleaned ")


async def main():
    try:
        async with asyncio.timeout(TICK):
            await retry()
    except Exception:
        say("timed out")


asyncio.run(main())
