"""A hero's turn: stay alive, fight what is in sight, and otherwise go on with an errand (KIN-3, KIN-16)."""

from tallyhold_kingdom import combat, errands, lodging, morale, news, skills, units
from tallyhold_kingdom.entities import Hero
from tallyhold_kingdom.game import Game


def act(game: Game) -> None:
    for hero in game.awake(game.heroes):
        if not hero.inside:
            if hero.hp < hero.max_hp:
                _see_to_wounds(game, hero)
            skills.use(game, hero)
            if _fight(game, hero):
                continue
        errands.carry_on(game, hero)


def _see_to_wounds(game: Game, hero: Hero) -> None:
    rules = game.rules
    if hero.potions and hero.is_below(rules.shops.drink_below_percent):
        hero.potions -= 1
        hero.heal(rules.shops.potion_hp)
        news.tell(game, "potion_drunk", hero)
    nerve = rules.heroes.retreat_below_percent * rules.traits[hero.trait].retreat_percent // 100
    if hero.is_below(nerve) and not hero.recovering:
        hero.recovering, hero.retreated_from = True, hero.target
        morale.change(hero, -rules.morale.retreat)
        news.tell(game, "retreat", hero)
        errands.hurry(game, hero)
        lodging.seek(game, hero)


def _fight(game: Game, hero: Hero) -> bool:
    foe = game.monsters.get(hero.foe)
    if foe is None or not units.in_reach(hero, foe):
        foe = game.monster_grid.nearest(hero.x, hero.y, hero.sight)
    # One who retreats runs if there is anywhere to run to, and otherwise only defends themself.
    if foe and hero.recovering and not (hero.activity == "camping" and units.in_reach(hero, foe)):
        foe = None
    hero.foe = foe.id if foe and combat.engage(game, hero, foe) else 0
    return hero.foe != 0
