import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def work():
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(idle)
    except Exception:
        say("swallowed ")
    finally:
        say("cleaned ")


async def idle():
    await trio.sleep(9 * TICK)


async def main():
    try:
        with trio.fail_after(TICK):
            await work()
    except Exception:
        say("timed out")


trio.run(main)
