"""Claiming a reward (REW-2)."""

from collections import Counter

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.ledger import MakeTransfer, moves_between
from tallyhold_contracts.refusals import Forbidden, NotFound, Refusal
from tallyhold_contracts.rewards import Claim, ClaimReward, RewardClaimed
from tallyhold_core.drops import UNTOLD, DropTable
from tallyhold_core.server_time import next_midnight
from tallyhold_core.service import Context, Decision, Payment, State
from tallyhold_core.unique_items import first_copies, owned_among, unique_among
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
    unless_owned = first_copies(claimed.granted, context.player, context.rules.world)
    transfer = MakeTransfer(reason=command.id, moves=moves, unless_owned=unless_owned)
    table = context.rules.tables.get(command.id)
    payment = Payment(
        transfer,
        paid=[claimed],
        holds=[subject],
        concerns=table.assets if table else (),
        untold=UNTOLD if table else {},
    )
    return Decision(answer=answer, pay=payment)


def on_offer(id: str, streak: int, context: Context[RewardRules]) -> tuple[dict[str, int], DropTable | None]:
    """What a claim gives for certain and what it draws from, less the unique items that the player owns."""
    terms, table = context.rules.terms[id], context.rules.tables.get(id)
    unique = unique_among(terms.amounts, context.rules.world)
    owned = owned_among(unique | table.unique if table else unique, context.player, context)
    certain = {
        asset: 1 if asset in unique else amount
        for asset, amount in amounts.on_day(terms, streak).items()
        if asset not in owned
    }
    return certain, table.without(owned | unique) if table else None


def _outcome(id: str, terms: Terms, progress: Progress, context: Context[RewardRules]) -> RewardClaimed:
    next_at, zone = timing.next_after(context.now, terms, context.rules), context.rules.world.timezone
    streak = timing.streak(id, progress, context) + 1 if terms.daily else 0

    drawn, misses = Counter[str](), 0
    certain, table = on_offer(id, streak, context)
    if table:
        # The same until a claim is paid, so that one which the ledger refuses is no second chance.
        chance = context.draw(f"reward {id} {progress.claims} {context.player}")
        drawn, misses = table.draw([chance] * terms.draws, progress.misses)
    return RewardClaimed(
        player=context.player,
        reward=id,
        granted=amounts.with_coin_gain(
            Counter(certain) + drawn,
            context.standing,
            context.rules.world.main_currency,
        ),
        next_at=next_at,
        streak=streak,
        streak_ends_at=next_midnight(next_at, zone) if streak else None,
        misses=misses,
    )
