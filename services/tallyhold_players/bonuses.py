"""What a player's boosts and worn items give at this moment (PLY-3 to PLY-5).

They follow the catalog, so that a mistaken amount or duration ends with its correction.
"""

from collections.abc import Mapping
from datetime import datetime

from tallyhold_contracts.items import Slot
from tallyhold_contracts.players import Bonus, RunningBoost
from tallyhold_core.service import Context, State
from tallyhold_players.rules import PlayerRules
from tallyhold_players.state import BOOSTS, Run


def running(state: State, player: str, context: Context[PlayerRules]) -> list[RunningBoost]:
    boosts = []
    for run in state[BOOSTS, player].values():
        if context.now < (end := _end(run, context)):
            bonus = _as_in_catalog(run.bonus, None, context.rules)
            boosts.append(
                RunningBoost.of_checked(
                    item=bonus.item, effect=bonus.effect, amount=bonus.amount, ends_at=end
                )
            )
    return boosts


def worn(equipment: Mapping[Slot, Bonus], rules: PlayerRules) -> dict[Slot, Bonus]:
    return {slot: _as_in_catalog(bonus, slot, rules) for slot, bonus in equipment.items()}


def _as_in_catalog(bonus: Bonus, slot: Slot | None, rules: PlayerRules) -> Bonus:
    """An item that the catalog no longer has for this use keeps the bonus that it began with."""
    item = rules.world.catalog.get(bonus.item)
    if item is None or item.slot != slot or item.effect is None or item.amount is None:
        return bonus
    return Bonus.of_checked(item=item.id, effect=item.effect, amount=item.amount)


def _end(run: Run, context: Context[PlayerRules]) -> datetime:
    """It is no longer than the present rules would have made it, and downtime uses up none of it."""
    item, end = context.rules.world.catalog.get(run.bonus.item), run.ends_at
    if item and item.minutes and item.minutes < run.minutes:
        end = run.since + (end - run.since) * (item.minutes / run.minutes)
    return context.outages.downtime.postpone(end, run.since, context.now)
