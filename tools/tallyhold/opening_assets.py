"""Which of a world's assets a sheet of balances means, in whatever case it writes their ids."""

from functools import cached_property

from tallyhold.balances_file import Asset, BalancesError
from tallyhold.opening_payments import objection_to_asset
from tallyhold_client import Client
from tallyhold_core.cells import CellError, as_id
from tallyhold_core.rules.assets import ASSET_ID, ASSET_ID_FORM

MAX_REFUSED_ASSETS = 1000


def unchecked_asset(cell: str) -> Asset:
    """All that can be known with no server."""
    if not ASSET_ID.match(asset := as_id(cell)):
        raise CellError(f"must be an asset's id: {ASSET_ID_FORM}")
    return Asset(asset, None)


class WorldAssets:
    """Asks the server about each asset once. No two differ only in case (WLD-5)."""

    def __init__(self, client: Client) -> None:
        self._client = client
        world = client.world.get()
        self._currencies = {currency.lower(): currency for currency in world.currencies}
        self._decimals = world.decimals
        self._found: dict[str, Asset] = {}
        self._objections: dict[str, str] = {}

    def find(self, cell: str) -> Asset:
        folded = unchecked_asset(cell).id.lower()
        if folded not in self._found and folded not in self._objections:
            self._ask_about(folded)
        if folded in self._objections:
            raise CellError(f"is refused: {self._objections[folded]}")
        return self._found[folded]

    def _ask_about(self, folded: str) -> None:
        # What is neither a currency nor an item can only be an era's asset, whose id is in lower case.
        asset = self._currencies.get(folded) or self._items.get(folded, folded)
        if (objection := objection_to_asset(self._client, asset)) is None:
            self._found[folded] = Asset(asset, self._decimals.get(asset, 0))
            return
        self._objections[folded] = objection
        # With its columns swapped, a file would cost a request for every row.
        if len(self._objections) > MAX_REFUSED_ASSETS:
            raise BalancesError(
                f"over {MAX_REFUSED_ASSETS:,} of the file's assets are refused, such as {asset}; "
                "is the right column named asset, and has this world the game's rules?"
            )

    @cached_property
    def _items(self) -> dict[str, str]:
        return {item.id.lower(): item.id for item in self._client.world.catalog(limit=500)}
