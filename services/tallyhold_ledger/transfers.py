"""Deciding a transfer: LED-1 to LED-5, and LED-10."""

from collections.abc import Iterator, Sequence

from tallyhold_contracts.accounts import OPEN_PREFIXES, is_world
from tallyhold_contracts.ledger import (
    Balances,
    CheckTransfer,
    GetTransfer,
    MakeTransfer,
    MirrorTransfer,
    Move,
    Moved,
    Ownership,
    ReverseTransfer,
    Transfer,
    TransferOrder,
    TransferPreview,
    mirror_of,
)
from tallyhold_contracts.refusals import Forbidden, Invalid, Refusal
from tallyhold_contracts.values import MAX_AMOUNT, Metadata
from tallyhold_core.service import Context, Decision, Entity, State
from tallyhold_ledger.caps import check_caps
from tallyhold_ledger.credits import credits_of
from tallyhold_ledger.owners import check_known, check_owner
from tallyhold_ledger.rules import LedgerRules
from tallyhold_ledger.settled import CLAWED, is_within
from tallyhold_ledger.state import ACCOUNT, HELD, REVERSAL, SUPPLY


def make(state: State, order: MakeTransfer, context: Context[LedgerRules]) -> Decision:
    return _transfer(state, order, context, reverses=None)


def check(state: State, order: CheckTransfer, context: Context[LedgerRules]) -> TransferPreview:
    moves, balances_after = _work_out(state, order, context)
    return TransferPreview(
        reason=order.reason,
        moves=moves,
        reference=order.reference,
        metadata=order.metadata,
        balances_after=balances_after,
    )


def reverse(state: State, command: ReverseTransfer, context: Context[LedgerRules]) -> Decision:
    old = _reversible(state, command.id, context)
    moves = mirror_of(old.moves)
    if not moves:
        raise Refusal("nothing_to_reverse", "This transfer moved nothing.")
    order = TransferOrder(reason="reversal", moves=moves, reference=old.id, metadata={"note": command.note})
    return _transfer(state, order, context, reverses=old.id)


def mirror(state: State, order: MirrorTransfer, context: Context[LedgerRules]) -> Decision:
    return _transfer(state, order, context, reverses=_reversible(state, order.reverses, context).id)


def _reversible(state: State, transfer_id: str, context: Context[LedgerRules]) -> Transfer:
    old = context.ask(GetTransfer(id=transfer_id))
    if old.actor.startswith("service:") and old.actor != context.actor.name:
        raise Forbidden(f"Only the {old.actor.removeprefix('service:')} service can undo its own transfer.")
    if reversal := state[REVERSAL, old.id]:
        raise Refusal("already_reversed", "This transfer has already been reversed.", reversal=reversal)
    for asset, *_ in credits_of(old):
        if is_within(old.position, state[CLAWED, (asset, old.reason)]):
            raise Refusal(
                "clawed_back", f"A clawback has already taken back the {asset} that this gave.", asset=asset
            )
    return old


def accounts_of(order: TransferOrder) -> Iterator[tuple[Entity[Balances], str]]:
    for move in order.moves:
        yield ACCOUNT, move.source
        yield ACCOUNT, move.target


def position_in(transfer_id: str) -> int | None:
    """An id begins with its position, so that finding a transfer needs no index."""
    digits = transfer_id.partition("-")[0]
    return int(digits) if digits.isdecimal() and len(digits) <= 18 else None


def _transfer(
    state: State, order: TransferOrder, context: Context[LedgerRules], reverses: str | None
) -> Decision:
    moves, balances_after = _work_out(state, order, context)
    transfer = new_transfer(
        context, order.reason, moves, order.reference, order.metadata, reverses, balances_after
    )
    return Decision([transfer], answer=transfer)


def new_transfer(
    context: Context[LedgerRules],
    reason: str,
    moves: list[Moved],
    reference: str | None,
    metadata: Metadata | None,
    reverses: str | None,
    balances_after: dict[str, Balances],
) -> Transfer:
    return Transfer.of_checked(
        id=f"{context.position}-{context.new_id()}",
        position=context.position,
        at=context.now,
        actor=context.actor.name,
        key=context.key,
        reason=reason,
        moves=moves,
        reference=reference,
        metadata=metadata,
        reverses=reverses,
        balances_after=balances_after,
    )


def _work_out(
    state: State, order: TransferOrder, context: Context[LedgerRules]
) -> tuple[list[Moved], dict[str, Balances]]:
    """The moves as they would be made, and the balances that they would change outside `world:`."""
    _check_allowed(state, order.moves, context)
    for owned in order.unless_owned or ():
        check_known(state, owned.account, "unless_owned")
        if _owns(state, owned):
            detail = f"You already own {owned.asset}."
            raise Refusal("already_owned", detail, account=owned.account, asset=owned.asset)
    after: dict[str, Balances] = {}

    def balance_of(account: str, asset: str) -> int:
        changed = after.get(account)
        return changed[asset] if changed and asset in changed else state[ACCOUNT, account].get(asset, 0)

    made: list[Moved] = []
    for move in order.moves:
        source, target, asset, amount = move.source, move.target, move.asset, move.amount
        if not is_world(source):
            balance = balance_of(source, asset)
            if balance < amount and not move.up_to:
                needed, held = (context.rules.world.written(each, asset) for each in (amount, balance))
                detail = f"Not enough {asset}: {needed} needed, and there are {held}."
                raise Refusal(
                    "insufficient_funds", detail, account=source, asset=asset, balance=balance, needed=amount
                )
            if amount := min(amount, balance):
                after.setdefault(source, {})[asset] = balance - amount
        if amount and not is_world(target):
            balance = balance_of(target, asset)
            if balance + amount > MAX_AMOUNT:
                detail = f"There is no room for {context.rules.world.written(amount, asset)} more {asset}."
                raise Refusal(
                    "balance_limit", detail, account=target, asset=asset, balance=balance, limit=MAX_AMOUNT
                )
            after.setdefault(target, {})[asset] = balance + amount
        made.append(
            move if amount == move.amount else Moved(source=source, target=target, asset=asset, amount=amount)
        )
    if context.rules.caps:
        check_caps(state, order.reason, made, context)
    return made, after


def _owns(state: State, owned: Ownership) -> bool:
    kind, _, player = owned.account.partition(":")
    if kind == "player" and any(held.asset == owned.asset for held in state[HELD, player]):
        return True
    return state[ACCOUNT, owned.account].get(owned.asset, 0) > 0


def _check_allowed(state: State, moves: Sequence[Move], context: Context[LedgerRules]) -> None:
    for move in moves:
        if move.source == move.target:
            raise Invalid(f"moves: {move.source} cannot pay itself.")
        if move.asset not in context.rules.world.assets and state[SUPPLY, move.asset] is None:
            if context.actor.role == "service":
                context.catch_up("control")  # It may have read new rules sooner.
            raise Invalid(f"moves: the rules know no asset {move.asset}.", asset=move.asset)
        if not (move.source.startswith(OPEN_PREFIXES) and move.target.startswith(OPEN_PREFIXES)):
            check_owner(move, moves, context.actor)
