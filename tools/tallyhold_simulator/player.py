"""A bot player, and one visit of theirs to the game. What they do in a system is up to its bots."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from tallyhold_client import AsyncClient, Forbidden, Invalid, NotFound, Refused
from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.ledger import Wallet
from tallyhold_simulator.dice import Dice
from tallyhold_simulator.market import DAY, WHOLE_PAGE, Market
from tallyhold_simulator.population import ALLOWANCE, LOOT, Kind

REFUSALS = (Refused, Forbidden, NotFound, Invalid)
"""Others play at the same time, and an operator may change the rules, so a bot takes a no and plays on."""


class Player:
    """A bot that does quests, finds loot and claims gifts. `client` acts for it.

    `server` has the server key. `loot` has the weight of each item that it can find, and `allowances` its
    other currencies a day.
    """

    def __init__(
        self,
        server: AsyncClient,
        id: str,
        kind: Kind,
        market: Market,
        loot: Mapping[str, float],
        allowances: Mapping[str, float],
        now: datetime,
    ) -> None:
        self.id = id
        self.kind = kind
        self.client = server.acting_for(id)
        self.quests = market.pay.quests_of(kind)
        """What each pays it a day."""
        self.kept: Counter[str] = Counter()
        """What it bought to keep."""
        self.most_money = 0
        """The most of the main currency that it has had."""
        self._server = server
        self._market = market
        self._loot = loot
        self._allowances = allowances
        self._paid_until = now
        self._ready_at: dict[str, datetime] = {}

    async def arrive(self, now: datetime, dice: Dice) -> "Visit":
        """Its pay is rolled first, so that it is the same whatever the rules then make it do."""
        with suppress(*REFUSALS):
            await self._earn(now, dice)
        await self._claim_gifts(now)
        wallet = await self.client.wallet()
        spare = {
            asset: quantity
            for asset, held in wallet.balances.items()
            if asset in self._market.spoils and (quantity := held - self.kept[asset]) > 0
            # Only all of an item's copies can be sold without naming them.
            if quantity == held or not self._market.catalog[asset].instanced
        }
        return Visit(self, now, dice, wallet, wallet.balances.get(self._market.currency, 0), spare)

    async def copies(self, amounts: Mapping[str, int]) -> list[str] | None:
        """The ids of so many of the copies in its wallet, for those of these assets that are instanced."""
        ids, wallet = [], player_account(self.id)
        for asset, amount in amounts.items():
            if (item := self._market.catalog.get(asset)) and item.instanced:
                owned = await self.client.instances.mine(item=asset, limit=WHOLE_PAGE).page()
                ids += [copy.id for copy in owned.items if copy.account == wallet][:amount]
        return ids or None

    async def _earn(self, now: datetime, dice: Dice) -> None:
        """What the game's server would have paid since the last visit."""
        days = max(0, (now - self._paid_until) / DAY)
        self._paid_until = max(now, self._paid_until)
        grant, loot = self._server.ledger.grant, self._loot
        for quest, a_day in self.quests.items():
            if money := dice.about(days * a_day):
                await grant(self.id, {self._market.currency: money}, reason=quest, source="world:quests")
        if loot and (pieces := dice.about(days * self.kind.loot)):
            found = dice.choices(list(loot), list(loot.values()), k=pieces)
            await grant(self.id, Counter(found), reason=LOOT, source="world:loot")
        allowances = self._allowances.items()
        if allowed := {each: units for each, a_day in allowances if (units := dice.about(days * a_day))}:
            await grant(self.id, allowed, reason=ALLOWANCE, source="world:quests")

    async def _claim_gifts(self, now: datetime) -> None:
        for gift in self._market.gifts:
            is_for_it = not gift.needs_grant or gift.id in self.kind.grants
            if is_for_it and self._ready_at.get(gift.id, now) <= now:
                with suppress(*REFUSALS):
                    self._ready_at[gift.id] = (await gift.claim(self.client, gift.id)).next_at


@dataclass
class Visit:
    """A player's visit, which goes from one system to the next. Each keeps `money` and `spare` true."""

    player: Player
    now: datetime
    dice: Dice
    wallet: Wallet
    """As it was once they had been paid."""
    money: int
    """What they have of the main currency."""
    spare: dict[str, int]
    """The loot that they still mean to part with."""
