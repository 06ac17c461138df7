import asyncio


def say(text):
    print(text, end="", flush=True)


async def fail():
    say("a")
    raise ValueError("boom")


async def second():
    say("b")
    await asyncio.sleep(0)
    say("never")


async def main():
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(fail())
            group.create_task(second())
            say(" body ")
    except ExceptionGroup as errors:
        say(errors.exceptions[0])


asyncio.run(main())
