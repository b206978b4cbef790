"""When a player can claim a reward again, and whether their streak still stands (REW-2, REW-3)."""

from datetime import datetime, timedelta

from tallyhold_core.server_time import next_midnight
from tallyhold_core.service import Context
from tallyhold_core.times import if_ahead
from tallyhold_rewards.rules import RewardRules
from tallyhold_rewards.settings import Terms
from tallyhold_rewards.state import Progress

_EXCUSE = timedelta(hours=1)


def next_after(claimed_at: datetime, terms: Terms, rules: RewardRules) -> datetime:
    if terms.cooldown_seconds is None:
        return next_midnight(claimed_at, rules.world.timezone)
    return claimed_at + timedelta(seconds=terms.cooldown_seconds)


def waits_until(progress: Progress, terms: Terms, context: Context[RewardRules]) -> datetime | None:
    """The time that the player was given, or that of the present rules if it is sooner."""
    if progress.claimed_at is None or progress.next_at is None:
        return None
    if terms.daily and progress.streak:  # A new time zone must not bring a second claim in one day.
        return if_ahead(progress.next_at, context.now)
    mended = next_after(progress.claimed_at, terms, context.rules)
    return if_ahead(min(progress.next_at, mended), context.now)


def streak(id: str, progress: Progress, context: Context[RewardRules]) -> int:
    """It stands through each missed day that had an hour of outage, or ended in one."""
    terms, table = context.rules.terms[id], context.rules.tables.get(id)
    start, end = progress.next_at, progress.streak_ends_at
    if not (terms.daily and start and end):
        return 0
    if context.now < end:
        return progress.streak
    outages = context.outages.of_any_cause({*terms.amounts, *(table.assets if table else ())})
    while end <= context.now:
        if outages.within(start, end) < _EXCUSE and not outages.lasted_until(end):
            return 0
        start, end = end, next_midnight(end, context.rules.world.timezone)
    return progress.streak
