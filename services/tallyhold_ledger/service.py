"""The ledger: every balance, as a fold of one append-only log of transfers."""

from tallyhold_contracts import ledger
from tallyhold_contracts.clawbacks import FindGifts, LocateClawback, PreviewClawback, TakeBack
from tallyhold_contracts.economy import (
    ExportTransfers,
    GetLedgerHead,
    GetSeries,
    GetWealth,
    ListAssets,
    ListCaps,
    ListGainers,
    TraceGains,
)
from tallyhold_contracts.world import GetWorld, ListCatalog
from tallyhold_core.service import Decision, Service
from tallyhold_ledger import (
    accounts,
    assets,
    caps,
    clawbacks,
    economy,
    export,
    gainers,
    game,
    leaderboards,
    search,
    transfers,
)
from tallyhold_ledger.gauges import GAUGES
from tallyhold_ledger.routes import ROUTES
from tallyhold_ledger.rules import explain, load_rules
from tallyhold_ledger.state import ENTITIES, evolve

SERVICE = Service(
    name="ledger",
    summary="Transfers, balances and their history.",
    routes=ROUTES,
    entities=ENTITIES,
    events=[ledger.Transfer],
    evolve=evolve,
    load_rules=load_rules,
    is_on="always",
    explain=explain,
    cache_version=3,
)

SERVICE.command(ledger.MakeTransfer, transfers.make, reads=transfers.accounts_of)
SERVICE.command(ledger.ReverseTransfer, transfers.reverse)
SERVICE.command(ledger.MirrorTransfer, transfers.mirror)
SERVICE.command(ledger.ClaimBatchKey, lambda state, command, context: Decision())
SERVICE.view(ledger.CheckTransfer, transfers.check)
SERVICE.query(ledger.GetTransfer, search.get_transfer)
SERVICE.query(ledger.ListTransfers, search.list_transfers)
SERVICE.query(ledger.GetAccount, accounts.get_account)
SERVICE.query(ledger.GetWallet, accounts.get_wallet)
SERVICE.query(ledger.ListAccounts, accounts.list_accounts)
SERVICE.query(ledger.GetHistory, accounts.get_history)
SERVICE.query(ledger.GetWalletHistory, accounts.get_history)
SERVICE.query(ledger.ListRichest, leaderboards.list_richest)
SERVICE.query(ledger.GetFlows, assets.get_flows)
SERVICE.measure(GAUGES)

SERVICE.view(GetWorld, game.get_world)
SERVICE.query(ListCatalog, game.list_catalog)

SERVICE.query(ListAssets, economy.list_assets)
SERVICE.query(GetSeries, economy.get_series)
SERVICE.query(GetWealth, economy.get_wealth)
SERVICE.query(ListGainers, gainers.list_gainers)
SERVICE.query(TraceGains, gainers.trace_gains)
SERVICE.query(ListCaps, caps.list_caps)
SERVICE.query(GetLedgerHead, export.get_head)
SERVICE.query(ExportTransfers, export.export_transfers)

SERVICE.query(PreviewClawback, clawbacks.preview)
SERVICE.query(LocateClawback, clawbacks.locate)
SERVICE.query(FindGifts, clawbacks.find_gifts)
SERVICE.command(TakeBack, clawbacks.take_back)
