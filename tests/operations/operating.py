"""Short ways to act as an operator over HTTP."""

import asyncio

from tests.ledger.orders import move, post
from tests.support.world import every_page, ok


async def make_key(world, name="Quest server", role="server"):
    """The key, and a client that sends it."""
    key = ok(await world.operator.post("/v1/keys", json={"name": name, "role": role}))
    return key, world.client(key["secret"])


async def quest(client, player, amount, reason="quest", **more):
    return await post(client, move("world:quests", f"player:{player}", amount), reason=reason, **more)


async def pay(world, payer, payee, amount, reason="gift"):
    return ok(await post(world.server, move(f"player:{payer}", f"player:{payee}", amount), reason=reason))


async def pay_many(world, payments, reason="quest"):
    """`payments` are players and amounts. A transfer has up to 250 of them."""
    moves = [move("world:quests", f"player:{player}", amount) for player, amount in payments]
    for first in range(0, len(moves), 250):
        ok(await post(world.server, *moves[first : first + 250], reason=reason))


async def apply(world, files=None, **fields):
    return await world.operator.post("/v1/rules", json={"files": files, **fields})


async def suspend(world, what):
    return ok(await world.operator.put(f"/v1/suspensions/{what}", json={"note": "A dupe"}))


async def lift(world, what):
    return ok(await world.operator.delete(f"/v1/suspensions/{what}"))


async def claw_back(world, reason="quest", asset="coins", dry_run=False, **period):
    """The players, and what was recovered and short."""
    order = {"reason": reason, "asset": asset, "note": "A bugged quest"}
    order |= {name: time.isoformat() for name, time in period.items()}
    response = await world.operator.post("/v1/clawbacks", params={"dry_run": dry_run}, json=order)
    assert response.status_code == (200 if dry_run else 201), response.text
    return tuple(response.json()[field] for field in ("players", "recovered", "shortfall"))


async def trail(world, **filters):
    """Oldest first."""
    return (await every_page(world.operator, "/v1/audit", **filters))[::-1]


async def coins(world, *players):
    return [(await world.balances(f"player:{player}")).get("coins", 0) for player in players]


async def until_it_grows(world, stream, entries):
    """It looks at every turn of the event loop, so that a crash can come straight after the commit."""
    for _ in range(100_000):
        if len(await world.log(stream)) > entries:
            return
        await asyncio.sleep(0)
    raise TimeoutError(f"the {stream} log did not grow")
