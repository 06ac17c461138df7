import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


lock = trio.Lock()


async def poll():
    while True:
        async with lock:
            pass


async def main():
    try:
        with trio.fail_after(TICK):
            await poll()
    except trio.TooSlowError:
        say("timed out")


trio.run(main)
