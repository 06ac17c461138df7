import asyncio


def say(text):
    print(text, end="", flush=True)


async def job(name, result):
    say(name)
    await asyncio.sleep(0)
    return result


async def main():
    twice = job("a", 1)
    for result in await asyncio.gather(twice, job("b", 2), twice):
        say(result)


asyncio.run(main())
