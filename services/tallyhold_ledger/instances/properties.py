"""A copy as it is now, and changing its properties (INS-3)."""

from collections.abc import Sequence

from tallyhold_contracts.accounts import OPEN_PREFIXES, WORN, is_world
from tallyhold_contracts.instances import (
    MAX_PROPERTIES_BYTES,
    ChangeInstance,
    GetInstance,
    Instance,
    PropertiesChanged,
    size_of,
)
from tallyhold_contracts.refusals import Invalid, NotFound, Refusal
from tallyhold_core.service import Context, Decision, State
from tallyhold_ledger.instances.moving import check_version
from tallyhold_ledger.instances.state import COPY, TRAITS
from tallyhold_ledger.rules import LedgerRules

NO_SUCH_COPY = "There is no such instance."


def shown(state: State, ids: Sequence[str]) -> list[Instance]:
    return [
        Instance(id=each, item=copy.item, account=copy.account, **traits._asdict())
        for each, copy, traits in zip(ids, state.each(COPY, ids), state.each(TRAITS, ids), strict=True)
    ]


def get_instance(state: State, query: GetInstance | ChangeInstance, _: Context[LedgerRules]) -> Instance:
    (instance,) = shown(state, [query.id])
    if not instance.item:
        raise NotFound(NO_SUCH_COPY)
    return instance


def change(state: State, command: ChangeInstance, context: Context[LedgerRules]) -> Decision:
    """What is worn can change, as a sword does in use. What any other system keeps cannot."""
    before = get_instance(state, command, context)
    if is_world(before.account):
        raise Refusal("instance_ended", "That copy has ended.", account=before.account)
    if not before.account.startswith((*OPEN_PREFIXES, WORN)):
        raise Refusal("in_escrow", "That copy cannot change while it is in escrow.", account=before.account)
    check_version(before.id, before.version, command.if_version)
    merged = before.properties | command.properties
    properties = {name: value for name, value in merged.items() if value is not None}
    if (size := size_of(properties)) > MAX_PROPERTIES_BYTES:
        detail = f"properties: they would be {size:,} bytes of JSON, of at most {MAX_PROPERTIES_BYTES:,}."
        raise Invalid(detail, field="properties", limit=MAX_PROPERTIES_BYTES)

    after = before.model_copy(update={"properties": properties, "version": before.version + 1})
    event = PropertiesChanged(
        instance=after.id,
        item=after.item,
        account=after.account,
        position=context.position,
        at=context.now,
        actor=context.actor.name,
        properties=properties,
        changed=[name for name, value in command.properties.items() if before.properties.get(name) != value],
        version_after=after.version,
    )
    return Decision([event], answer=after)
