"""Reading accounts: their balances, now or at any past time, and their history (LED-9)."""

from datetime import datetime, timedelta

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.ledger import (
    AccountBalances,
    Balances,
    GetAccount,
    GetHistory,
    GetWallet,
    GetWalletHistory,
    HistoryLine,
    ListAccounts,
    Period,
    Transfer,
    Wallet,
)
from tallyhold_contracts.messages import Page
from tallyhold_core.service import Context, Reader, Span, State
from tallyhold_ledger.rules import LedgerRules
from tallyhold_ledger.state import ACCOUNT, HELD, HISTORY, IN_USE

LedgerReader = Reader[LedgerRules]

_AFTER_EVERY_NAME = "\x7f"


async def get_account(reader: LedgerReader, query: GetAccount) -> AccountBalances:
    return AccountBalances(account=query.account, balances=await _balances(reader, query.account, query.at))


async def get_wallet(reader: LedgerReader, query: GetWallet) -> Wallet:
    """What is held is known only for now, so a past wallet lists none."""
    account = player_account(reader.player)

    def wallet_now(state: State, context: Context[LedgerRules]) -> Wallet:
        balances = _without_zeros(state[ACCOUNT, account])
        return Wallet(account=account, balances=balances, held=state[HELD, context.player])

    if query.at is None:
        return await reader.look(wallet_now)
    return Wallet(account=account, balances=await _balances(reader, account, query.at), held=[])


async def list_accounts(reader: LedgerReader, query: ListAccounts) -> Page[AccountBalances]:
    span = Span(IN_USE, start=(query.prefix,), stop=(query.prefix + _AFTER_EVERY_NAME,))
    found = await reader.page(span, query)
    accounts = await reader.look(lambda state, _: state.each(ACCOUNT, found.rows))
    return found.page(
        [
            AccountBalances(account=name, balances=_without_zeros(balances))
            for name, balances in zip(found.rows, accounts, strict=True)
            if any(balances.values())
        ]
    )


async def get_history(reader: LedgerReader, query: GetWalletHistory) -> Page[HistoryLine]:
    account = query.account if isinstance(query, GetHistory) else player_account(reader.player)
    start, stop = await positions_in(reader, query)
    prefixes = await history_prefixes(reader, account, query.asset)
    found = await reader.page(Span(HISTORY, prefixes, (start,), (stop,), descending=True), query)
    transfers = await reader.events(Transfer, [position for position, _, _ in found.rows])
    return found.page(
        [_line(account, transfers[position], move, balance) for position, move, balance in found.rows]
    )


async def history_prefixes(reader: LedgerReader, account: str, asset: str | None) -> list[tuple[str, str]]:
    assets = [asset] if asset else await reader.look(lambda state, _: list(state[ACCOUNT, account]))
    return [(account, each) for each in assets]


async def positions_in(reader: LedgerReader, period: Period) -> tuple[int, int]:
    """The first position in a period, and the first after it."""
    start = await reader.position_at(period.since) if period.since else 1
    if period.until:
        return start, await reader.position_at(period.until)
    return start, await reader.look(lambda _, context: context.position)


async def _balances(reader: LedgerReader, account: str, at: datetime | None) -> Balances:
    balances, now = await reader.look(lambda state, context: (state[ACCOUNT, account], context.now))
    if at is None or at >= now:
        return _without_zeros(balances)
    stop = await reader.position_at(at + timedelta(microseconds=1))
    prefixes = [(account, asset) for asset in balances]
    lines = await reader.firsts(Span(HISTORY, prefixes, stop=(stop,), descending=True))
    transfers = await reader.events(Transfer, [position for position, _, _ in lines])
    return _without_zeros({transfers[position].moves[move].asset: left for position, move, left in lines})


def _line(account: str, transfer: Transfer, number: int, balance: int) -> HistoryLine:
    move = transfer.moves[number]
    received = move.target == account
    return HistoryLine(
        transfer=transfer.id,
        position=transfer.position,
        at=transfer.at,
        reason=transfer.reason,
        reference=transfer.reference,
        counterparty=move.source if received else move.target,
        asset=move.asset,
        change=move.amount if received else -move.amount,
        balance=balance,
    )


def _without_zeros(balances: Balances) -> Balances:
    return {asset: balance for asset, balance in sorted(balances.items()) if balance}
