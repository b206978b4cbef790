"""What play has made of a province, and what its buildings come to (BAT-18)."""

from datetime import datetime
from typing import NamedTuple

from tallyhold_contracts.battlefield import BuildingEffects, ProvinceBuilding
from tallyhold_core.rounding import divided_up
from tallyhold_core.times import if_ahead


class Land(NamedTuple):
    owner: str | None = None
    locked_until: datetime | None = None
    advances: dict[str, int] = {}  # noqa: RUF012
    """By guild, the one that advanced last coming last."""
    buildings: tuple[ProvinceBuilding, ...] = ()

    def lock_at(self, now: datetime) -> datetime | None:
        """When the lock ends, if there is one at that time."""
        return if_ahead(self.locked_until, now)

    def without_advances_of(self, guild: str) -> dict[str, int]:
        return {other: count for other, count in self.advances.items() if other != guild}

    def in_slot(self, slot: int) -> ProvinceBuilding | None:
        return next((building for building in self.buildings if building.slot == slot), None)

    def next_finish(self) -> datetime | None:
        return min((each.finishes_at for each in self.buildings if not each.finished), default=None)

    def effects(self) -> list[BuildingEffects]:
        return [building.effects for building in self.buildings if building.finished]

    def advances_needed(self, base: int) -> int:
        return divided_up(base * (100 + sum(each.extra_advances_percent for each in self.effects())), 100)

    def points_per_hour(self, base: int) -> int:
        """Rounded down."""
        return base * (100 + sum(each.extra_points_percent for each in self.effects())) // 100
