"""The whole economy, as an operator sees it: supply, wealth, gainers, caps and the log."""

from tallyhold_contracts import economy
from tallyhold_gateway.route import Access, Route

ROUTES = [
    Route("GET", "/v1/assets", Access.OPERATOR, economy.ListAssets),
    Route("GET", "/v1/assets/{asset}/series", Access.OPERATOR, economy.GetSeries),
    Route("GET", "/v1/assets/{asset}/wealth", Access.OPERATOR, economy.GetWealth),
    Route("GET", "/v1/assets/{asset}/gainers", Access.OPERATOR, economy.ListGainers),
    Route("GET", "/v1/assets/{asset}/gainers/{player}", Access.OPERATOR, economy.TraceGains),
    Route("GET", "/v1/caps", Access.OPERATOR, economy.ListCaps),
    Route("GET", "/v1/ledger/head", Access.OPERATOR, economy.GetLedgerHead),
    Route("GET", "/v1/ledger/export", Access.OPERATOR, economy.ExportTransfers),
]
