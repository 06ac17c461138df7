import asyncio


def say(text):
    print(text, end="", flush=True)


async def read(answer):
    say(await answer)


async def write(answer):
    answer.set_result("read")
    say("set ")


async def main():
    loop = asyncio.get_running_loop()
    loop.set_task_factory(asyncio.eager_task_factory)
    answer = loop.create_future()
    jobs = [asyncio.create_task(read(answer)), asyncio.create_task(write(answer))]
    say("main ")
    await asyncio.gather(*jobs)


asyncio.run(main())
