import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


lock = trio.Lock()


async def fail():
    await trio.sleep(TICK)
    raise ValueError("boom")


async def main():
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(fail)
            async with lock:
                try:
                    await trio.sleep(9 * TICK)
                finally:
                    async with lock:
                        say("cleaned ")
    except ExceptionGroup as errors:
        say(errors.exceptions[0])


trio.run(main)
