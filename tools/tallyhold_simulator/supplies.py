"""Supplies: what a bot is given for a try that it could not pay for, under a reason of their own."""

from collections import Counter
from collections.abc import Mapping

from tallyhold_client import AsyncClient

SUPPLIER = "world:bots"
SUPPLIES = "bot_supplies"


async def supply(server: AsyncClient, player: str, needed: Mapping[str, int]) -> None:
    """Give a bot what it lacks of these."""
    wallet = await server.acting_for(player).wallet()
    if lacking := Counter(needed) - Counter(wallet.balances):
        await server.ledger.grant(player, lacking, reason=SUPPLIES, source=SUPPLIER)
