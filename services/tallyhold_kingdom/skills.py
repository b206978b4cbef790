"""The heals, shields and summons that heroes learn with their levels (KIN-3, KIN-18)."""

from tallyhold_kingdom import news, units
from tallyhold_kingdom.entities import Guard, Hero
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.settings import Skill


def known(game: Game, hero: Hero) -> list[str]:
    return [name for name, level in game.rules.classes[hero.kind].skills.items() if hero.level >= level]


def use(game: Game, hero: Hero) -> None:
    for name, level in game.rules.classes[hero.kind].skills.items():
        if hero.level < level or game.tick < hero.skill_ticks.get(name, 0):
            continue
        skill = game.rules.skills[name]
        used = _heal(game, hero, skill) | _shield(game, hero, skill) | _raise_bones(game, hero, skill)
        # Looking for a use is most of the cost, so one who found none does not look again at once.
        hero.skill_ticks[name] = game.tick + (skill.cooldown_ticks if used else 2 * units.GLANCE_TICKS)
        if used:
            news.tell(game, "skill", hero, detail=name)


def _allies(game: Game, hero: Hero) -> list[Hero]:
    return [unit for unit in game.folk_grid.around(hero.x, hero.y, hero.sight) if isinstance(unit, Hero)]


def _worst_off(heroes: list[Hero]) -> Hero:
    return min(heroes, key=lambda hero: hero.hp * 100 // hero.max_hp)


def _heal(game: Game, hero: Hero, skill: Skill) -> bool:
    hurt = [ally for ally in _allies(game, hero) if ally.hp + skill.heal <= ally.max_hp] if skill.heal else []
    if hurt:
        _worst_off(hurt).heal(skill.heal)
    return bool(hurt)


def _shield(game: Game, hero: Hero, skill: Skill) -> bool:
    bare = [ally for ally in _allies(game, hero) if not ally.shield] if skill.shield and hero.foe else []
    if bare:
        _worst_off(bare).shield = skill.shield
    return bool(bare)


def _raise_bones(game: Game, hero: Hero, skill: Skill) -> bool:
    if (
        not skill.bone_guards
        or sum(each.home == hero.id for each in game.guards.values()) >= skill.bone_guards
    ):
        return False
    units.create(game, Guard, "bone_guard", game.rules.bone_guards, hero.at, home=hero.id)
    return True
