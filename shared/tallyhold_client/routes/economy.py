"""The whole economy: supply, wealth, gainers and the log. For the operator."""

from datetime import datetime
from typing import Unpack

from tallyhold_client.calls import Call, get
from tallyhold_client.methods import Section, answered, paged
from tallyhold_client.routes.ledger import Period, TransferFilters
from tallyhold_client.wires import W
from tallyhold_contracts import economy
from tallyhold_contracts.messages import Page


class Economy(Section[W]):
    @paged
    def assets(self, *, limit: int | None = None) -> Call[Page[economy.AssetSupply]]:
        """The assets that the rules know, with their supply."""
        return get("/v1/assets", economy.ListAssets, limit=limit)

    @answered
    def series(
        self,
        asset: str,
        *,
        bucket_hours: int | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> Call[economy.Series]:
        """An asset's supply, sources and sinks over time."""
        path = "/v1/assets/{asset}/series"
        return get(path, economy.GetSeries, asset=asset, bucket_hours=bucket_hours, since=since, until=until)

    @answered
    def wealth(self, asset: str) -> Call[economy.Wealth]:
        """How an asset is spread over players' wallets."""
        return get("/v1/assets/{asset}/wealth", economy.GetWealth, asset=asset)

    @paged
    def gainers(self, asset: str, **period: Unpack[Period]) -> Call[economy.Gainers]:
        """The players who received most of an asset, and for which reasons."""
        return get("/v1/assets/{asset}/gainers", economy.ListGainers, asset=asset, **period)

    @answered
    def trace(
        self, asset: str, player: str, *, cursor: str | None = None, **period: Unpack[Period]
    ) -> Call[economy.GainsTrace]:
        """Where a player's gains came from, and where they went next."""
        path = "/v1/assets/{asset}/gainers/{player}"
        return get(path, economy.TraceGains, asset=asset, player=player, cursor=cursor, **period)

    @paged
    def caps(self, *, account: str | None = None, limit: int | None = None) -> Call[Page[economy.Cap]]:
        """The caps in the rules, each with what has been issued in this hour."""
        return get("/v1/caps", economy.ListCaps, account=account, limit=limit)

    @answered
    def head(self) -> Call[economy.LedgerHead]:
        """The position and hash of the ledger's last entry."""
        return get("/v1/ledger/head", economy.GetLedgerHead)

    @answered
    def export(
        self, *, cursor: str | None = None, **filters: Unpack[TransferFilters]
    ) -> Call[economy.Export]:
        """A page of the transfers that pass every filter, as CSV."""
        return get("/v1/ledger/export", economy.ExportTransfers, cursor=cursor, **filters)
