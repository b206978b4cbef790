"""A whole population of bots. Its caller keeps the time, and says how much of it they play."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count, cycle, product
from math import ceil
from statistics import fmean
from typing import NamedTuple

from tallyhold_bots.adventurer import REFUSALS, Adventurer
from tallyhold_bots.dice import Dice
from tallyhold_bots.guilds import TECHNOLOGY, BotGuild
from tallyhold_bots.market import WHOLE_PAGE, Market
from tallyhold_bots.owner import Owner
from tallyhold_bots.pay import Pay
from tallyhold_bots.population import MOST_VISITS_A_DAY, Kind, Population
from tallyhold_client import AsyncClient
from tallyhold_core.rules import RuleFiles, default_files
from tallyhold_core.rules.toml import table_of
from tallyhold_core.rules.world_file import PACKAGE, WORLD_FILE

_COLORS = ("Amber", "Ashen", "Cobalt", "Copper", "Crimson", "Ivory", "Jade", "Onyx", "Silver", "Violet")
_ANIMALS = ("Badger", "Crane", "Fox", "Heron", "Lynx", "Marten", "Otter", "Raven", "Stag", "Viper", "Wolf")
_BANNERS = ("Company", "Wardens", "League", "Lances", "Circle", "Watch", "Banner")
_FEWEST_GUILDS = 5
"""With fewer, the league draws no battlefield."""
_FIGHTS_A_TURN = 5
_AT_ONCE = 128
"""Enough to share commits, and few enough that the bots of a large crowd do not all want the same lots."""


class Pastime(NamedTuple):
    """Something that one bot, or one guild of them, does so many times a day."""

    times_a_day: float
    do: Callable[[datetime, Dice], Awaitable[object]]


def bot_ids() -> Iterator[str]:
    return (f"bot-{number}" for number in count(1))


class Crowd:
    """`server` has the server key. The same seed gives the same bots the same visits, under any rules.

    A game knows its own eras, and the technology for the war. The crowd reads them in `rules`.
    """

    market: Market
    kinds: dict[str, str]
    """Each player's kind. Like `market`, it is known once they have gathered."""

    def __init__(
        self,
        server: AsyncClient,
        population: Population,
        ids: Sequence[str],
        seed: int,
        rules: RuleFiles | None = None,
    ) -> None:
        self.adventurers: list[Adventurer] = []
        self.guilds: list[BotGuild] = []
        self._ids = ids
        self._server = server
        self._population = population
        self._eras = table_of(rules or {}, WORLD_FILE, default_files(PACKAGE))["eras"]
        self._technology = table_of(rules or {}, "league.toml", {}).get("technology", TECHNOLOGY)
        self._dice = Dice(seed)
        self._guild_dice = Dice(f"guilds {seed}")
        self._pastimes: list[Pastime] = []

    async def gather(self, now: datetime, pay: Pay | None = None) -> None:
        """Learn the game. Without `pay`, that is fitted to its prices.

        A fighter who is in a guild already plays for it. The others found new ones.
        """
        self.market = market = await Market.read(self._server.acting_for(self._ids[0]))
        market.pay = pay or market.pay
        await market.look(now)
        population = self._population.playing(market.game.systems)
        self.kinds = dict(zip(self._ids, population.spread_over(len(self._ids)), strict=True))
        loot = market.loot(population.loot_weights)
        for id, name in self.kinds.items():
            kind = population.kinds[name]
            bot = Adventurer(self._server, id, kind, market, loot, self.allowances_of(kind), now)
            self.adventurers.append(bot)
            self._pastimes.append(Pastime(float(kind.visits), bot.visit))
            if kind.city_visits and market.has("city"):
                self._add_owner(Owner(self._server.acting_for(id)), float(kind.city_visits))
        if market.has("battlefield"):
            await self._gather_guilds([bot for bot in self.adventurers if bot.kind.fights])

    def allowances_of(self, kind: Kind) -> dict[str, float]:
        wanted = {**(self.market.pay.allowances if kind.scaled else {}), **self._population.allowances}
        return {
            each: a_day for each, a_day in wanted.items() if a_day and each in self.market.game.currencies
        }

    async def give_names(self) -> None:
        names = [" ".join(words) for words in product(_COLORS, _ANIMALS)]
        self._dice.shuffle(names)
        for id, name in zip(self._ids, cycle(names)):
            with suppress(*REFUSALS):
                await self._server.players.edit(id, name=name)

    async def play(self, now: datetime, days: float) -> None:
        """Do at this moment what they would do in so much time, though nothing twice."""
        dice = self._dice
        due = [each for each in self._pastimes if dice.random() < each.times_a_day * days]
        if not due:
            return
        # Or the same kinds would always reach the auction house first.
        dice.shuffle(due)
        await self.market.look(now)
        for first in range(0, len(due), _AT_ONCE):
            some = due[first : first + _AT_ONCE]
            await asyncio.gather(*(_do(each, now, Dice(dice.getrandbits(64))) for each in some))

    def _add_owner(self, owner: Owner, times_a_day: float) -> None:
        self._pastimes.append(Pastime(times_a_day, lambda now, dice: owner.visit()))

    async def _gather_guilds(self, fighters: Sequence[Adventurer]) -> None:
        if not fighters:
            return
        members_of: dict[str | None, list[Adventurer]] = defaultdict(list)
        for bot in fighters:
            members_of[(await self._server.players.get(bot.id)).guild].append(bot)
        free = members_of.pop(None, [])
        for id, members in members_of.items():
            await self._add_guild(str(id), "", members)
        ranking = self._server.acting_for(fighters[0].id).league.ranking(limit=WHOLE_PAGE)
        taken = {each.guild async for each in ranking}
        numbers = (number for number in count(1) if f"bots-{number}" not in taken)
        size = max(1, min(self._population.guild_size, len(fighters) // _FEWEST_GUILDS))
        for first, number in zip(range(0, len(free), size), numbers, strict=False):
            await self._add_guild(f"bots-{number}", _guild_name(number - 1), free[first : first + size])

    async def _add_guild(self, id: str, name: str, members: Sequence[Adventurer]) -> None:
        dice = Dice(self._guild_dice.getrandbits(64))
        guild = BotGuild(self._server, id, name, {bot.id: dice.choice(self._eras) for bot in members}, dice)
        with suppress(*REFUSALS):
            await guild.found(self._technology)
        fights = fmean(bot.kind.fights for bot in members)
        turns = min(ceil(fights / _FIGHTS_A_TURN), MOST_VISITS_A_DAY)
        whole, part = divmod(fights / turns, 1)

        async def take_turn(now: datetime, dice: Dice) -> None:
            await guild.take_turn(int(whole) + (dice.random() < part))
            await guild.claim_new_rewards()

        self.guilds.append(guild)
        self._pastimes.append(Pastime(turns, take_turn))


async def _do(pastime: Pastime, now: datetime, dice: Dice) -> None:
    with suppress(*REFUSALS):
        await pastime.do(now, dice)


def _guild_name(number: int) -> str:
    """No two are alike, since the numbers of colors and of banners share no factor."""
    lap, rest = divmod(number, len(_COLORS) * len(_BANNERS))
    return f"{_COLORS[rest % len(_COLORS)]} {_BANNERS[rest % len(_BANNERS)]} {lap + 1 if lap else ''}".strip()
