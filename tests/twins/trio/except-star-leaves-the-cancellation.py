import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def member():
    try:
        await trio.Event().wait()
    finally:
        raise ValueError("boom")


async def work():
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(member)
            await trio.Event().wait()
    except* ValueError:
        say("handled ")
    say("carried on ")


async def main():
    try:
        with trio.fail_after(TICK):
            await work()
        say("ok")
    except trio.TooSlowError:
        say("timed out")


trio.run(main)
