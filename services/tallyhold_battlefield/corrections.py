"""An operator's correction of a season: each open battlefield takes the present rules.

Each does so by a timer of its own, so that no decision grows with the number of battlefields.
"""

from datetime import datetime, timedelta

from tallyhold_battlefield.maps import MAPS
from tallyhold_battlefield.rules import WarRules
from tallyhold_battlefield.settings import Settings
from tallyhold_battlefield.state import CORRECTION, LAND, OPEN_FIELDS, field_of
from tallyhold_contracts.battlefield import (
    BattlefieldCorrected,
    CorrectedProvince,
    CorrectionHeard,
    ProvinceBuilding,
)
from tallyhold_contracts.league import SeasonCorrected
from tallyhold_core.service import Context, Decision, State


def hear(state: State, corrected: SeasonCorrected, _context: Context[WarRules]) -> Decision:
    terms = corrected.terms
    return Decision([CorrectionHeard(terms=terms)] if state[OPEN_FIELDS, (terms.number,)] else [])


def correct(state: State, battlefield: str, context: Context[WarRules]) -> Decision:
    """No lock or building has longer left than one begun now, and points come within their ring's range."""
    correction, field = state[CORRECTION, battlefield], field_of(state, battlefield)
    if correction is None:
        return Decision()
    settings, now, draw = context.rules.settings, context.now, field.draw
    lands = state.each(LAND, [(battlefield, province) for province in field.provinces])
    provinces = {}
    for (province, terms), land in zip(field.provinces.items(), lands, strict=True):
        ring = settings.points_per_hour[MAPS[draw.map][province].ring - 1]
        points = min(max(terms.points_per_hour, ring.least), ring.most)
        lock = land.lock_at(now)
        provinces[province] = CorrectedProvince(
            points_per_hour=0 if terms.headquarters_of else points,
            locked_until=lock and min(lock, now + timedelta(minutes=settings.lock_minutes)),
            buildings=[_by_its_blueprint(building, now, settings) for building in land.buildings],
        )
    corrected = BattlefieldCorrected(
        battlefield=battlefield,
        ends_at=correction.terms.ends_at,
        rewards=(correction.terms.rewards[draw.level] + [{}] * len(draw.guilds))[: len(draw.guilds)],
        advances_needed=settings.advances_needed[draw.map][draw.level],
        provinces=provinces,
    )
    return Decision([corrected])


def _by_its_blueprint(building: ProvinceBuilding, now: datetime, settings: Settings) -> ProvinceBuilding:
    blueprint = settings.buildings.get(building.building)
    if blueprint is None:
        return building
    finishes_at = min(building.finishes_at, now + timedelta(minutes=blueprint.minutes))
    return building.model_copy(update={"finishes_at": finishes_at, "effects": blueprint.effects})
