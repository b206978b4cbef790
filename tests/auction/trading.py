"""Short ways to use the auction house over HTTP."""

import json

from tests.support.shopping import body
from tests.support.world import every_page

LISTINGS = "/v1/auction/listings"
FULL = 2**53 - 1
"""A balance with no room for one more."""


def lot(item="wolf_pelt", total_price=100, **terms):
    fields = {"item": item, "quantity": 1, "currency": "coins", "total_price": total_price}
    return {
        name: value for name, value in (fields | {"duration_hours": 24} | terms).items() if value is not None
    }


async def offer(world, seller, *args, **terms):
    return await world.acting_for(seller).post(LISTINGS, json=lot(*args, **terms))


async def listed(world, seller, item="wolf_pelt", total_price=100, **terms):
    """A new listing of items that the seller is given for it."""
    await world.grant(seller, **{item: terms.get("quantity", 1)})
    return body(await offer(world, seller, item, total_price, **terms), 201)


async def sold(world, seller, buyer, *args, **terms):
    """A listing that a buyer, who is given its price, has bought."""
    listing = await listed(world, seller, *args, **terms)
    await world.grant(buyer, **{listing["currency"]: listing["total_price"]})
    body(await purchase(world, buyer, listing), 201)
    return listing


async def quote(world, seller, item="wolf_pelt", total_price=None, **terms):
    return await world.acting_for(seller).post("/v1/auction/quotes", json=lot(item, total_price, **terms))


async def purchase(world, buyer, listing, **headers):
    return await world.acting_for(buyer).post(f"{LISTINGS}/{listing['id']}/purchase", headers=headers)


async def bid(world, bidder, listing, amount, **headers):
    path = f"{LISTINGS}/{listing['id']}/bids"
    return await world.acting_for(bidder).post(path, json={"amount": amount}, headers=headers)


async def cancel(world, listing, player=None):
    return await world.acting_for(player or listing["seller"]).delete(f"{LISTINGS}/{listing['id']}")


async def take_down(world, listing, note="Duplicated items"):
    return await world.operator.post(f"{LISTINGS}/{listing['id']}/takedown", json={"note": note})


async def look(world, listing):
    return body(await world.acting_for("visitor").get(f"{LISTINGS}/{listing['id']}"))


async def found(world, **query):
    return ids(await every_page(world.acting_for("visitor"), LISTINGS, **query))


def ids(listings):
    return [listing["id"] for listing in listings]


async def edit(world, player, **profile):
    body(await world.server.patch(f"/v1/players/{player}", json=profile))


async def held(world, player):
    wallet = body(await world.acting_for(player).get("/v1/me/wallet"))
    return [(each["kind"], each["reference"], each["asset"], each["amount"]) for each in wallet["held"]]


async def transfers(world, listing):
    """A listing's transfers, oldest first."""
    return (await every_page(world.server, "/v1/transfers", reference=listing["id"]))[::-1]


async def spend(world, player, **assets):
    moves = [
        {"from": f"player:{player}", "to": "world:sink", "asset": asset, "amount": amount}
        for asset, amount in assets.items()
    ]
    body(await world.server.post("/v1/transfers", json={"reason": "spent", "moves": moves}), 201)


async def events(world, name):
    return [json.loads(entry.body) for entry in await world.log("auction") if entry.type == name]
