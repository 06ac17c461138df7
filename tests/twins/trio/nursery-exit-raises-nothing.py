import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def save():
    with trio.CancelScope(shield=True):
        await trio.sleep(2 * TICK)
    say("saved ")


async def work():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(save)


async def main():
    try:
        with trio.fail_after(TICK):
            await work()
        say("finished")
    except trio.TooSlowError:
        say("timed out")


trio.run(main)
