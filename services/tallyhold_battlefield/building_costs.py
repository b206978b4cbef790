"""What a building costs in goods (BAT-17), and what rushing it costs."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import pairwise

from tallyhold_battlefield.rules import WarRules
from tallyhold_battlefield.settings import Settings
from tallyhold_contracts.battlefield import ProvinceBuilding
from tallyhold_contracts.league import DrawnGuild
from tallyhold_core.service import Context


def cost_of(
    building: str, guild: DrawnGuild, battlefield: str, province: str, context: Context[WarRules]
) -> dict[str, int]:
    rules, settings = context.rules, context.rules.settings
    chance = context.draw(f"cost of {building} in {province} on {battlefield} for {guild.id}")
    members_by_good = Counter[str]()
    for era, members in sorted(guild.eras.items()):
        members_by_good.update(dict.fromkeys(rules.goods_of(settings.era_counts_as.get(era, era)), members))
    goods = []
    for _ in range(settings.goods_per_building):
        (good,) = chance.choices(list(members_by_good), list(members_by_good.values()))
        del members_by_good[good]
        goods.append(good)
    total = settings.buildings[building].cost
    cuts = [0, *sorted(chance.sample(range(1, total), len(goods) - 1)), total]
    return {good: end - start for good, (start, end) in zip(sorted(goods), pairwise(cuts), strict=True)}


def rush_price(building: ProvinceBuilding, now: datetime, settings: Settings) -> int:
    """Rounded up, and never 0."""
    left = building.finishes_at - now
    return max(1, -(-left * settings.rush_price_per_hour // timedelta(hours=1)))
