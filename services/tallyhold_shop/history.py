"""A player's purchases and sales, read back from the log (SHOP-13)."""

from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import NotFound
from tallyhold_contracts.shop import GetTrade, ListTrades, Trade
from tallyhold_core.service import Reader, Span
from tallyhold_shop.rules import ShopRules
from tallyhold_shop.state import TRADES_BY_ID, TRADES_BY_PLAYER


async def list_trades(reader: Reader[ShopRules], query: ListTrades) -> Page[Trade]:
    found = await reader.page(Span(TRADES_BY_PLAYER, [(reader.player,)], descending=True), query)
    trades = await reader.events(Trade, found.rows)
    return found.page([trades[position] for position in found.rows])


async def get_trade(reader: Reader[ShopRules], query: GetTrade) -> Trade:
    positions = await reader.scan(Span(TRADES_BY_ID, [(query.id,)]), limit=1)
    for trade in (await reader.events(Trade, positions)).values():
        if trade.player == reader.player:
            return trade
    raise NotFound(f"You made no purchase or sale with the id {query.id}.")
