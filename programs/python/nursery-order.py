# Do Trio's tasks start in the order that you start them?

import trio

async def greet(name):
    print("hello", name)
    await trio.lowlevel.checkpoint()
    print("goodbye", name)

async def main():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(greet, "first")
        nursery.start_soon(greet, "second")

trio.run(main)

# expect trio exact busy outcomes: "hello first\nhello second\ngoodbye first\ngoodbye second\n",
#   "hello first\nhello second\ngoodbye second\ngoodbye first\n",
#   "hello second\nhello first\ngoodbye first\ngoodbye second\n",
#   "hello second\nhello first\ngoodbye second\ngoodbye first\n"
