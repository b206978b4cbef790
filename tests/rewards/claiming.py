from datetime import datetime

from tests.support.world import every_page, ok


async def claim(world, reward, player="alice"):
    return await world.acting_for(player).post(f"/v1/rewards/{reward}/claims")


async def granted(world, reward, player="alice"):
    return ok(await claim(world, reward, player))["granted"]


async def shown(world, reward, player="alice"):
    return {each["id"]: each for each in await every_page(world.acting_for(player), "/v1/rewards", limit=2)}[
        reward
    ]


async def go_to(world, time):
    await world.advance(seconds=(datetime.fromisoformat(time) - world.now).total_seconds())
