"""What a transfer leaves each player with, as the top gainers and a clawback count it."""

from collections import defaultdict
from collections.abc import Mapping

from tallyhold_contracts.accounts import HOLDING_PREFIXES, Holding, player_account
from tallyhold_contracts.ledger import Transfer
from tallyhold_ledger.projections.postings import Posting
from tallyhold_ledger.refill_state import REFILLING_ACTOR

Credit = tuple[str, str, str, int]
"""Asset, player, reason and amount."""


def credits_of(transfer: Transfer | Posting) -> tuple[Credit, ...]:
    """What each player was left with by a transfer, such as a price less its commission.

    What comes back from a player's own escrow or equipment is no gain, and nor is a refill.
    """
    moves = transfer.moves
    if len(moves) == 1 and not moves[0].source.startswith(HOLDING_PREFIXES):
        (move,) = moves
        gives = move.amount and move.target.startswith("player:") and transfer.actor != REFILLING_ACTOR
        return ((move.asset, move.target[7:], transfer.reason, move.amount),) if gives else ()
    net: dict[tuple[str, str], int] = defaultdict(int)
    for move in moves:
        net[move.asset, owner_of(move.source)] -= move.amount
        net[move.asset, owner_of(move.target)] += move.amount
    return tuple(
        (asset, owner[7:], transfer.reason, amount)
        for (asset, owner), amount in net.items()
        if amount > 0 and owner.startswith("player:")
    )


def is_held_for(player: str, account: str) -> bool:
    return owner_of(account) == player_account(player)


def owner_of(account: str) -> str:
    """The wallet of the player for whom it is held, or else the account itself."""
    holding = Holding.of(account)
    return player_account(holding.player) if holding else account


def copies_credited(transfer: Transfer, item: str, given: Mapping[str, int]) -> dict[str, list[str]]:
    """By player, the copies that a transfer brought them and left with them, as many as it credits."""
    before: dict[str, str] = {}
    after: dict[str, str] = {}
    for move in transfer.moves:
        for copy in move.instances or () if move.asset == item else ():
            before.setdefault(copy, owner_of(move.source))
            after[copy] = owner_of(move.target)
    copies: dict[str, list[str]] = defaultdict(list)
    for copy, owner in after.items():
        if owner != before[copy] and owner.startswith("player:"):
            copies[owner.removeprefix("player:")].append(copy)
    return {player: copies[player][:count] for player, count in given.items() if player in copies}
