"""Which version of the rules a writer goes by, kept so that it can start while `control` is down.

It keeps the version's place in `control`'s log. A copy could be megabytes, and would slow every commit.
"""

import msgspec

from tallyhold_contracts.control import RulesPublished
from tallyhold_core.keys import pack
from tallyhold_core.log import EventTypes, LogDamaged
from tallyhold_core.rules.files import RuleFiles
from tallyhold_core.rules.layers import layered
from tallyhold_core.rules.upgrade import as_stored
from tallyhold_core.storage.database import Database, StorageError
from tallyhold_core.storage.store import Store

RULES_IN_FORCE = pack(["#rules"])


def layers_of(published: RulesPublished) -> RuleFiles:
    return as_stored(layered(published.files, published.base))


async def read_rules(database: Database, record: bytes) -> RuleFiles:
    """Release 0.1 kept the files themselves in that record."""
    kept = msgspec.json.decode(record, type=int | dict[str, str])
    if isinstance(kept, dict):
        return as_stored(kept)
    try:
        entries = await Store(database, RulesPublished.service).entries_at([kept])
    except LogDamaged as damage:  # The reader's own log is sound.
        raise StorageError(f"The rules cannot be read: {damage}.") from None
    for entry in entries:
        event = EventTypes([RulesPublished]).decode(entry.type, entry.version, entry.body)
        if isinstance(event, RulesPublished):
            return layers_of(event)
    raise StorageError(f"The rules cannot be read: the control log has no position {kept}.")
