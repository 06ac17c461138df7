import math

import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def work(scope):
    with scope:
        say("started ")
        with trio.CancelScope(shield=True):
            await trio.sleep(TICK)
        say("true" if trio.current_effective_deadline() == -math.inf else "false")
        await trio.lowlevel.checkpoint()
        say(" never")


async def main():
    async with trio.open_nursery() as nursery:
        scope = trio.CancelScope()
        nursery.start_soon(work, scope)
        scope.cancel()
    say(" done")


trio.run(main)
