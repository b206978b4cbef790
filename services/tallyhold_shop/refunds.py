"""Undoing a purchase or a sale, once and at the prices then paid (OPS-4).

A refund is the reversal of the trade's transfer, so the ledger itself sees to it that a trade is not both
refunded and clawed back.
"""

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.ledger import MirrorTransfer, Ownership, mirror_of
from tallyhold_contracts.refusals import NotFound, Refusal
from tallyhold_contracts.shop import FindTrade, Refund, RefundPurchase, RefundSale, Trade
from tallyhold_core.own_transfers import last_transfer
from tallyhold_core.service import Context, Decision, Payment, State
from tallyhold_shop.rules import ShopRules
from tallyhold_shop.state import REFUNDED


def refund(state: State, command: RefundPurchase | RefundSale, context: Context[ShopRules]) -> Decision:
    kind = "purchase" if isinstance(command, RefundPurchase) else "sale"
    trade = context.ask(FindTrade(id=command.id))
    if trade.kind != kind:
        raise NotFound(f"{trade.id} is a {trade.kind}, not a {kind}.")
    if refunded_at := state[REFUNDED, trade.id]:
        raise Refusal("already_refunded", f"This {kind} has already been refunded.", refunded_at=refunded_at)
    paid = last_transfer(f"shop_{kind}", trade.id, context)
    transfer = MirrorTransfer(
        reverses=paid.id,
        reason="shop_refund",
        reference=trade.id,
        metadata={"note": command.note},
        moves=mirror_of(paid.moves),
        unless_owned=_unique_items(trade, context.rules) if kind == "sale" else None,
    )
    refunded = trade.model_copy(update={"refunded_at": context.now})
    event = Refund(trade=refunded, operator=context.actor.name, note=command.note)
    return Decision(answer=event, pay=Payment(transfer, paid=[event], holds=[(REFUNDED, trade.id)]))


def _unique_items(trade: Trade, rules: ShopRules) -> list[Ownership]:
    """SHOP-10: a player who has bought another since cannot have the first back."""
    items = (rules.world.catalog.get(line.item) for line in trade.lines)
    wallet = player_account(trade.player)
    return [Ownership(account=wallet, asset=item.id) for item in items if item and item.unique]
