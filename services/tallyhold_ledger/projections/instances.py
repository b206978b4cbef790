"""Each owner's copies in order, and each copy's history."""

from collections.abc import Sequence

from tallyhold_contracts.accounts import is_world
from tallyhold_contracts.instances import Instance, PropertiesChanged
from tallyhold_core.service import Entity, Index, Logged, Projection, Tables
from tallyhold_ledger.credits import owner_of
from tallyhold_ledger.projections.postings import Posting
from tallyhold_ledger.views import Leg

Step = tuple[int, int, int, int]
"""An event's position, the move's number in it, the copy's number in that, and its version afterwards."""

LATEST: Entity[Instance | None] = Entity("instance", Instance | None, blank=None)
"""By id."""
OWNED: Index[Instance] = Index("owned", Instance)
"""By account, item and serial. What is held for a player is under their wallet too."""
STEPS: Index[Step] = Index("step", Step)
"""By id, position and move."""


def _project(tables: Tables, batch: Sequence[Logged[Posting | PropertiesChanged]]) -> None:
    steps: list[tuple[str, int, int, int, Leg | PropertiesChanged]] = []
    for position, _, event in batch:
        if not isinstance(event, Posting):
            steps.append((event.instance, position, 0, 0, event))
            continue
        for number, move in enumerate(event.moves):
            if move.instances:
                steps += [(each, position, number, nth, move) for nth, each in enumerate(move.instances)]

    tables.load(LATEST, [each for each, *_ in steps])
    for each, position, number, nth, cause in steps:
        before = tables[LATEST, each]
        tables[LATEST, each] = after = _after(before, each, nth, cause)
        tables.add(STEPS, (each, position, number), (position, number, nth, after.version))
        for key in _keys(before) - _keys(after):
            tables.drop(OWNED, key)
        for key in _keys(after):
            tables.add(OWNED, key, after)


def _after(before: Instance | None, copy_id: str, nth: int, cause: Leg | PropertiesChanged) -> Instance:
    if isinstance(cause, Leg) and cause.made:
        serial, properties = cause.made.first_serial + nth, cause.made.properties | cause.made.rolled[nth]
        return Instance(
            id=copy_id,
            item=cause.asset,
            serial=serial,
            account=cause.target,
            properties=properties,
            version=1,
        )
    if before is None:
        raise ValueError(f"copy {copy_id} was never made")
    if isinstance(cause, Leg):
        return before.model_copy(update={"account": cause.target})
    return before.model_copy(update={"properties": cause.properties, "version": cause.version_after})


def _keys(copy: Instance | None) -> set[tuple[str, str, int]]:
    if copy is None or is_world(copy.account):
        return set()
    return {(account, copy.item, copy.serial) for account in (copy.account, owner_of(copy.account))}


INSTANCES = Projection("instances", [Posting, PropertiesChanged], [LATEST, OWNED, STEPS], _project)
