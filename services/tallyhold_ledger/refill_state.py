"""What the log says of refills: the terms that each has had, and where each wallet's clock stands."""

from datetime import datetime
from typing import NamedTuple

from tallyhold_contracts.ledger import RefillsChanged, RefillTerms
from tallyhold_core.service import Actor, Draft, Entity
from tallyhold_ledger.views import Made

REFILLING_ACTOR = Actor.of_service("ledger").name
"""Anyone can give a transfer the reason `refill`, but only this one's are accruals."""


class Spell(NamedTuple):
    """A stretch of time with the same terms, or with no refill. It lasts until the next."""

    since: datetime
    terms: RefillTerms | None


class Clock(NamedTuple):
    """A wallet's last refill: when the period that was then running began, and the number of its spell."""

    period_began: datetime
    spell: int


_SPELLS: Entity[dict[str, list[Spell]]] = Entity("refills", dict[str, list[Spell]], blank={})
REFILLS = (_SPELLS, "world")
"""Of each currency that has ever refilled."""
CLOCK: Entity[Clock | None] = Entity("refill_clock", Clock | None, blank=None)
"""By wallet and currency."""

ENTITIES = (_SPELLS, CLOCK)


def change_terms(state: Draft, change: RefillsChanged) -> None:
    spells = state[REFILLS]
    state[REFILLS] = spells | {
        asset: [*spells.get(asset, ()), Spell(state.at, terms)] for asset, terms in change.refills.items()
    }


def note_refill(state: Draft, refill: Made) -> None:
    (move,), began = refill.moves, datetime.fromisoformat((refill.metadata or {})["since"])
    state[CLOCK, (move.target, move.asset)] = Clock(began, len(state[REFILLS][move.asset]) - 1)
