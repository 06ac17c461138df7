# Can this hang? It works whenever you try it.
# A signal wakes only those who already wait.

import asyncio

async def client(ready):
    await asyncio.sleep(0.1)
    print("client: found the server")
    await asyncio.sleep(0.1)
    async with ready:
        print("client: waiting")
        await ready.wait()
    print("client: connected")

async def server(ready):
    await asyncio.sleep(0.5)
    async with ready:
        print("server: ready")
        ready.notify_all()

async def main():
    ready = asyncio.Condition()
    await asyncio.gather(client(ready), server(ready))

asyncio.run(main())

# expect asyncio exact outcomes: "client: found the server\nclient: waiting\nserver: ready\nclient: connected\n"
# expect asyncio busy outcomes: "client: found the server\nserver: ready\nclient: waiting\n" deadlock,
#   "client: found the server\nclient: waiting\nserver: ready\nclient: connected\n"
