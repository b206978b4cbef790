"""What the battlefields remember.

Each province and each player is an entity, so a fight writes a few small ones and never the map.
"""

from datetime import datetime
from typing import Any, NamedTuple

from tallyhold_battlefield.points import Scores
from tallyhold_battlefield.provinces import Land
from tallyhold_contracts.battlefield import (
    Attrition,
    BattlefieldOpened,
    ChangeType,
    Enlistment,
    Fight,
    Negotiation,
)
from tallyhold_contracts.league import BattlefieldDrawn
from tallyhold_contracts.refusals import NotFound
from tallyhold_core.service import Context, Draft, Entity, State

CHANGES_KEPT = 1000
"""Of each battlefield, for its stream. It is no rule, since `evolve` cannot read those."""


class Fighter(NamedTuple):
    """A player who has a seat."""

    guild: str
    attrition: Attrition | None = None
    encounter: Fight | Negotiation | None = None
    """The latest, which may have ended or lapsed."""
    encounters_ended: int = 0
    recovering_until: datetime | None = None


class Roster(NamedTuple):
    seats_taken: int = 0
    advanced: tuple[str, ...] = ()
    """The players who have won an advance."""


class Mark(NamedTuple):
    """A place in a battlefield's stream."""

    number: int = 0
    id: str = "0"


class Change(NamedTuple):
    """One event of the stream, with what it left of all that it touched."""

    id: str
    type: ChangeType
    at: datetime
    guild: str | None
    lands: dict[str, Land]
    scores: Scores | None


FIELD: Entity[BattlefieldOpened | None] = Entity("field", BattlefieldOpened | None, blank=None)
"""By battlefield: all that never changes."""
END: Entity[datetime | None] = Entity("end", datetime | None, blank=None, due=lambda time: time)
"""By battlefield, until it has ended."""
SCORES: Entity[Scores] = Entity("scores", Scores, blank=Scores(0, {}))
"""By battlefield."""
LAND: Entity[Land] = Entity("land", Land, blank=Land(), due=Land.next_finish)
"""By battlefield and province."""
ROSTER: Entity[Roster] = Entity("roster", Roster, blank=Roster())
"""By battlefield and guild."""
FIGHTER: Entity[Fighter | None] = Entity("fighter", Fighter | None, blank=None)
"""By battlefield and player."""
EXTERNAL_FIGHT: Entity[Fight | None] = Entity("external_fight", Fight | None, blank=None)
"""By battlefield and id."""
LATEST: Entity[Mark] = Entity("latest", Mark, blank=Mark())
"""By battlefield."""
CHANGE: Entity[Change | None] = Entity("change", Change | None, blank=None)
"""By battlefield, and by number modulo `CHANGES_KEPT`, so that each takes the place of the oldest."""
ENLISTMENT: Entity[Enlistment | None] = Entity("enlistment", Enlistment | None, blank=None)
"""By player, in the partition that owns the player: their latest."""

ENTITIES = (FIELD, END, SCORES, LAND, ROSTER, FIGHTER, EXTERNAL_FIGHT, LATEST, CHANGE, ENLISTMENT)


def field_of(state: State | Draft, battlefield: str) -> BattlefieldOpened:
    field = state[FIELD, battlefield]
    if field is None:
        raise NotFound(f"There is no battlefield {battlefield}.")
    return field


def find_field(state: State, battlefield: str, context: Context[Any]) -> BattlefieldOpened:
    """The league may have shown its id a moment ago, before the draw was heard here (PLY-8)."""
    if state[FIELD, battlefield] is None:
        context.catch_up(BattlefieldDrawn.service)
    return field_of(state, battlefield)


def field_with(state: State, battlefield: str, province: str, context: Context[Any]) -> BattlefieldOpened:
    field = find_field(state, battlefield, context)
    if province not in field.provinces:
        raise NotFound(f"This battlefield has no province {province}.")
    return field


def fighter_of(state: State | Draft, battlefield: str, player: str) -> Fighter:
    fighter = state[FIGHTER, (battlefield, player)]
    if fighter is None:
        raise LookupError(f"{player} has no seat on battlefield {battlefield}")
    return fighter
