"""Claiming a reward (REW-2)."""

from collections import Counter

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.ledger import MakeTransfer, moves_between
from tallyhold_contracts.refusals import Forbidden, NotFound, Refusal
from tallyhold_contracts.rewards import Claim, ClaimReward, RewardClaimed
from tallyhold_core.server_time import next_midnight
from tallyhold_core.service import Context, Decision, Payment, State
from tallyhold_rewards import amounts, timing
from tallyhold_rewards.rules import RewardRules
from tallyhold_rewards.settings import Terms
from tallyhold_rewards.state import PROGRESS, Progress

REWARDS_ACCOUNT = "world:rewards"


def claim(state: State, command: ClaimReward, context: Context[RewardRules]) -> Decision:
    terms = context.rules.terms.get(command.id)
    if terms is None:
        raise NotFound(f"There is no reward {command.id}.")
    if terms.claimed_by == "server" and context.actor.role == "player":
        raise Forbidden("Only the game's server can grant this reward.")
    subject = PROGRESS, (context.player, command.id)
    if next_at := timing.waits_until(state[subject], terms, context):
        raise Refusal("cooling_down", f"Come back at {next_at:%F %T} UTC.", next_at=next_at)

    claimed = _outcome(command.id, terms, state[subject], context)
    answer = Claim(granted=claimed.granted, streak=claimed.streak, next_at=claimed.next_at)
    if not claimed.granted:
        return Decision([claimed], answer)
    moves = moves_between(REWARDS_ACCOUNT, player_account(context.player), claimed.granted)
    transfer = MakeTransfer(reason=command.id, moves=moves)
    return Decision(answer=answer, pay=Payment(transfer, paid=[claimed], holds=[subject]))


def _outcome(id: str, terms: Terms, progress: Progress, context: Context[RewardRules]) -> RewardClaimed:
    next_at, zone = timing.next_after(context.now, terms, context.rules), context.rules.world.timezone
    streak = timing.streak(id, progress, context) + 1 if terms.daily else 0

    drawn, misses = Counter[str](), 0
    if table := context.rules.tables.get(id):
        # The same until a claim is paid, so that one which the ledger refuses is no second chance.
        chance = context.draw(f"reward {id} {progress.claims} {context.player}")
        drawn, misses = table.draw(terms.draws, progress.misses, chance)
    return RewardClaimed(
        player=context.player,
        reward=id,
        granted=amounts.with_coin_gain(
            Counter(amounts.on_day(terms, streak)) + drawn,
            context.standing,
            context.rules.world.main_currency,
        ),
        next_at=next_at,
        streak=streak,
        streak_ends_at=next_midnight(next_at, zone) if streak else None,
        misses=misses,
    )
