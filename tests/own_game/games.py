"""Small games of their own, as folders."""

from tests.support.world import ok

CATALOG = """\
id,name,rarity,aisle,price,currency,sell_price,sell_currency,tradable,slot,effect,amount
potion,Potion,,Potions,25,,5,,,,,
blade,Blade,exotic,weapons,900,,100,,yes,Main Hand,luck,3
pass,Season Pass,,featured,950,gems,,,,,,
ore,Ore,plain,,,,2,,yes,,,
pearl,Pearl,fine,,,,1,gems,,,,
"""
WORLD = 'currencies = ["gold", "gems"]\nrarities = ["plain", "fine", "exotic"]\n'


def game(world="", **files):
    """`shop="…"` is the text of shop.toml."""
    return {"world.toml": WORLD + world, "catalog.csv": CATALOG} | {
        f"{name}.toml": text for name, text in files.items()
    }


async def apply(world, files, **order):
    return await world.operator.post("/v1/rules", json={"files": files, "confirm": True, **order})


async def turn_on(world, *systems):
    listed = ", ".join(f'"{name}"' for name in systems)
    ok(await apply(world, {"world.toml": f"systems = [{listed}]"}))


async def assets(world):
    return [each["asset"] for each in ok(await world.operator.get("/v1/assets?limit=500"))["items"]]
