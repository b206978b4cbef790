"""Which version of the rules a writer goes by, kept so that it can start while `control` is down.

It keeps the version's place in `control`'s log. A copy could be megabytes, and would slow every commit.
"""

from typing import cast

import msgspec

from tallyhold_contracts.control import RulesPublished
from tallyhold_core.keys import pack
from tallyhold_core.rules.files import RuleFiles
from tallyhold_core.rules.layers import layered
from tallyhold_core.rules.upgrade import as_stored
from tallyhold_core.runtime.subscriptions.other_logs import read_event
from tallyhold_core.storage.database import Database

RULES_IN_FORCE = pack(["#rules"])


def layers_of(published: RulesPublished) -> RuleFiles:
    return as_stored(layered(published.files, published.base))


async def read_rules(database: Database, record: bytes) -> RuleFiles:
    """Release 0.1 kept the files themselves in that record."""
    kept = msgspec.json.decode(record, type=int | dict[str, str])
    if isinstance(kept, dict):
        return as_stored(kept)
    published = await read_event(database, RulesPublished.service, kept, frozenset([RulesPublished]))
    return layers_of(cast(RulesPublished, published))
