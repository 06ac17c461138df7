import trio


def say(text):
    print(text, end="", flush=True)


lock = trio.Lock()


async def main():
    async with lock:
        try:
            async with lock:
                say("twice")
        except Exception:
            say("refused")


trio.run(main)
