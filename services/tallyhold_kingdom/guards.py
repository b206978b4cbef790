"""Guards keep to an anchor: a building that they circle, or a necromancer whom they trail (KIN-18)."""

from tallyhold_kingdom import combat, fog, research, units
from tallyhold_kingdom.entities import Building, Guard, Hero
from tallyhold_kingdom.game import Game

_CORNERS = ((1, 1), (1, -1), (-1, -1), (-1, 1))


def act(game: Game) -> None:
    for guard in game.awake(game.guards):
        if guard.inside:
            units.come_out(game, guard)
        if building := game.buildings.get(guard.home):
            if not _fight(game, guard, building, game.rules.guards.leash_tiles):
                _circle(game, guard, building)
        elif necromancer := game.heroes.get(guard.home):
            if not _fight(game, guard, necromancer, game.rules.bone_guards.leash_tiles):
                _trail(game, guard, necromancer)
        else:
            units.remove(game, guard)


def shoot_from_towers(game: Game) -> None:
    if game.tick % game.rules.towers.strike_ticks:
        return
    for tower in game.buildings.values():
        kind = game.rules.buildings[tower.kind]
        if kind.attack and tower.level and (foe := fog.monster_near(game, tower, kind.sight)):
            combat.strike(game, tower, kind.attack * tower.level + research.bonus(game, "tower_attack"), foe)


def _fight(game: Game, guard: Guard, anchor: Building | Hero, leash_tiles: int) -> bool:
    foe = fog.monster_near(game, anchor, leash_tiles)
    if foe is None:
        return False
    guard.activity = "fighting"
    return combat.engage(game, guard, foe)


def _circle(game: Game, guard: Guard, building: Building) -> None:
    guard.activity = "patrolling"
    (dx, dy), tiles = _CORNERS[guard.corner], building.radius + 2
    corner = building.x + dx * tiles, building.y + dy * tiles
    if not game.ground.is_open(*corner) or units.go(game, guard, corner) != "walking":
        guard.corner = (guard.corner + 1) % len(_CORNERS)
        units.wait(game, guard)
        guard.heal(1)


def _trail(game: Game, guard: Guard, necromancer: Hero) -> None:
    guard.activity = "following"
    if units.go(game, guard, necromancer.at, game.rules.bone_guards.trail_tiles) == "arrived":
        units.wait(game, guard, guard.step_ticks)
