"""What heroes gain from a kill: loot, plunder, experience and levels (KIN-3, KIN-20, KIN-31)."""

from tallyhold_contracts.kingdom_game import Flow
from tallyhold_core.rounding import divided_up
from tallyhold_kingdom import bounties, gold, morale, news, tills
from tallyhold_kingdom.entities import Entity, Guard, Hero, Lair, Monster
from tallyhold_kingdom.game import Game


def share(game: Game, victim: Monster | Lair, killer: Entity | None) -> None:
    """Heroes near a kill share it, if one of them made it or had taken the bounty on it."""
    if isinstance(killer, Guard):
        killer = game.heroes.get(killer.home)
    near = game.folk_grid.around(victim.x, victim.y, game.rules.heroes.share_tiles)
    victors = [unit for unit in near if isinstance(unit, Hero)]
    if isinstance(killer, Hero):
        killer.kills += 1
        victors = victors or [killer]
    else:
        victors = [hero for hero in victors if _is_after(game, hero, victim)]
    bounties.settle_kill(game, victim, victors)
    if not victors:
        return
    if isinstance(victim, Lair):
        lair = game.rules.lairs[victim.kind]
        loot, plunder, experience = 0, lair.plunder, lair.experience
    else:
        monster = game.rules.monsters[victim.kind]
        loot, plunder, experience = monster.loot, victim.stolen, monster.experience
    ways = len(victors)
    loots = gold.split(loot * game.hardship.loot_percent // 100, ways)
    for hero, own_loot, own_plunder in zip(victors, loots, gold.split(plunder, ways), strict=True):
        _earn(game, hero, "loot", own_loot * game.rules.traits[hero.trait].loot_percent // 100)
        _earn(game, hero, "plunder", own_plunder)
        _learn(game, hero, divided_up(experience, ways))
        morale.please(game, hero)


def _is_after(game: Game, hero: Hero, victim: Monster | Lair) -> bool:
    bounty = game.bounties.get(hero.target)
    return bounty is not None and bounty.target == victim.id


def _earn(game: Game, hero: Hero, flow: Flow, amount: int) -> None:
    gold.move(game, flow, gold.WORLD, hero.account, amount)
    if guild := game.buildings.get(hero.home):
        tills.take_share(game, "loot_tax", hero.account, guild, amount)


def _learn(game: Game, hero: Hero, experience: int) -> None:
    rules, hero_class = game.rules.heroes, game.rules.classes[hero.kind]
    hero.experience += experience
    while hero.level < rules.max_level and hero.experience >= hero.level * rules.experience_per_level:
        hero.experience -= hero.level * rules.experience_per_level
        hero.level += 1
        hero.attack += hero_class.attack_per_level
        hero.max_hp += hero_class.hp_per_level
        hero.hp += hero_class.hp_per_level
        news.tell(game, "level_gained", hero, detail=str(hero.level))
