"""Rewards are gifts to the bots: each claims those that are ready, and the hunter looks for loops in them."""

from tallyhold_client import AsyncClient
from tallyhold_contracts.rewards import Claim, Reward
from tallyhold_rewards.bots.gauge import NOUN, RewardsGauge
from tallyhold_simulator.market import WHOLE_PAGE
from tallyhold_simulator.systems import Bots, Gift, Kind


class RewardsBots(Bots[Kind]):
    gauge = RewardsGauge

    async def gifts(self, player: AsyncClient) -> list[Gift]:
        return [_as_gift(each, self.market.currency) async for each in player.rewards.list(limit=WHOLE_PAGE)]


def _as_gift(reward: Reward, currency: str) -> Gift:
    drawn = sum(
        row.overall_chance * row.amount / len(row.assets) for row in reward.drops if currency in row.assets
    )
    return Gift(
        id=reward.id,
        noun=NOUN,
        claim=_claim,
        assets={*reward.amounts, *(asset for row in reward.drops for asset in row.assets)},
        expected=reward.amounts.get(currency, 0) + reward.draws * drawn,
        cooldown_seconds=reward.cooldown_seconds,
        is_ready=reward.next_at is None,
        needs_grant=reward.claimed_by != "player",
        boosted_by="coin_gain",
    )


async def _claim(player: AsyncClient, id: str) -> Claim:
    return await player.rewards.claim(id)
