"""What a player's boosts and worn items give at this moment (PLY-3 to PLY-5).

They follow the catalog, so that a mistaken amount or duration ends with its correction.
"""

from collections.abc import Mapping
from datetime import datetime

from tallyhold_contracts.items import Slot
from tallyhold_contracts.players import Bonus, RunningBoost
from tallyhold_core.service import Context, State
from tallyhold_players.rules import PlayerRules
from tallyhold_players.state import BOOSTS, CUTS, Run


def running(state: State, player: str, context: Context[PlayerRules]) -> list[RunningBoost]:
    return [
        RunningBoost(**dict(_as_in_catalog(run.bonus, None, context.rules)), ends_at=end)
        for run in state[BOOSTS, player].values()
        if context.now < (end := _end(state, run, context))
    ]


def worn(equipment: Mapping[Slot, Bonus], rules: PlayerRules) -> dict[Slot, Bonus]:
    return {slot: _as_in_catalog(bonus, slot, rules) for slot, bonus in equipment.items()}


def _as_in_catalog(bonus: Bonus, slot: Slot | None, rules: PlayerRules) -> Bonus:
    """An item that the catalog no longer has for this use keeps the bonus that it began with."""
    item = rules.world.catalog.get(bonus.item)
    if item is None or item.slot != slot or item.effect is None or item.amount is None:
        return bonus
    return Bonus.of_checked(item=item.id, effect=item.effect, amount=item.amount)


def _end(state: State, run: Run, context: Context[PlayerRules]) -> datetime:
    """Downtime uses up none of it, and a cut shrinks what was left of it then."""
    since, end, minutes, downtime = run.since, run.ends_at, run.minutes, context.outages.downtime
    for cut in state[CUTS, run.bonus.item][run.cuts_before :]:
        since, end = cut.at, downtime.postpone(end, since, cut.at)
        if cut.at < end and cut.minutes < minutes:
            end, minutes = cut.at + (end - cut.at) * (cut.minutes / minutes), cut.minutes
    return downtime.postpone(end, since, context.now)
