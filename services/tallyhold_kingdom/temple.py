"""The fallen, and their return (KIN-3)."""

from tallyhold_contracts.kingdom_game import Revive
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import gold, guilds, lookup, news, units
from tallyhold_kingdom.entities import Hero
from tallyhold_kingdom.game import Game


def lay_to_rest(game: Game, hero: Hero) -> None:
    game.fallen[hero.id] = hero
    if len(game.fallen) > game.rules.limits.fallen:
        del game.fallen[next(iter(game.fallen))]


def revival_price(game: Game, hero: Hero) -> int:
    return game.rules.heroes.revival_price + game.rules.heroes.revival_price_per_level * hero.level


def revive(game: Game, order: Revive) -> int:
    hero = lookup.by_id(game.fallen, order.hero, "fallen hero")
    if not (temples := game.standing("temple")):
        raise Refusal("building_needed", "Only a temple can revive the fallen.", building_type="temple")
    guilds.require_room_for_a_hero(game)
    price = revival_price(game, hero)
    gold.spend(game, "resurrection", price)
    del game.fallen[hero.id]
    hero.x, hero.y = temples[0].door
    hero.hp, hero.morale, hero.unhappy_since = hero.max_hp, game.rules.morale.start, None
    hero.activity, hero.path, hero.recovering = "idle", [], False
    hero.home = hero.target = hero.foe = 0
    guilds.find_guild(game, hero)
    game.heroes = dict(sorted([*game.heroes.items(), (hero.id, hero)]))
    units.come_out(game, hero)
    news.tell(game, "revived", hero, price)
    return hero.id
