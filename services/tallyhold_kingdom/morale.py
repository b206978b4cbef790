"""How content heroes are, and what the unhappy ones do (KIN-3, KIN-17)."""

from tallyhold_kingdom import gold, guilds, news, research, units
from tallyhold_kingdom.entities import Hero, Monster
from tallyhold_kingdom.game import Game


def change(hero: Hero, points: int) -> None:
    hero.morale = max(0, min(100, hero.morale + points))


def please(game: Game, hero: Hero) -> None:
    change(hero, game.rules.morale.pleasure)


def review(game: Game) -> None:
    rules = game.rules.morale
    if game.tick % rules.review_ticks:
        return
    for hero in list(game.heroes.values()):
        if not hero.home:
            guilds.find_guild(game, hero)
        gloom = rules.boredom + game.rules.traits[hero.trait].gloom
        change(hero, -gloom if hero.home else -gloom - rules.without_guild)
        if hero.morale >= rules.unhappy_below:
            hero.unhappy_since = None
        elif hero.unhappy_since is None:
            hero.unhappy_since = game.tick
            news.tell(game, "hero_unhappy", hero)
        elif game.tick - hero.unhappy_since >= rules.leave_ticks:
            _leave(game, hero)


def _leave(game: Game, hero: Hero) -> None:
    purse = gold.move_all(game, "lost", hero.account, gold.WORLD)
    if game.chance.happens(game.rules.morale.hostile_percent):
        armed = game.rules.monsters["renegade"].model_copy(
            update={
                "hp": hero.max_hp,
                "attack": hero.attack + research.bonus(game, "hero_attack"),
                "defense": hero.defense + research.bonus(game, "hero_defense"),
                "reach": hero.reach,
            }
        )
        renegade = units.create(
            game, Monster, "renegade", armed, hero.at, haunt=hero.at, name=hero.name, stolen=purse
        )
        renegade.activity = "roaming"
        news.tell(game, "hero_turned", renegade, detail=hero.name)
    else:
        news.tell(game, "hero_left", hero, detail=hero.name)
    units.remove(game, hero)
