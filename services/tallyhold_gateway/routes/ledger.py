"""Transfers, balances and their history."""

from tallyhold_contracts import ledger
from tallyhold_gateway.batch import MakeTransfers, make_transfers
from tallyhold_gateway.route import Access, Route

ROUTES = [
    Route(
        "POST",
        "/v1/transfers",
        Access.SERVER,
        ledger.MakeTransfer,
        status=201,
        refusals=["insufficient_funds", "balance_limit", "already_owned"],
        dry_run=ledger.CheckTransfer,
    ),
    Route("POST", "/v1/transfers/batch", Access.SERVER, MakeTransfers, serve=make_transfers),
    Route("GET", "/v1/transfers", Access.SERVER, ledger.ListTransfers),
    Route("GET", "/v1/transfers/{id}", Access.SERVER, ledger.GetTransfer),
    Route(
        "POST",
        "/v1/transfers/{id}/reversal",
        Access.OPERATOR,
        ledger.ReverseTransfer,
        status=201,
        refusals=["already_reversed", "insufficient_funds", "balance_limit"],
    ),
    Route("GET", "/v1/accounts", Access.SERVER, ledger.ListAccounts),
    Route("GET", "/v1/accounts/{account}", Access.SERVER, ledger.GetAccount),
    Route("GET", "/v1/accounts/{account}/history", Access.SERVER, ledger.GetHistory),
    Route("GET", "/v1/me/wallet", Access.PLAYER, ledger.GetWallet),
    Route("GET", "/v1/me/wallet/history", Access.PLAYER, ledger.GetWalletHistory),
    Route("GET", "/v1/assets/{asset}/top", Access.PLAYER, ledger.ListRichest),
    Route("GET", "/v1/assets/{asset}/flows", Access.OPERATOR, ledger.GetFlows),
]
