"""Short ways to write the ledger's requests, and to reach its database from the side."""

from tallyhold_contracts.ledger import MakeTransfer
from tallyhold_core.bus.wire import ScopedKey
from tallyhold_core.decisions import Actor
from tallyhold_core.storage.postgres import PostgresDatabase
from tests.support.headers import headers_of
from tests.support.world import ok

LARGEST = 2**53 - 1


def move(source, target, amount, asset="coins", **more):
    return {"from": source, "to": target, "asset": asset, "amount": amount, **more}


def order(*moves, reason="trade", **more):
    return {"reason": reason, "moves": list(moves), **more}


async def post(client, *moves, key=None, **fields):
    return await client.post("/v1/transfers", json=order(*moves, **fields), headers=headers_of(key=key))


async def transfer(world, *moves, **fields):
    return ok(await post(world.server, *moves, **fields))


async def as_service(world, service, *moves, key=None):
    command = MakeTransfer.model_validate(order(*moves))
    scoped = key and ScopedKey(f"service:{service}", key)
    return await world.caller.ask(command, Actor.of_service(service), scoped)


async def reverse(client, transfer_id, **headers):
    return await client.post(f"/v1/transfers/{transfer_id}/reversal", json={"note": "Oops"}, headers=headers)


async def sql(world, statement, *parameters):
    write = world.database.write_caches if " caches" in statement else world.database.write
    return await write(lambda session: session.run(statement, *parameters))


async def unguard_log(world):
    """What an administrator could do. The world is not expected to verify afterwards."""
    world.damaged = True
    if isinstance(world.database, PostgresDatabase):
        await sql(world, "DROP TRIGGER log_append_only ON log")
    else:
        await sql(world, "DROP TRIGGER log_no_update")
        await sql(world, "DROP TRIGGER log_no_delete")
