# Who hears of an error in a task that nothing awaits?

import asyncio

async def send_receipt(order):
    await asyncio.sleep(0.1)
    raise ConnectionError("the mail server is down")

async def main():
    print("order placed")
    task = asyncio.create_task(send_receipt("books"))
    await asyncio.sleep(0.5)
    print("finished:", task.done())

asyncio.run(main())

# expect asyncio exact outcomes: "order placed\nfinished: True\n"
# expect asyncio busy outcomes: "order placed\nfinished: True\n", "order placed\nfinished: False\n"
