"""Checks a file of balances as `tallyhold balances import` does, with no server."""

from tallyhold.balances_file import Asset, SheetOptions
from tallyhold.commands.balances import check_balances
from tallyhold.opening_assets import unchecked_asset
from tallyhold.opening_book import opening_book
from tallyhold_core.cells import CellError

DECIMALS = {"coins": 0, "gems": 0, "dollars": 2, "wolf_pelt": 0, "weapon_1": 0}


def find_asset(cell):
    if (asset := unchecked_asset(cell).id.lower()) not in DECIMALS:
        raise CellError("is refused: unknown")
    return Asset(asset, DECIMALS[asset])


def read_balances(path, **options):
    with (
        path.open(encoding="utf-8", errors="surrogateescape", newline="") as file,
        opening_book(str(path)) as book,
    ):
        check_balances(file, SheetOptions(**options), find_asset, book, keeps_rejects=False)
        return [balance for batch in book.batches(100) for balance in batch]
