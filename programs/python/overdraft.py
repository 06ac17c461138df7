# Can the balance go below zero, with only one thread?
# Other tasks run between the check and the payment.

import asyncio

balance = 100

async def pay(what, price, delay):
    global balance
    await asyncio.sleep(delay)
    if balance < price:
        print("declined", what)
        return
    await asyncio.sleep(0.1)  # asks the bank
    balance -= price
    print("paid", what)

async def main():
    async with asyncio.TaskGroup() as group:
        group.create_task(pay("rent", 80, delay=0.1))
        group.create_task(pay("food", 50, delay=0.5))
    print("balance", balance)

asyncio.run(main())

# expect asyncio exact outcomes: "paid rent\ndeclined food\nbalance 20\n"
# expect asyncio busy outcomes: "paid rent\npaid food\nbalance -30\n",
#   "paid rent\ndeclined food\nbalance 20\n"
