"""Seeing a season's rewards, and claiming one (LEA-9)."""

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.league import (
    ClaimedPrize,
    ClaimSeasonReward,
    GetSeasonRewards,
    Prize,
    SeasonRewardClaimed,
    SeasonRewards,
)
from tallyhold_contracts.ledger import MakeTransfer, moves_between
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Context, Decision, Payment, Reader, Span, State
from tallyhold_league.rules import LeagueRules
from tallyhold_league.seasons import find_season, reward_for
from tallyhold_league.state import CALENDAR, EARNED, SEASON, UNCLAIMED, WORLD

REWARDS_ACCOUNT = "world:league"
MAX_UNCLAIMED_SHOWN = 100


async def get_rewards(reader: Reader[LeagueRules], _query: GetSeasonRewards) -> SeasonRewards:
    player = reader.actor.player
    earned = await reader.scan(Span(UNCLAIMED, [(player,)]), MAX_UNCLAIMED_SHOWN) if player else []

    def look(state: State, context: Context[LeagueRules]) -> SeasonRewards:
        unclaimed = [prize for each in earned if (prize := _as_corrected(state, each)).reward]
        if season := state[SEASON, (state[CALENDAR, WORLD].season,)]:
            return SeasonRewards(
                season=season.number, map=season.map, rewards=season.rewards, unclaimed=unclaimed
            )
        first = context.rules.maps[0]
        return SeasonRewards(
            season=None, map=first, rewards=context.rules.rewards[first], unclaimed=unclaimed
        )

    return await reader.look(look)


def claim(state: State, command: ClaimSeasonReward, context: Context[LeagueRules]) -> Decision:
    """If the ledger refuses, as for a full wallet, the reward stays to be claimed."""
    player, number = context.player, command.number
    earned = state[EARNED, (player, number)]
    if earned is None or not (prize := _as_corrected(state, earned.prize)).reward:
        raise _why_not(state, number, context)
    if earned.claimed:
        raise Refusal("already_claimed", f"You have claimed your reward for season {number}.")

    moves = moves_between(REWARDS_ACCOUNT, player_account(player), prize.reward)
    return Decision(
        answer=ClaimedPrize(**prize.model_dump(exclude={"reward"}), granted=prize.reward),
        pay=Payment(
            MakeTransfer(reason="league_reward", reference=f"season:{number}", moves=moves),
            paid=[SeasonRewardClaimed(season=number, player=player)],
            holds=[(EARNED, (player, number))],
        ),
    )


def _as_corrected(state: State, prize: Prize) -> Prize:
    return prize.model_copy(update={"reward": reward_for(state, prize.season, prize.league, prize.place)})


def _why_not(state: State, number: int, context: Context[LeagueRules]) -> Refusal:
    if context.now < find_season(state, number).ends_at:
        return Refusal("season_running", "Rewards can be claimed once the battle has ended.")
    calendar = state[CALENDAR, WORLD]
    if number == calendar.season and calendar.results_awaited:
        return Refusal("results_pending", "The season's results are still coming in. Try again shortly.")
    return Refusal("nothing_to_claim", f"You earned no reward in season {number}.")
