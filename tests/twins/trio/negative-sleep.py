import trio

TICK = 0.05


def say(text):
    print(text, end="", flush=True)


async def main():
    pause = trio.sleep(-TICK)
    try:
        await pause
        say("slept")
    except Exception:
        say("refused")


trio.run(main)
