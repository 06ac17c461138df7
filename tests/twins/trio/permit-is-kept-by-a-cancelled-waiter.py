import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


gate = trio.Semaphore(1)


async def enter(scope):
    with scope:
        async with gate:
            say("inside ")
            await trio.lowlevel.checkpoint()
            say("never ")


async def main():
    async with trio.open_nursery() as nursery:
        scope = trio.CancelScope()
        async with gate:
            nursery.start_soon(enter, scope)
            await trio.sleep(TICK)
        scope.cancel()
        async with gate:
            say("main")


trio.run(main)
