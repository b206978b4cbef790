"""Versions of the rules. They were checked by every service's own loader before they came here."""

import json
from hashlib import sha256

from tallyhold_contracts.control import LoadRules, RulesPublished, RulesVersion
from tallyhold_control.state import VERSIONS, WORLD
from tallyhold_core.service import Context, Decision, State


def load(state: State, command: LoadRules, context: Context[None]) -> Decision:
    """A folder is compared with the last folder, not the last version, so a restart undoes no live change."""
    versions = state[VERSIONS, WORLD]
    digest = (
        sha256(json.dumps(command.files, sort_keys=True).encode()).hexdigest()
        if command.from_folder
        else None
    )
    if versions.latest and digest in (None, versions.folder_digest):
        return Decision(answer=RulesVersion(number=versions.latest))
    published = RulesPublished(
        number=versions.latest + 1,
        author="rules folder" if command.from_folder else "defaults",
        files=command.files,
        folder_digest=digest,
    )
    return Decision([published], answer=RulesVersion(number=published.number))
