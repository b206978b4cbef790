"""A small game for tests of exchanges, and short ways to play it over HTTP."""

from tests.support.world import every_page, ok

WORLD = 'currencies = ["gold", "gems", "xp"]\nrarities = ["plain", "fine", "exotic"]\n'
CATALOG = """\
id,name,rarity,unique,instanced,slot,effect,amount
ore,Ore,plain,,,,,
coal,Coal,plain,,,,,
pearl,Pearl,fine,,,,,
egg,Egg,exotic,,,,,
crown,Crown,exotic,yes,,,,
cape,Cape,exotic,yes,,,,
pick,Pick,,,,hand,luck,1
sword,Sword,,,yes,,,
shield,Shield,,,yes,,,
"""
INSTANCES = "[properties.sword]\nattack = { from = 10, to = 20 }\n[properties.shield]\nblock = 5"

BUNDLE = "cost = { gems = 10 }\ngives = { gold = 50, ore = 2 }\n"
FORGE = "cost = { ore = 5, gold = 20 }\ngives = { pearl = 1 }\ntakes_seconds = 600\nrush = { gems = 5 }\n"
CHEST = (
    "cost = { gems = 1 }\n"
    'drops = [{ rarity = "plain", weight = 90 }, { asset = "pearl", weight = 9 },'
    ' { asset = "egg", weight = 1 }]\n'
)


def toml(**exchanges):
    return "".join(f"[exchanges.{id}]\n{terms}\n" for id, terms in exchanges.items())


def game(**exchanges):
    files = {"world.toml": WORLD, "catalog.csv": CATALOG, "instances.toml": INSTANCES}
    return files | {"exchanges.toml": toml(**exchanges)}


async def attempt(world, id, player="alice", **body):
    return await world.acting_for(player).post(f"/v1/exchanges/{id}", json=body)


async def make(world, id, player="alice", **body):
    response = await attempt(world, id, player, **body)
    assert response.status_code == 201, response.text
    return response.json()


async def rush(world, receipt, **body):
    return await world.acting_for(receipt["player"]).post(f"/v1/me/exchanges/{receipt['id']}/rush", json=body)


async def cancel(world, receipt):
    return await world.acting_for(receipt["player"]).delete(f"/v1/me/exchanges/{receipt['id']}")


async def refund(world, receipt):
    path = f"/v1/players/{receipt['player']}/exchanges/{receipt['id']}/refund"
    return await world.operator.post(path, json={"note": "A slip"})


async def listed(world, player="alice"):
    return {each["id"]: each for each in await every_page(world.acting_for(player), "/v1/exchanges")}


async def under_way(world, player="alice"):
    return await every_page(world.acting_for(player), "/v1/me/exchanges")


async def has(world, player="alice"):
    return await world.balances(f"player:{player}")


async def notices(world, player="alice"):
    await world.settle()
    messages = ok(await world.acting_for(player).get("/v1/me/inbox"))["items"]
    return [(each["type"], each["data"]) for each in messages]
