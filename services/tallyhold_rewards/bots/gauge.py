"""The rewards' gauge: those that a simulation could not measure."""

from collections.abc import Iterator

from msgspec import Struct

from tallyhold_simulator.systems import Finding, Gauge, Run
from tallyhold_simulator.words import listed

NOUN = "reward"


class RewardsFigures(Struct):
    """`--json` prints them, so none is ever renamed. `rewards` are all the reasons that count as such."""

    rewards: list[str]
    rewards_not_played: list[str]
    rewards_named_as_pay: list[str]


class RewardsGauge(Gauge):
    async def figures(self, run: Run) -> RewardsFigures:
        kinds = [self.scene.population.kinds[name] for name in run.kinds]
        granted = {id for kind in kinds for id in kind.grants}
        paid = {reason for kind in kinds for reason in kind.reasons}
        rewards = [gift for gift in self.market.gifts if gift.noun == NOUN]
        return RewardsFigures(
            rewards=run.gifts_called(NOUN),
            rewards_not_played=[each.id for each in rewards if each.needs_grant and each.id not in granted],
            rewards_named_as_pay=[each.id for each in rewards if each.id in paid],
        )

    @staticmethod
    def findings(run: Run) -> Iterator[Finding]:
        figures = run.of(RewardsFigures)
        if figures.rewards_not_played:
            names = listed([f"`{each}`" for each in figures.rewards_not_played])
            text = f"Nobody got {names}: only a server grants that, and no kind has it in `grants`."
            yield Finding("rewards", text)
        for reward in figures.rewards_named_as_pay:
            text = (
                f"`{reward}` names both a reward and what the population is paid, so this report counts the"
                " two as one. Rename either."
            )
            yield Finding("rewards", text, warning=True)
