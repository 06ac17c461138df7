# Four callers share one fetch. The first fetch fails, and a follower takes over.
import asyncio


class Cache:
    def __init__(self):
        self.value, self.flight, self.fetches = None, None, 0

    async def fetch(self):
        self.fetches += 1
        await asyncio.sleep(0.2)
        if self.fetches == 1:
            raise ConnectionError("backend down")
        return "value"

    async def get(self):
        while self.value is None:
            if self.flight is not None:
                await self.flight.wait()
                continue
            flight = self.flight = asyncio.Event()
            try:
                self.value = await self.fetch()
            finally:
                self.flight = None
                flight.set()
        return self.value


async def main():
    cache = Cache()
    results = await asyncio.gather(*(cache.get() for _ in range(4)), return_exceptions=True)
    assert results.count("value") == 3 and cache.fetches == 2


asyncio.run(main())
