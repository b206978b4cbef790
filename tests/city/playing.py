"""One player's city, played over HTTP through the client."""

import contextlib

import httpx
import pytest

from tallyhold_client import AsyncClient, TallyholdError
from tests.support.world import OPERATOR_KEY

HOME = "los_angeles"
RICH = 10**12


class Game:
    def __init__(self, world, player="alice"):
        self.world, self.player = world, player
        transport = httpx.ASGITransport(world.app)
        self.client = AsyncClient("http://world", OPERATOR_KEY, transport=transport)
        self.city = self.client.acting_for(player).city
        self.advance = world.advance

    async def start(self):
        business = await self.city.start()
        self.cards = [card.id for card in business.staff]
        self.street = business.staff[0].place
        return business

    async def unlock_everything(self):
        """Under rules whose permits need no earnings. It buys a slot in each district of the first city."""
        await self.world.grant(self.player, cash=RICH)
        for permit in (await self.city.catalog()).permits:
            await self.city.buy_permit(permit.id)
        for district in ("industrial", "nightlife", "downtown"):
            await self.city.buy_slot(HOME, district, "building")

    async def put_up(self, building_type, district="suburb", level=1):
        if all(slot.building or slot.kind == "street" for slot in (await self.district(district)).slots):
            await self.city.buy_slot(HOME, district, "building")
        building = await self.city.build(HOME, district, building_type)
        for _ in range(level - 1):
            building = await self.city.upgrade(building.id)
        return building

    async def district(self, name, city=HOME):
        (found,) = [each for each in (await self.city.look()).cities if each.id == city]
        return next(district for district in found.districts if district.id == name)

    async def card(self, number=0):
        return next(card for card in (await self.city.look()).staff if card.id == self.cards[number])

    async def post(self, place, number=0, **choice):
        return await self.city.post_card(self.cards[number], place, **choice)

    async def cash(self):
        return (await self.world.balances(f"player:{self.player}")).get("cash", 0)

    async def set_cash(self, amount):
        wallet, change = f"player:{self.player}", amount - await self.cash()
        source, target = ("world:test", wallet) if change > 0 else (wallet, "world:test")
        move = {"from": source, "to": target, "asset": "cash", "amount": abs(change)}
        await self.world.server.post("/v1/transfers", json={"reason": "test", "moves": [move]})

    async def cost_of(self, purchase):
        before = await self.cash()
        await purchase
        return before - await self.cash()

    async def log(self):
        return [entry for stream in ("city-0", "city-1") for entry in await self.world.log(stream)]


@contextlib.contextmanager
def refusal(code, status=409, **figures):
    with pytest.raises(TallyholdError) as caught:
        yield
    error = caught.value
    assert (error.status, error.code) == (status, code)
    assert {name: error.figures.get(name) for name in figures} == figures


def outcomes(results):
    return sorted(result.code if isinstance(result, TallyholdError) else "done" for result in results)
