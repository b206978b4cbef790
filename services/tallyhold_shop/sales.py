"""Selling items back to the shop, for coins (SHOP-12)."""

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.items import RARITIES, Rarity
from tallyhold_contracts.ledger import GetAccount, MakeTransfer, moves_between
from tallyhold_contracts.refusals import Refusal
from tallyhold_contracts.shop import MAX_ITEMS_SOLD, PricedLine, SellItems, Trade
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.rules.assets import COINS
from tallyhold_core.service import Context, Decision, Payment, State
from tallyhold_shop.lines import add_up
from tallyhold_shop.purchases import SHOP_ACCOUNT
from tallyhold_shop.rules import ShopRules


def sell_items(_state: State, command: SellItems, context: Context[ShopRules]) -> Decision:
    quantities = (
        add_up(command.lines, MAX_ITEMS_SOLD) if command.lines else _all_held(command.rarity, context)
    )
    lines = [
        PricedLine(item=item, quantity=quantity, unit_price=_sell_price(item, context.rules))
        for item, quantity in quantities.items()
    ]
    total = {COINS: sum(line.quantity * line.unit_price for line in lines)}
    if total[COINS] > MAX_AMOUNT:
        raise Refusal("balance_limit", "That fetches more coins than a wallet can hold.", asset=COINS)

    trade = Trade(
        id=context.new_id(), kind="sale", at=context.now, player=context.player, lines=lines, total=total
    )
    wallet = player_account(context.player)
    transfer = MakeTransfer(
        reason="shop_sale",
        reference=trade.id,
        moves=moves_between(wallet, SHOP_ACCOUNT, quantities) + moves_between(SHOP_ACCOUNT, wallet, total),
    )
    return Decision(answer=trade, pay=Payment(transfer, paid=[trade]))


def _sell_price(item_id: str, rules: ShopRules) -> int:
    item = rules.world.catalog.get(item_id)
    if item is None or item.sell_price is None:
        raise Refusal("not_sellable", f"The shop does not buy {item_id}.", item=item_id)
    return item.sell_price


def _all_held(rarity: Rarity | None, context: Context[ShopRules]) -> dict[str, int]:
    """If some of it leaves the wallet before the transfer, the ledger refuses the whole sale."""
    balances = context.ask(GetAccount(account=player_account(context.player))).balances
    catalog, rarities = context.rules.world.catalog, (rarity,) if rarity else RARITIES
    held = {
        asset: balance
        for asset, balance in sorted(balances.items())
        if (item := catalog.get(asset)) and item.rarity in rarities and item.sell_price is not None
    }
    if not held:
        raise Refusal("nothing_to_sell", f"You have no {rarity or 'such'} items that the shop buys.")
    if len(held) > MAX_ITEMS_SOLD:
        raise Refusal(
            "too_many_items",
            f"That is {len(held)} different items, and a sale takes {MAX_ITEMS_SOLD}. Sell some first.",
            limit=MAX_ITEMS_SOLD,
        )
    return held
