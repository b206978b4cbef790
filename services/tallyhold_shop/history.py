"""A player's purchases and sales, read back from the log (SHOP-13)."""

from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import NotFound
from tallyhold_contracts.shop import FindTrade, GetTrade, ListTrades, Trade
from tallyhold_core.service import Reader, Span
from tallyhold_shop.projections import REFUNDED_AT, TRADES_BY_ID, TRADES_BY_PLAYER
from tallyhold_shop.rules import ShopRules


async def list_trades(reader: Reader[ShopRules], query: ListTrades) -> Page[Trade]:
    found = await reader.page(Span(TRADES_BY_PLAYER, [(reader.player,)], descending=True), query)
    return found.page(await _trades_at(reader, found.rows))


async def get_trade(reader: Reader[ShopRules], query: GetTrade) -> Trade:
    for trade in await _with_id(reader, query.id):
        if trade.player == reader.player:
            return trade
    raise NotFound(f"You made no purchase or sale with the id {query.id}.")


async def find_trade(reader: Reader[ShopRules], query: FindTrade) -> Trade:
    for trade in await _with_id(reader, query.id):
        return trade
    raise NotFound(f"There is no purchase or sale with the id {query.id}.")


async def _with_id(reader: Reader[ShopRules], trade_id: str) -> list[Trade]:
    return await _trades_at(reader, await reader.scan(Span(TRADES_BY_ID, [(trade_id,)]), limit=1))


async def _trades_at(reader: Reader[ShopRules], positions: list[int]) -> list[Trade]:
    logged = await reader.events(Trade, positions)
    trades = [logged[position] for position in positions]
    refunds = await reader.look(lambda state, _: state.each(REFUNDED_AT, [trade.id for trade in trades]))
    return [trade.model_copy(update={"refunded_at": at}) for trade, at in zip(trades, refunds, strict=True)]
