"""What heroes buy at the forge, the market and the library, and which shop they choose (KIN-7 to KIN-15)."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tallyhold_contracts.kingdom_game import Flow
from tallyhold_kingdom import fog, gold, morale, names, news, tills
from tallyhold_kingdom.entities import Building, Hero, Visit
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import distance

SHOPS = ("forge", "market", "library")

_LAST_VISITS = 6


class Ware(NamedTuple):
    name: Literal["weapon", "armor", "draught", "ring", "potion", "speed_potion", "study"]
    """A draught is a healing potion that is drunk at the counter."""
    price: int
    flow: Flow


def open_for_custom(game: Game) -> list[Building]:
    return [shop for shop in game.buildings.values() if shop.kind in tills.WITH_CUSTOM and shop.level]


def best_shop(game: Game, hero: Hero) -> Building | None:
    purse = gold.held(game, hero.account)
    # Otherwise they would turn round at the door, and buy every tier on what is really one visit.
    just_left = hero.last_shop if game.tick < hero.revisit_tick else 0
    shops = (
        shop
        for shop in game.buildings.values()
        if shop.kind in SHOPS
        and shop.id != just_left
        and any(ware.price <= purse for ware in wanted(game, hero, shop.kind, shop.level))
    )
    return most_convenient(game, hero, shops)


def most_convenient(game: Game, hero: Hero, places: Iterable[Building]) -> Building | None:
    by_distance = sorted(places, key=lambda place: felt_distance(game, hero, place))
    return next((place for place in by_distance if game.ground.connects(hero.at, place.door)), None)


def felt_distance(game: Game, hero: Hero, place: Building) -> int:
    rules = game.rules.shops
    scared = fog.monster_near(game, place, rules.scare_tiles)
    return distance(hero.at, place.at) + (rules.scare_penalty_tiles if scared else 0)


def wanted(game: Game, hero: Hero, kind: str, level: int) -> Iterator[Ware]:
    """What such a shop stocks and the hero lacks, in the order of buying."""
    rules = game.rules.shops
    if kind == "forge":
        if hero.weapon < level:
            yield Ware("weapon", rules.tier_price * (hero.weapon + 1), "equipment")
        if hero.armor < level:
            yield Ware("armor", rules.tier_price * (hero.armor + 1), "equipment")
    elif kind == "library" and hero.studies < level:
        yield Ware("study", rules.study_price * (hero.studies + 1), "study")
    elif kind == "market" and level:
        if hero.is_below(rules.drink_below_percent):
            yield Ware("draught", rules.potion_price, "provisions")
        if hero.ring == "none" and level >= rules.ring_level:
            yield Ware("ring", rules.ring_price, "equipment")
        for _ in range(rules.potion_limit - hero.potions):
            yield Ware("potion", rules.potion_price, "provisions")
        if level >= rules.speed_potion_level:
            for _ in range(rules.speed_potion_limit - hero.speed_potions):
                yield Ware("speed_potion", rules.speed_potion_price, "provisions")


def serve(game: Game, hero: Hero, shop: Building) -> None:
    """Nothing is paid or promised before this, so nothing that happened on the way can cost the hero."""
    hero.last_shop, hero.revisit_tick = shop.id, game.tick + game.rules.shops.revisit_ticks
    bought = []
    for ware in list(wanted(game, hero, shop.kind, shop.level)):
        if ware.price <= gold.held(game, hero.account):
            charge(game, hero, shop, ware.flow, ware.price)
            _hand_over(game, hero, ware)
            news.tell(game, "lesson" if ware.name == "study" else "purchase", shop, ware.price, ware.name)
            bought.append(ware)
    note_visit(game, hero, shop, sum(ware.price for ware in bought), [ware.name for ware in bought])


def note_visit(game: Game, hero: Hero, shop: Building, spent: int, goods: list[str]) -> None:
    shop.visits += 1
    shop.revenue += spent
    shop.travel_ticks += game.tick - hero.set_out_tick
    visit = Visit(names.mention(hero), game.tick, spent, goods)
    shop.last_visits = [*shop.last_visits, visit][-_LAST_VISITS:]


def charge(game: Game, hero: Hero, shop: Building, flow: Flow, price: int) -> None:
    gold.move(game, flow, hero.account, shop.shop, price)
    tills.take_share(game, "shop_tax", shop.shop, shop, price)
    morale.please(game, hero)


def _hand_over(game: Game, hero: Hero, ware: Ware) -> None:
    rules = game.rules.shops
    match ware.name:
        case "weapon":
            hero.weapon += 1
            hero.attack += rules.attack_per_tier
        case "armor":
            hero.armor += 1
            hero.defense += rules.defense_per_tier
        case "draught":
            hero.heal(rules.potion_hp)
        case "ring":
            hero.ring = "worn"
        case "potion":
            hero.potions += 1
        case "speed_potion":
            hero.speed_potions += 1
        case "study":
            hero.studies += 1
            hero.attack += rules.study_attack
            hero.max_hp += rules.study_hp
            hero.hp += rules.study_hp
