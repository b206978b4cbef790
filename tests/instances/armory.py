"""A small game with swords that differ, and short ways to play it."""

from tests.ledger.orders import move, transfer
from tests.support.world import every_page, ok

CATALOG = """\
id,name,rarity,aisle,price,sell_price,tradable,instanced,slot,effect,amount,minutes
sword,Sword,common,weapons,100,10,yes,yes,hand,luck,3,
elixir,Elixir,common,potions,20,,yes,x,,luck,1,10
ore,Ore,common,,,2,yes,,,,,
"""
PROPERTIES = """\
[properties.sword]
attack = { from = 10, to = 20 }
element = { one_of = ["fire", "ice"] }
durability = 100
"""
ALICE, BOB, FORGE = "player:alice", "player:bob", "world:forge"


def game(*systems, **files):
    """`shop="…"` is the text of shop.toml."""
    return {
        "world.toml": f'currencies = ["gold"]\nsystems = {list(systems)}\n',
        "catalog.csv": CATALOG,
        "instances.toml": PROPERTIES,
    } | {f"{name}.toml": text for name, text in files.items()}


def swords(source, target, copies, **more):
    """A move of so many, or of these."""
    if isinstance(copies, int):
        return move(source, target, copies, "sword", **more)
    return move(source, target, len(copies), "sword", instances=copies, **more)


async def forge(world, count=1, account=ALICE, **more):
    return (await transfer(world, swords(FORGE, account, count, **more)))["moves"][0]["instances"]


async def copy(world, id):
    return ok(await world.server.get(f"/v1/instances/{id}"))


async def ids_of(world, account):
    return [each["id"] for each in await every_page(world.server, f"/v1/accounts/{account}/instances")]


async def change(client, id, if_version=None, **properties):
    condition = {"if_version": if_version} if if_version else {}
    return await client.patch(f"/v1/instances/{id}", json={"properties": properties, **condition})
