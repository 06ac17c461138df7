import trio


async def main():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(trio.to_thread.run_sync, print, "in a thread")


trio.run(main)
