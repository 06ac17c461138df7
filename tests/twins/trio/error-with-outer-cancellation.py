import trio


async def bad():
    try:
        await trio.sleep(0.5)
    finally:
        raise ValueError("x")


async def work():
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(bad)
            await trio.sleep(0.5)
    except Exception:
        print("inner", end="")
    print("on", end="")


async def main():
    try:
        with trio.fail_after(0.1):
            await work()
    except Exception:
        print("outer", end="")


trio.run(main)
