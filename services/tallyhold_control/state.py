"""What `control` keeps. The other services follow its events, so it is on no request's path."""

from datetime import datetime

from tallyhold_contracts.control import AdvanceAsked, ClockMoved, RulesPublished
from tallyhold_contracts.messages import Model
from tallyhold_core.service import Draft, Entity


class Versions(Model):
    """The latest version of the rules, and the digest of the last folder that was loaded."""

    latest: int = 0
    folder_digest: str | None = None


VERSIONS: Entity[Versions] = Entity("versions", Versions, blank=Versions())
CLOCK_TARGET: Entity[datetime | None] = Entity("clock_target", datetime | None, blank=None)
"""Where the sandbox clock is, or is on its way to. A real world has none."""

WORLD = "world"
ENTITIES = (VERSIONS, CLOCK_TARGET)
EVENTS = (RulesPublished, AdvanceAsked, ClockMoved)


def evolve(state: Draft, event: RulesPublished | AdvanceAsked | ClockMoved) -> None:
    match event:
        case RulesPublished():
            digest = event.folder_digest or state[VERSIONS, WORLD].folder_digest
            state[VERSIONS, WORLD] = Versions(latest=event.number, folder_digest=digest)
        case AdvanceAsked():
            state[CLOCK_TARGET, WORLD] = event.target
        case ClockMoved():
            state[CLOCK_TARGET, WORLD] = max(event.now, state[CLOCK_TARGET, WORLD] or event.now)
