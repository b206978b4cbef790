"""Giving items that a player can own only once (EXC-2)."""

from collections.abc import Iterable
from typing import Any

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.ledger import GetWalletOf, Ownership
from tallyhold_core.decisions import Context
from tallyhold_core.rules.world import WorldRules


def unique_among(assets: Iterable[str], world: WorldRules) -> frozenset[str]:
    return frozenset(each for each in assets if (item := world.catalog.get(each)) and item.unique)


def owned_among(items: frozenset[str], player: str, context: Context[Any]) -> frozenset[str]:
    """Those in the player's wallet, or held for them. With none to look for, nobody is asked."""
    if not items:
        return items
    wallet = context.ask(GetWalletOf(player=player))
    return items.intersection([*wallet.balances, *(held.asset for held in wallet.held)])


def first_copies(assets: Iterable[str], player: str, world: WorldRules) -> list[Ownership] | None:
    """The `unless_owned` of a transfer that gives these, so that no second copy slips in meanwhile."""
    unique = sorted(unique_among(assets, world))
    return [Ownership(account=player_account(player), asset=item) for item in unique] or None
