"""What a player has in one district, and what its rules allow there (CITY-1, CITY-3).

Commands raise the refusals that are returned here, and the advice leaves out the steps that have one.
"""

from collections import defaultdict
from dataclasses import dataclass

from tallyhold_city.permits import lacking_permit
from tallyhold_city.visits import Visit, named
from tallyhold_contracts.city import Building, Slot, SlotKind
from tallyhold_contracts.refusals import Refusal


@dataclass(frozen=True)
class Holding:
    visit: Visit
    city: str
    district: str
    slots: list[Slot]
    buildings: dict[str, Building]
    """By slot."""
    closed: Refusal | None

    @property
    def empty_slot(self) -> Slot | None:
        empty = (slot for slot in self.slots if slot.kind == "building" and slot.id not in self.buildings)
        return next(empty, None)

    def against_slot(self, kind: SlotKind) -> Refusal | None:
        if self.closed:
            return self.closed
        district = self.visit.settings.districts[self.district]
        limit = district.street_slots if kind == "street" else district.building_slots
        if sum(slot.kind == kind for slot in self.slots) >= limit:
            return Refusal("sold_out", f"No more {kind} slots are for sale in {self.district}.", limit=limit)
        return None

    def against_building(self, building_type: str) -> Refusal | None:
        design = named(self.visit.settings.designs, "building type", building_type)
        if self.district not in design.districts:
            detail = f"No {building_type} is allowed in {self.district}."
            return Refusal("not_allowed", detail, districts=list(design.districts))
        for building in self.buildings.values():
            if building.type == building_type:
                detail = f"You already have this district's one {building_type}."
                return Refusal("already_built", detail, building=building.id)
        return lacking_permit(self.visit.estate, design.permit)


def holding(visit: Visit, city: str, district: str) -> Holding:
    named(visit.settings.cities, "city", city)
    named(visit.settings.districts, "district", district)
    return holdings(visit)[city, district]


def holdings(visit: Visit) -> dict[tuple[str, str], Holding]:
    """Every district of every city in order, then those with ground that the rules no longer know."""
    settings, estate = visit.settings, visit.estate
    ground = defaultdict[tuple[str, str], list[Slot]](list)
    for slot in estate.slots.values():
        ground[slot.city, slot.district].append(slot)
    closures: dict[tuple[str, str], Refusal | None] = {}
    for name, city in settings.cities.items():
        skipped = None
        for district, rules in settings.districts.items():
            closures[name, district] = lacking_permit(estate, city.permit, rules.permit) or skipped
            if (name, district) not in ground and not skipped and rules.street_slots + rules.building_slots:
                skipped = Refusal("district_closed", f"Buy ground in {district} first.", district=district)
    for key in ground:
        closures.setdefault(key, Refusal("district_closed", "This district is no longer in the game."))
    standing = {building.slot: building for building in estate.buildings.values()}
    return {
        key: Holding(
            visit,
            *key,
            ground[key],
            {slot.id: standing[slot.id] for slot in ground[key] if slot.id in standing},
            closed,
        )
        for key, closed in closures.items()
    }
