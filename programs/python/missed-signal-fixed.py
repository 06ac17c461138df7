# Does an event cure the hang in missed-signal.py?
# An event stays set, so a latecomer sees it too.

import asyncio

async def client(ready):
    await asyncio.sleep(0.1)
    print("client: found the server")
    await asyncio.sleep(0.1)
    print("client: waiting")
    await ready.wait()
    print("client: connected")

async def server(ready):
    await asyncio.sleep(0.5)
    print("server: ready")
    ready.set()

async def main():
    ready = asyncio.Event()
    await asyncio.gather(client(ready), server(ready))

asyncio.run(main())

# expect asyncio exact outcomes: "client: found the server\nclient: waiting\nserver: ready\nclient: connected\n"
# expect asyncio busy outcomes: "client: found the server\nclient: waiting\nserver: ready\nclient: connected\n",
#   "client: found the server\nserver: ready\nclient: waiting\nclient: connected\n"
