"""Recruits, their guilds, and the relief that keeps a kingdom from having none (KIN-3, KIN-33)."""

from tallyhold_contracts.kingdom_game import Recruit
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import construction, gold, lookup, news, units
from tallyhold_kingdom.entities import Building, Hero
from tallyhold_kingdom.game import Game


def free_places(game: Game, guild: Building) -> int:
    members = sum(hero.home == guild.id for hero in game.heroes.values())
    return game.rules.buildings[guild.kind].places * guild.level - members


def require_room_for_a_hero(game: Game) -> None:
    if len(game.heroes) >= (limit := game.rules.limits.heroes):
        raise Refusal("limit_reached", f"A kingdom holds at most {limit} heroes.", limit=limit)


def recruit(game: Game, order: Recruit) -> int:
    rules = game.rules
    guild = lookup.finished_building(game, order.building)
    if (class_name := rules.buildings[guild.kind].hero_class) is None:
        raise Refusal("not_a_guild", "Heroes are recruited at guilds.")
    if free_places(game, guild) <= 0:
        raise Refusal("guild_full", "That guild has no place free.")
    require_room_for_a_hero(game)
    hero_class = rules.classes[class_name]
    gold.require(game, hero_class.price)
    taken = {hero.name for hero in game.heroes.values()}
    hero = units.create(
        game,
        Hero,
        class_name,
        hero_class,
        guild.door,
        home=guild.id,
        name=game.chance.pick(
            [name for name in rules.heroes.names if name not in taken] or rules.heroes.names
        ),
        trait=game.chance.pick(sorted(rules.traits)),
        morale=rules.morale.start,
        sleep_tick=game.tick + rules.heroes.awake_ticks,
    )
    purse = min(rules.heroes.starting_gold, hero_class.price)
    gold.move(game, "recruitment", gold.TREASURY, hero.account, purse)
    gold.spend(game, "recruitment", hero_class.price - purse)
    game.score.heroes_recruited += 1
    news.tell(game, "recruit", hero, hero_class.price, class_name)
    return hero.id


def find_guild(game: Game, hero: Hero) -> None:
    """One who has no guild joins the first of their class that has a place."""
    for guild in game.buildings.values():
        if game.rules.buildings[guild.kind].hero_class == hero.kind and free_places(game, guild) > 0:
            hero.home = guild.id
            return


def relieve_treasury(game: Game) -> None:
    if game.tick < game.relief_tick or game.tick % units.GLANCE_TICKS:
        return
    kinds = game.rules.buildings
    # A site counts as a guild: it is paid for, so the kingdom is in no dead end.
    if any(kinds[building.kind].hero_class for building in game.buildings.values()):
        return
    allowed = [kind for kind in kinds.values() if kind.hero_class and kind.castle_level <= game.castle.level]
    cheapest = min((construction.price_of_next(kind, 0) for kind in allowed), default=0)
    if (short := cheapest - gold.held(game, gold.TREASURY)) > 0:
        gold.move(game, "windfalls", gold.WORLD, gold.TREASURY, short)
        game.relief_tick = game.tick + game.rules.taxes.relief_ticks
        news.tell(game, "relief", game.castle, short)
