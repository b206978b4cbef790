"""Undoing an exchange, once and on the terms that it was made on.

A refund is the reversal of the transfer that gave the goods. So the ledger sees to it that they are not both
refunded and clawed back, and brings back the very copies that were spent (INS-4).
"""

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.exchanges import ExchangeRefunded, FindExchange, RefundExchange
from tallyhold_contracts.ledger import MirrorTransfer, mirror_of
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.own_transfers import last_transfer
from tallyhold_core.service import Context, Decision, Payment, State
from tallyhold_core.unique_items import first_copies
from tallyhold_exchanges.accounts import back_to_stock, escrow_of
from tallyhold_exchanges.rules import ExchangeRules
from tallyhold_exchanges.state import REFUNDED, WAIT
from tallyhold_exchanges.waits import returning

REFUND_REASON = "exchange_refund"


def refund(state: State, command: RefundExchange, context: Context[ExchangeRules]) -> Decision:
    operator, player = context.actor.name, command.player
    if (wait := state[WAIT, command.id]) and wait.started.receipt.player == player:
        cancelled, payment = returning(wait.started, "refunded", operator, command.note)
        return Decision(answer=cancelled.receipt, pay=payment)

    record = context.ask(FindExchange(player=player, id=command.id))
    if state[REFUNDED, command.id] or record.receipt.status in ("cancelled", "refunded"):
        raise Refusal("already_refunded", "The cost of this has already been returned.")
    receipt = record.receipt.model_copy(update={"status": "refunded"})
    paid = last_transfer(receipt.exchange, receipt.id, context)
    escrow, to_wallet = escrow_of(receipt), {"target": player_account(player)}
    transfer = MirrorTransfer(
        reverses=paid.id,
        reason=REFUND_REASON,
        reference=receipt.id,
        metadata={"note": command.note},
        moves=[
            move.model_copy(update=to_wallet) if move.target == escrow else move
            for move in mirror_of(paid.moves)
        ],
        unless_owned=first_copies(receipt.spent.keys() - receipt.granted, player, context.rules.world),
        stock=back_to_stock(receipt, record.used),
    )
    refunded = ExchangeRefunded(receipt=receipt, used=record.used, by=operator, note=command.note)
    return Decision(answer=receipt, pay=Payment(transfer, paid=[refunded], holds=[(REFUNDED, receipt.id)]))
