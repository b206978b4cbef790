"""What the league's tests do over HTTP. A guild `g0` is led by the player `g0-leader`."""

import json

from tests.support.world import every_page, ok


async def edit(world, player, **fields):
    ok(await world.server.patch(f"/v1/players/{player}", json=fields))


async def found(world, guild, points=0, qualified=True):
    if qualified:
        await edit(world, f"{guild}-leader", technologies=["military_tactics"])
    ok(
        await world.acting_for(f"{guild}-leader").post(
            "/v1/guilds", json={"name": guild.upper(), "id": guild}
        )
    )
    if points:
        ok(await world.operator.put(f"/v1/league/guilds/{guild}", json={"points": points}))


async def found_all(world, *points):
    for number, each in enumerate(points):
        await found(world, f"g{number}", each)


async def join(world, player, guild):
    ok(await world.acting_for(player).post(f"/v1/guilds/{guild}/members"))


async def leave(world, player, guild):
    ok(await world.acting_for(player).delete(f"/v1/guilds/{guild}/members/{player}"))


async def start(world):
    return ok(await world.operator.post("/v1/league/seasons"))


async def season(world, number="current"):
    return ok(await world.server.get(f"/v1/league/seasons/{number}"))


async def standing(world, guild):
    return ok(await world.server.get(f"/v1/league/guilds/{guild}"))


async def points(world):
    return {row["guild"]: row["points"] for row in await every_page(world.server, "/v1/league/ranking")}


async def draws(world):
    return [json.loads(entry.body) for entry in await world.log("league") if entry.type == "BattlefieldDrawn"]


def layout(season):
    return [(battlefield["league"], battlefield["guilds"]) for battlefield in season["battlefields"]]
