"""What other services ask about copies before they decide (INS-4)."""

from tallyhold_contracts.instances import FindInstances, FindMisfits, Misfits, Picked, PickInstances
from tallyhold_contracts.ledger import CheckTransfer, Move
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.service import Context, State
from tallyhold_ledger import transfers
from tallyhold_ledger.instances.moving import held_as_copies
from tallyhold_ledger.instances.properties import shown
from tallyhold_ledger.instances.state import SERIES
from tallyhold_ledger.rules import LedgerRules
from tallyhold_ledger.state import SUPPLY


def pick(state: State, query: PickInstances, context: Context[LedgerRules]) -> Picked:
    """By a dry run, so that it can never disagree with the move."""
    move = Move(
        source=query.account,
        target="world:picked",
        asset=query.item,
        amount=query.amount,
        instances=query.instances,
    )
    (moved,) = transfers.check(state, CheckTransfer(reason="picked", moves=[move]), context).moves
    return Picked(instances=shown(state, moved.instances or ()))


def find(state: State, query: FindInstances, context: Context[LedgerRules]) -> Picked:
    instances = shown(state, query.ids)
    for each in instances:
        if not each.item:
            raise NotFound(f"There is no instance {each.id}.", instance=each.id)
    return Picked(instances=instances)


def find_misfits(state: State, query: FindMisfits, context: Context[LedgerRules]) -> Misfits:
    state.each(SUPPLY, query.instanced)
    state.each(SERIES, query.instanced)
    wanted = query.instanced.items()
    return Misfits(assets=[asset for asset, way in wanted if held_as_copies(state, asset) not in (None, way)])
