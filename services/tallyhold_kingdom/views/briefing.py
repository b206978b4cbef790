"""What a player is told of a level before starting it (MIS-2)."""

from tallyhold_contracts.kingdom_story import BriefedDifficulty, BriefedPlan, Briefing
from tallyhold_kingdom import names
from tallyhold_kingdom.levels import Level
from tallyhold_kingdom.rules import KingdomRules
from tallyhold_kingdom.settings import Hardship, Settings
from tallyhold_kingdom.views.goals import wording


def briefing(rules: KingdomRules, level_id: str) -> Briefing:
    level, settings = rules.levels[level_id], rules.settings
    return Briefing(
        id=level_id,
        name=level.name,
        width=len(level.tiles[0]),
        height=len(level.tiles),
        story=level.story,
        wins=list(wording(settings, level.victory).values()),
        plans=_plans(settings, level),
        loses=_loses(level),
        buildings=[name for name in settings.buildings if name != "castle"],
        tip=level.tip,
        starting_gold={name: level.gold_at_start(each) for name, each in settings.difficulties.items()},
        difficulties={name: _difficulty(each) for name, each in settings.difficulties.items()},
        settlement_coins=level.settlement_coins,
        next_level=level.next_level,
    )


def in_short(rules: Settings, level: Level) -> str:
    plans = [f"{plan.name}: {' '.join(plan.conditions)}" for plan in _plans(rules, level)]
    wins = [*wording(rules, level.victory).values(), *(["Follow one plan.", *plans] if plans else [])]
    return f"{level.story} To win: {' '.join(wins)} You lose if: {' '.join(_loses(level))}".strip()


def _plans(rules: Settings, level: Level) -> list[BriefedPlan]:
    return [BriefedPlan(name=plan.name, conditions=[*wording(rules, plan).values()]) for plan in level.plans]


def _loses(level: Level) -> list[str]:
    last_tick = level.victory.within_ticks
    return ["The castle falls.", *([f"Time runs out, at {names.clock(last_tick)}."] if last_tick else [])]


def _difficulty(hardship: Hardship) -> BriefedDifficulty:
    extra = hardship.extra_raiders
    raids = f"{abs(extra)} {'more' if extra > 0 else 'fewer'}" if extra else "as usual"
    return BriefedDifficulty(
        **hardship.model_dump(),
        text=(
            f"Raiders in each raid: {raids}. Size of waves: {hardship.wave_percent}%."
            f" Starting gold: {hardship.starting_gold_percent}%. Loot: {hardship.loot_percent}%."
        ),
    )
