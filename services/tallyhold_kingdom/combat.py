"""Blows, and what follows a fatal one."""

from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND
from tallyhold_kingdom import buildings, chests, fog, news, research, spoils, staff, temple, units
from tallyhold_kingdom.entities import Building, Caravan, Collector, Entity, Hero, Lair, Monster, Mortal, Unit
from tallyhold_kingdom.game import Game

_ONE_ATTACK_TICKS = 10 * TICKS_PER_SECOND


def engage(game: Game, unit: Unit, target: Mortal) -> bool:
    """Strike the target, or step toward it. False if there is no way to it."""
    progress = units.go(game, unit, (target.x, target.y), unit.reach + target.radius)
    if progress == "arrived":
        attack = unit.attack + (research.bonus(game, "hero_attack") if isinstance(unit, Hero) else 0)
        units.wait(game, unit, unit.strike_ticks)
        strike(game, unit, attack, target)
    return progress != "blocked"


def strike(game: Game, attacker: Entity, attack: int, target: Mortal) -> None:
    defense = target.defense + (research.bonus(game, "hero_defense") if isinstance(target, Hero) else 0)
    wound(game, target, max(1, attack - defense), attacker)


def wound(game: Game, target: Mortal, damage: int, attacker: Entity | None) -> None:
    if isinstance(target, Hero):
        damage = _after_wards(game, target, damage)
    elif isinstance(target, Caravan):
        news.tell(game, "caravan_attacked", target, damage)
    elif isinstance(target, Building):
        target.attacks += target.struck_tick is None or game.tick - target.struck_tick >= _ONE_ATTACK_TICKS
        target.struck_tick = game.tick
    target.hp -= damage
    if target.hp <= 0:
        _fall(game, target, attacker)
    elif isinstance(target, Building):
        buildings.ask_for_repair(game, target)
    elif isinstance(target, Monster) and isinstance(attacker, Unit) and not target.target:
        # Otherwise an archer could kill a short-sighted monster that never noticed.
        target.target = attacker.id


def _after_wards(game: Game, hero: Hero, damage: int) -> int:
    absorbed = min(hero.shield, damage)
    hero.shield -= absorbed
    if damage - absorbed >= hero.hp and hero.ring == "worn":
        hero.ring = "spent"
        news.tell(game, "ring_spent", hero)
        return 0
    return damage - absorbed


def _fall(game: Game, victim: Mortal, killer: Entity | None) -> None:
    if isinstance(victim, Building):
        game.score.buildings_lost += 1
        news.tell(game, "building_lost", victim, detail=victim.kind)
        buildings.take_down(game, victim)
    elif isinstance(victim, Lair):
        game.score.lairs_razed += 1
        news.tell(game, "lair_razed", victim, detail=victim.kind)
        del game.lairs[victim.id]
        spoils.share(game, victim, killer)
    elif isinstance(victim, Monster):
        # A spell can reach into the fog, and a count of what it killed there would tell of it.
        game.score.monsters_killed += fog.is_seen(game, victim.x, victim.y)
        news.tell(game, "death", victim, detail=victim.kind)
        units.remove(game, victim)
        spoils.share(game, victim, killer)
    elif isinstance(victim, Unit):
        game.score.caravans_lost += isinstance(victim, Caravan)
        game.score.collectors_lost += isinstance(victim, Collector)
        news.tell(game, "death", victim, chests.drop(game, victim), victim.kind)
        units.remove(game, victim)
        if isinstance(victim, Hero):
            temple.lay_to_rest(game, victim)
        else:
            staff.replace_later(game, victim)
