"""A world with a stocked auction house, and a sender for requests that can each be made only once."""

import asyncio
import json
import random
import re
import time
import uuid
from urllib.parse import urlsplit

from tests.bench.load import CONNECTIONS
from tests.bench.world import OPENING_COINS, PLAYERS, World
from tests.support.headers import header_lines

LISTINGS = "/v1/auction/listings"
PLACES = 5
# The lowest unit price in coins of each item's rarity.
ITEMS = {"rusty_nail": 1, "wolf_pelt": 1, "silver_ring": 50, "moon_herb": 50, "troll_idol": 500}


class Market(World):
    sellers = 0

    def fund_buyers(self):
        self.post_transfers(_grant(f"p{n}", ["coins", "shards"], OPENING_COINS) for n in range(PLAYERS))

    def stock(self, listings):
        """Open so many more listings, by new sellers. Return their ids."""
        sellers = [f"s{self.sellers + n}" for n in range(listings // PLACES)]
        self.sellers += len(sellers)
        self.post_transfers(_grant(seller, ITEMS, 9) for seller in sellers)
        lots = [(seller, LISTINGS, _lot(seller, item)) for item in ITEMS for seller in sellers]
        random.Random(1).shuffle(lots)
        return [json.loads(answer)["id"] for answer in self.post_each(lots)[0]]

    def post_each(self, requests, method="POST"):
        """Send each player, path and body. Return the answers, all of them a 2xx, and the rate."""
        run = uuid.uuid4().hex
        unsent = iter([self._encode(method, f"{run}-{n}", *request) for n, request in enumerate(requests)])
        answers = []

        async def send_all():
            await asyncio.gather(*(_send(urlsplit(self.url), unsent, answers) for _ in range(CONNECTIONS)))

        began = time.perf_counter()
        asyncio.run(send_all())
        return answers, len(answers) / (time.perf_counter() - began)

    def _encode(self, method, key, player, path, body):
        content = "" if body is None else json.dumps(body)
        return (
            f"{method} {path} HTTP/1.1\r\nHost: bench\r\n{header_lines(self.server_key, player, key)}"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n{content}"
        ).encode()


async def _send(address, unsent, answers):
    """An HTTP library would take more of the machine than the server does."""
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    for request in unsent:
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"a request was refused: {body.decode()}")
        answers.append(body)
    writer.close()
    await writer.wait_closed()


def _grant(player, assets, amount):
    moves = [
        {"from": "world:bench", "to": f"player:{player}", "asset": asset, "amount": amount}
        for asset in assets
    ]
    return {"reason": "bench", "moves": moves}


def _lot(seller, item):
    """The same in every market, so that a search by seller finds as much in each."""
    chance = random.Random(f"{seller} {item}")
    quantity, currency = chance.randint(1, 9), chance.choice(["coins", "coins", "shards"])
    lowest, highest = (ITEMS[item], 10 * ITEMS[item]) if currency == "coins" else (5, 5)
    price = chance.randint(lowest * quantity, highest * quantity)
    return {
        "item": item,
        "quantity": quantity,
        "currency": currency,
        "total_price": price,
        "duration_hours": 24,
    }
