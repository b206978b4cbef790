"""Using a boost: an item that has an effect and no slot (PLY-3)."""

from datetime import timedelta

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.ledger import MakeTransfer, move_of
from tallyhold_contracts.players import Bonus, BoostStarted, BoostTriggered, UseBoost, UsedBoost
from tallyhold_contracts.refusals import Invalid, Refusal
from tallyhold_core.rules.catalog import MAX_MINUTES
from tallyhold_core.service import Context, Decision, Payment, State
from tallyhold_players.bonuses import running
from tallyhold_players.rules import PlayerRules
from tallyhold_players.state import BOOSTS

USED_BOOSTS_ACCOUNT = "world:boosts"


def use_boost(state: State, command: UseBoost, context: Context[PlayerRules]) -> Decision:
    player, item = context.player, context.rules.world.catalog.get(command.item)
    if item is None or item.effect is None or item.slot is not None:
        raise Invalid(f"{command.item} is not a boost.", item=command.item)

    spend = move_of(player_account(player), USED_BOOSTS_ACCOUNT, item.id, 1, command.instances)
    transfer = MakeTransfer(reason="boost_used", reference=item.id, moves=[spend])
    if item.minutes is None or item.amount is None:
        triggered = BoostTriggered(player=player, item=item.id, effect=item.effect, amount=item.amount)
        answer = UsedBoost(item=item.id, effect=item.effect, amount=item.amount, ends_at=None)
        return Decision(answer=answer, pay=Payment(transfer, paid=[triggered]))

    bonus = Bonus(item=item.id, effect=item.effect, amount=item.amount)
    ends = {boost.item: boost.ends_at for boost in running(state, player, context)}
    left = ends.get(item.id, context.now) - context.now
    started = BoostStarted(
        player=player, bonus=bonus, minutes=item.minutes, seconds_left=left.total_seconds()
    )
    ends_at = context.now + left + timedelta(minutes=item.minutes)
    # Without a bound, enough uses would carry the end past the last date that can be written.
    if ends_at - context.now > timedelta(minutes=MAX_MINUTES):
        raise Refusal("limit_reached", f"{item.name} cannot be made to run any longer.", item=item.id)
    return Decision(
        answer=UsedBoost(**dict(bonus), ends_at=ends_at),
        pay=Payment(transfer, paid=[started], holds=[(BOOSTS, player)]),
    )
