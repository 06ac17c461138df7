import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def work():
    say("work ")


async def main():
    with trio.fail_after(0):
        await work()
    with trio.fail_after(-TICK):
        await work()


trio.run(main)
