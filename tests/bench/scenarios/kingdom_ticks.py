"""The kingdom's engine on one core, in mid-game and with ten times the units on the same map."""

import statistics
import time
from unittest import mock

from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND, Recruit
from tallyhold_kingdom import buildings, chronicle, engine, gold, monsters, news, staff
from tallyhold_kingdom.bots.ruler_map import Realm
from tests.bench.report import Figure, progress

TICKS = 1000
NEWS_TICKS = 2000
# Recruits and monsters come in as others fall, so that the numbers hold for the whole run.
REFILL_TICKS = 50
HEROES, MONSTERS = 15, 20
TOWN = (
    *("warrior_guild", "ranger_guild", "cleric_guild", "wizard_guild", "necromancer_guild"),
    *("market", "market", "forge", "inn", "inn", "temple", "library", "tax_office", "trading_post"),
    *["guard_tower"] * 3,
    *["arcane_spire"] * 2,
    *["house"] * 2,
    *["wall"] * 5,
)


class MidGame:
    """30 buildings, 15 heroes and some 40 other units, times `scale` for the units."""

    def __init__(self, scale, seed):
        self.scale = scale
        self.game = game = engine.new_game(engine.load_rules({}), "demo_1", "normal", seed)
        kinds = {
            name: kind.model_copy(update={"places": kind.places * scale})
            for name, kind in game.rules.buildings.items()
        }
        game.rules = game.rules.model_copy(update={"buildings": kinds})
        game.explored[:] = [2**76 - 1] * game.ground.height
        gold.move(game, "windfalls", gold.WORLD, gold.TREASURY, 10**7)
        for kind in TOWN:
            view = engine.map_view(game)
            offer = next(offer for offer in view.crown.buildings if offer.building_type == kind)
            at = Realm(view).site_for(offer, game.castle.at)
            buildings.add_level(game, buildings.lay_site(game, kind, at))
        for building in [
            each for each in game.buildings.values() if each.kind == "castle" or "guild" in each.kind
        ]:
            buildings.add_level(game, building)
        for building in game.buildings.values():
            for _ in range((scale - 1) * building.level):
                staff.hire_for_level(game, building)
        self.run(300)

    def refill(self):
        game = self.game
        guilds = engine.map_view(game).crown.recruits
        places = [guild.building for guild in guilds for _ in range(guild.places)]
        for guild in places[: HEROES * self.scale - len(game.heroes)]:
            hero = game.heroes[int(engine.give_order(game, Recruit(building=guild)))]
            gold.move(game, "loot", gold.WORLD, hero.account, 300)
        for number in range(MONSTERS * self.scale - len(game.monsters)):
            if spot := monsters.arrival_spot(game):
                monsters.spawn(game, game.chance.pick(game.level.roaming.cast), spot, raiding=number % 4 == 3)
        engine.take_gold_moves(game)

    def run(self, ticks, after_tick=lambda: None):
        """Returns the processor's seconds for the ticks alone, and the mean number of units."""
        seconds, units = 0, []
        for _ in range(ticks // REFILL_TICKS):
            self.refill()
            started = time.process_time()
            for _ in range(REFILL_TICKS):
                engine.tick(self.game)
                after_tick()
            seconds += time.process_time() - started
            units.append(len(self.game.monsters) + len(list(self.game.folk())))
        if self.game.ending:
            raise RuntimeError("the mission ended, so its ticks did no work")
        return seconds, statistics.mean(units)


def cost_of_news(seed):
    """The percentage that they add. Two copies of one game take turns, so that both meet the same machine."""
    told, silent = MidGame(1, seed), MidGame(1, seed)
    hushed = [step for step in engine.TICK_ORDER if step is not chronicle.give_tips]

    def nothing(*args, **fields):
        pass

    told_seconds = silent_seconds = 0
    for _ in range(NEWS_TICKS // REFILL_TICKS):
        told_seconds += told.run(REFILL_TICKS)[0]
        with (
            mock.patch.multiple(news, tell=nothing, announce=nothing),
            mock.patch.object(chronicle, "write", nothing),
            mock.patch.object(engine, "TICK_ORDER", hushed),
        ):
            silent_seconds += silent.run(REFILL_TICKS)[0]
    if told.game.flows != silent.game.flows or told.game.fact_count <= silent.game.fact_count:
        raise RuntimeError("the two were not the same game with and without its news")
    return 100 * (told_seconds / silent_seconds - 1)


def one_round(seed):
    seconds, units = MidGame(1, seed).run(TICKS)
    crowded_seconds, crowded_units = MidGame(10, seed).run(TICKS)
    streamed, frames = MidGame(1, seed), []
    watch = engine.Watch(streamed.game)
    streamed_seconds, _ = streamed.run(TICKS, lambda: frames.append(watch.changes().model_dump_json()))
    kb_per_second = sum(map(len, frames)) / 1000 / TICKS * TICKS_PER_SECOND
    progress(f"  {units:.0f} units: {seconds:.2f} s; {crowded_units:.0f} units: {crowded_seconds:.2f} s")
    # Deaths keep a crowd from being exactly ten times as large, which must not flatter the figure.
    crowding = crowded_seconds / seconds * (10 * units / crowded_units)
    return TICKS / seconds, crowding, TICKS / streamed_seconds, kb_per_second, cost_of_news(seed)


def measure(options):
    rounds = [one_round(seed) for seed in range(options.rounds)]
    speed, crowding, streamed, size, told = map(statistics.median, zip(*rounds, strict=True))
    yield Figure("kingdom: mid-game", speed, "ticks/s", at_least=1000)
    yield Figure("kingdom: cost of ten times the units", crowding, "times", decimals=1, at_most=12)
    yield Figure("kingdom: mid-game, with each tick's changes as JSON", streamed, "ticks/s")
    yield Figure("kingdom: those changes", size, "KB/s", decimals=1, at_most=10)
    yield Figure("kingdom: what the chronicle and cues add to a tick", told, "%", decimals=1, at_most=20)
