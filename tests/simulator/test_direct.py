"""The client, on the line that the demo and the simulator use in place of HTTP."""

from contextlib import aclosing
from datetime import UTC, datetime

import pytest

from tallyhold.embedded import EmbeddedWorld
from tallyhold_client import Forbidden, Invalid, NotFound, Refused
from tallyhold_core.storage.sqlite import TransientDatabase
from tallyhold_core.storage.world import open_world


async def test_a_direct_client_is_answered_and_refused_as_over_http():
    world = EmbeddedWorld(datetime(2030, 1, 1, tzinfo=UTC))
    async with aclosing(TransientDatabase()) as database:
        stored = await open_world(database, sandbox=False, partitions=2)
        async with world.running(database, stored, None, ["control", "ledger", "players", "shop", "city"]):
            server, ada = world.server, world.server.acting_for("ada")
            first, again = [await server.ledger.grant("ada", {"coins": 900}, key="once") for _ in range(2)]
            assert (first, first.actor) == (again, "server")

            with pytest.raises(Refused) as refusal:
                await ada.shop.buy({"weapon_1": 1})
            assert (refusal.value.status, refusal.value.code) == (409, "insufficient_funds")
            assert refusal.value.figures.items() >= {"asset": "coins", "balance": 900, "needed": 1000}.items()
            with pytest.raises(Invalid, match=r"lines\[0\]\.quantity"):
                await ada.shop.buy({"weapon_1": 0})
            with pytest.raises(NotFound):
                await ada.city.look()
            with pytest.raises(Forbidden, match="operator"):
                await server.ledger.flows("coins")
            with pytest.raises(Forbidden, match="acts for a player"):
                await server.wallet()
            with pytest.raises(TypeError, match="only a gateway serves /v1/transfers/batch"):
                await server.ledger.batch([])

            await world.operator.players.edit("ada", frozen=True)
            assert [each async for each in world.operator.operations.audit()]
            assert (await world.operator.ledger.flows("coins")).supply == 900
