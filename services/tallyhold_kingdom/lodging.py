"""Where heroes sleep and recover: their guild, an inn, or failing those a camp (KIN-11, KIN-13, KIN-14)."""

from tallyhold_kingdom import gold, news, shops, units
from tallyhold_kingdom.entities import Building, Hero
from tallyhold_kingdom.game import Game


def seek(game: Game, hero: Hero) -> None:
    places = (place for place in game.buildings.values() if _would_lodge(game, hero, place))
    if place := shops.most_convenient(game, hero, places):
        hero.activity, hero.target, hero.set_out_tick = "seeking_rest", place.id, game.tick
    else:
        hero.activity, hero.target = "camping", 0
        hero.rest_until = game.tick + game.rules.lodging.sleep_ticks


def walk_to_bed(game: Game, hero: Hero) -> bool:
    """False if the bed is gone or cut off."""
    place = game.buildings.get(hero.target)
    if place is None or (progress := units.go(game, hero, place.door)) == "blocked":
        return False
    if progress == "walking":
        return True
    if not _would_lodge(game, hero, place):
        return False
    rules = game.rules.lodging
    if place.kind == "inn":
        shops.charge(game, hero, place, "leisure", rules.bed_price)
        shops.note_visit(game, hero, place, rules.bed_price, ["bed"])
        news.tell(game, "bed", place, rules.bed_price)
    units.go_in(game, hero, place)
    hero.activity, hero.rest_until = "resting", game.tick + rules.sleep_ticks
    units.wait(game, hero, rules.rest_ticks)
    return True


def rest(game: Game, hero: Hero) -> bool:
    """False once the hero is up again."""
    rules = game.rules.lodging
    if not hero.inside:
        hero.heal(rules.camp_hp)
    elif hero.inside == hero.home:
        hero.heal(rules.guild_hp)
        _draw_ration(game, hero)
    else:
        hero.heal(rules.inn_hp)
    if game.tick < hero.rest_until or hero.is_below(game.rules.heroes.recovered_percent):
        units.wait(game, hero, rules.rest_ticks)
        return True
    if hero.inside:
        units.come_out(game, hero)
    hero.recovering, hero.sleep_tick = False, game.tick + game.rules.heroes.awake_ticks
    return False


def free_rooms(game: Game, inn: Building, asking: Hero | None = None) -> int:
    """A room is taken from the moment that someone sets out for it."""
    guests = sum(hero.target == inn.id and hero is not asking for hero in game.heroes.values())
    return game.rules.buildings[inn.kind].places * inn.level - guests


def _would_lodge(game: Game, hero: Hero, place: Building) -> bool:
    if place.kind != "inn":
        return place.id == hero.home
    return gold.held(game, hero.account) >= game.rules.lodging.bed_price and free_rooms(game, place, hero) > 0


def _draw_ration(game: Game, hero: Hero) -> None:
    rules = game.rules
    if (
        hero.potions
        or game.tick < hero.ration_tick
        or gold.held(game, hero.account) >= rules.shops.potion_price
    ):
        return
    hero.potions, hero.ration_tick = 1, game.tick + rules.lodging.ration_ticks
    news.tell(game, "ration", hero)
