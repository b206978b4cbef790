"""Who holds what: the accounts in use, the richest players, and how an asset is spread (LED-13)."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tallyhold_contracts.ledger import Balances
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.service import Entity, Index, Projection, Tables
from tallyhold_ledger.projections.postings import Posting, Postings

IN_USE: Entity[tuple[str, Balances] | None] = Entity("account", tuple[str, Balances] | None, blank=None)
"""By account: the name and the balances of each that holds anything."""
RICHEST: Index[tuple[str, int]] = Index("richest", tuple[str, int])
"""By asset, falling balance and player."""
HOLDERS: Entity[tuple[int, ...]] = Entity("holders", tuple[int, ...], blank=())
"""By asset: how many players hold 1, 2 to 3, 4 to 7 and so on."""

_PLAYER = "player:"


def _project(tables: Tables, postings: Postings) -> None:
    bands: dict[str, Counter[int]] = defaultdict(Counter)
    for account, asset, before, after in _post(tables, postings):
        if account.startswith(_PLAYER):
            player = account.removeprefix(_PLAYER)
            if before:
                tables.drop(RICHEST, (asset, MAX_AMOUNT - before, player))
            if after:
                tables.add(RICHEST, (asset, MAX_AMOUNT - after, player), (player, after))
            if before.bit_length() != after.bit_length():
                bands[asset][before.bit_length()] -= 1
                bands[asset][after.bit_length()] += 1

    for (asset, change), holders in zip(bands.items(), tables.each(HOLDERS, bands), strict=True):
        change.update(dict(enumerate(holders, 1)))
        widest = max((bits for bits, players in change.items() if players), default=0)
        tables[HOLDERS, asset] = tuple(change[bits] for bits in range(1, widest + 1))


def _post(tables: Tables, postings: Postings) -> Iterator[tuple[str, str, int, int]]:
    """Each balance that the batch changes as a whole: its account and asset, before and after."""
    by_asset: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for _, _, transfer in postings:
        for move in transfer.moves:
            changes = by_asset[move.asset]
            changes[move.source] -= move.amount
            changes[move.target] += move.amount

    tables.load(IN_USE, {account for changes in by_asset.values() for account in changes})
    for asset, changes in by_asset.items():
        for account, change in changes.items():
            if change:
                _, balances = tables[IN_USE, account] or (account, {})
                before = balances.get(asset, 0)
                balances = balances | {asset: before + change}
                if not (before and before + change):
                    balances = {name: held for name, held in sorted(balances.items()) if held}
                tables[IN_USE, account] = (account, balances) if balances else None
                yield account, asset, before, before + change


WEALTH = Projection("wealth", [Posting], [IN_USE, RICHEST, HOLDERS], _project)
