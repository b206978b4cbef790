"""A whole population of bots. Its caller keeps the time, and says how much of it they play."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import cycle, product
from typing import NamedTuple

from tallyhold_bots.adventurer import REFUSALS, Adventurer
from tallyhold_bots.dice import Dice
from tallyhold_bots.guilds import BotGuild
from tallyhold_bots.owner import Owner
from tallyhold_bots.population import Population
from tallyhold_client import AsyncClient
from tallyhold_contracts.items import Item

_COLORS = ("Amber", "Ashen", "Cobalt", "Copper", "Crimson", "Ivory", "Jade", "Onyx", "Silver", "Violet")
_ANIMALS = ("Badger", "Crane", "Fox", "Heron", "Lynx", "Marten", "Otter", "Raven", "Stag", "Viper", "Wolf")
_BANNERS = ("Company", "Wardens", "League", "Lances", "Circle", "Watch", "Banner")
_ERAS = ("bronze", "iron", "medieval", "colonial", "industrial", "modern")
_TURNS_A_DAY = 2
_AT_ONCE = 8


class Pastime(NamedTuple):
    """Something that one bot, or one guild of them, does so many times a day."""

    times_a_day: float
    do: Callable[[datetime], Awaitable[object]]


class Crowd:
    """`server` has the server key. The same seed gives the same bots."""

    def __init__(self, server: AsyncClient, population: Population, size: int, seed: int) -> None:
        self.adventurers: list[Adventurer] = []
        self.guilds: list[BotGuild] = []
        self._server = server
        self._population = population
        self._size = size
        self._dice = Dice(seed)
        self._pastimes: list[Pastime] = []

    async def gather(self, now: datetime) -> None:
        """Name the bots, and found their guilds."""
        catalog = {item.id: item async for item in self._server.acting_for("bot-1").shop.catalog()}
        loot = _loot(catalog, self._population)
        names = [" ".join(words) for words in product(_COLORS, _ANIMALS)]
        self._dice.shuffle(names)
        for number, (kind, name) in enumerate(zip(self._population.spread_over(self._size), cycle(names)), 1):
            bot = Adventurer(self._server, f"bot-{number}", kind, catalog, loot, self._own_dice(), now)
            with suppress(*REFUSALS):
                await self._server.players.edit(bot.id, name=name)
            self.adventurers.append(bot)
            self._pastimes.append(Pastime(float(kind.visits), bot.visit))
            if kind.city_visits:
                self._add_owner(Owner(self._server.acting_for(bot.id)), float(kind.city_visits))
        for number, members in enumerate(self._fighters()):
            await self._add_guild(number, members)

    async def play(self, now: datetime, days: float) -> None:
        """Do at this moment what they would do in so much time."""
        due = [each for each in self._pastimes if self._dice.random() < each.times_a_day * days]
        for first in range(0, len(due), _AT_ONCE):
            await asyncio.gather(*(_do(each, now) for each in due[first : first + _AT_ONCE]))

    def _own_dice(self) -> Dice:
        return Dice(self._dice.getrandbits(64))

    def _fighters(self) -> Iterator[list[Adventurer]]:
        fighters, size = [bot for bot in self.adventurers if bot.kind.fights], self._population.guild_size
        return (fighters[first : first + size] for first in range(0, len(fighters), size))

    def _add_owner(self, owner: Owner, times_a_day: float) -> None:
        self._pastimes.append(Pastime(times_a_day, lambda now: owner.visit()))

    async def _add_guild(self, number: int, members: list[Adventurer]) -> None:
        lap, rest = divmod(number, len(_COLORS) * len(_BANNERS))
        name = f"{_COLORS[rest % len(_COLORS)]} {_BANNERS[rest % len(_BANNERS)]} {lap + 1 if lap else ''}"
        eras = {bot.id: self._dice.choice(_ERAS) for bot in members}
        guild = BotGuild(self._server, f"bots-{number + 1}", name.strip(), eras, self._own_dice())
        with suppress(*REFUSALS):
            await guild.found()

        async def take_turn(now: datetime) -> None:
            await guild.claim_rewards()
            await guild.take_turn(max(1, members[0].kind.fights // _TURNS_A_DAY))

        self.guilds.append(guild)
        self._pastimes.append(Pastime(_TURNS_A_DAY, take_turn))


async def _do(pastime: Pastime, now: datetime) -> None:
    with suppress(*REFUSALS):
        await pastime.do(now)


def _loot(catalog: Mapping[str, Item], population: Population) -> dict[str, float]:
    """A rarity's weight is shared among its items."""
    found = {item.id: item.rarity for item in catalog.values() if item.rarity and item.sell_price}
    items_of = Counter(found.values())
    weights = population.loot_weights
    return {item: weights[rarity] / items_of[rarity] for item, rarity in found.items() if weights.get(rarity)}
