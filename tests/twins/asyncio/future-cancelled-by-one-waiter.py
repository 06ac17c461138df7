import asyncio


def say(text):
    print(text, end="", flush=True)


async def read(name, answer):
    try:
        say(await answer)
    except asyncio.CancelledError:
        say(name)


async def main():
    answer = asyncio.get_running_loop().create_future()
    jobs = [asyncio.create_task(read(name, answer)) for name in ["a ", "b "]]
    await asyncio.sleep(0)
    jobs[1].cancel()
    await asyncio.gather(*jobs)
    try:
        answer.set_result("v")
    except asyncio.InvalidStateError as error:
        say(type(error).__name__)


asyncio.run(main())
