"""Reading an owner's copies, and a copy's history."""

from typing import Literal

from tallyhold_contracts.accounts import is_world, player_account
from tallyhold_contracts.instances import (
    GetInstanceHistory,
    Instance,
    InstanceChange,
    ListInstances,
    ListOwnInstances,
    PropertiesChanged,
)
from tallyhold_contracts.messages import Page
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.service import Span
from tallyhold_ledger.accounts import LedgerReader
from tallyhold_ledger.instances.properties import NO_SUCH_COPY
from tallyhold_ledger.owners import check_known_to_history
from tallyhold_ledger.projections.instances import OWNED, STEPS, Step
from tallyhold_ledger.views import Leg, Made


async def list_instances(reader: LedgerReader, query: ListOwnInstances) -> Page[Instance]:
    account = query.account if isinstance(query, ListInstances) else player_account(reader.player)
    await check_known_to_history(reader, account)
    found = await reader.page(Span(OWNED, [(account, query.item) if query.item else (account,)]), query)
    return found.page(found.rows)


async def get_history(reader: LedgerReader, query: GetInstanceHistory) -> Page[InstanceChange]:
    found = await reader.page(Span(STEPS, [(query.id,)], descending=True), query)
    if not found.rows:
        raise NotFound(NO_SUCH_COPY)
    positions = list({position for position, *_ in found.rows})
    transfers = await reader.events(Made, positions)
    changes = await reader.events(PropertiesChanged, positions)
    return found.page(
        [
            _moved(transfers[step[0]], step) if step[0] in transfers else _changed(changes[step[0]])
            for step in found.rows
        ]
    )


def _moved(transfer: Made, step: Step) -> InstanceChange:
    position, number, nth, version = step
    move = transfer.moves[number]
    return InstanceChange(
        kind=_kind(move),
        position=position,
        at=transfer.at,
        actor=transfer.actor,
        transfer=transfer.id,
        reason=transfer.reason,
        source=move.source,
        account=move.target,
        properties=move.made.properties | move.made.rolled[nth] if move.made else None,
        changed=[],
        version=version,
    )


def _kind(move: Leg) -> Literal["made", "moved", "ended", "restored"]:
    if is_world(move.source):
        return "made" if move.made else "restored"
    return "ended" if is_world(move.target) else "moved"


def _changed(change: PropertiesChanged) -> InstanceChange:
    return InstanceChange(
        kind="changed",
        position=change.position,
        at=change.at,
        actor=change.actor,
        transfer=None,
        reason=None,
        source=None,
        account=change.account,
        properties=change.properties,
        changed=change.changed,
        version=change.version_after,
    )
