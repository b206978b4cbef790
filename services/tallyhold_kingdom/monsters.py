"""Monsters roam near their haunt, or raid the kingdom (KIN-4)."""

from collections.abc import Iterable

from tallyhold_contracts.kingdom_game import Point
from tallyhold_kingdom import bandits, combat, fog, units
from tallyhold_kingdom.entities import Monster, Unit
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.ground import distance, within

_ARRIVAL_DRAWS = 20


def spawn(game: Game, kind: str, at: Point, *, lair: int = 0, raiding: bool = False) -> Monster | None:
    """None when the map holds as many as it may."""
    if len(game.monsters) >= game.rules.limits.monsters:
        return None
    return create(game, kind, at, home=lair, raiding=raiding)


def march(game: Game, kinds: Iterable[str], at: Point) -> None:
    """On the castle, and in file, or they would all stand on one tile."""
    for number, kind in enumerate(kinds):
        if raider := spawn(game, kind, at, raiding=True):
            units.wait(game, raider, number * raider.step_ticks)


def create(game: Game, kind: str, at: Point, *, home: int, raiding: bool = False) -> Monster:
    rules = game.rules.monsters[kind]
    at = game.ground.nearest_open(*at)
    activity = ("stealing" if rules.steals else "raiding") if raiding else "roaming"
    return units.create(
        game, Monster, kind, rules, at, haunt=at, home=home, name=rules.name or "", activity=activity
    )


def arrival_spot(game: Game) -> Point | None:
    """Far from the castle but with a way toward it, and unexplored if the draws find such a place."""
    ground, castle, tiles, found = game.ground, game.castle.at, game.rules.wilds.arrival_tiles, None
    for _ in range(_ARRIVAL_DRAWS):
        spot = game.chance.below(ground.width), game.chance.below(ground.height)
        if not within(spot, castle, tiles) and ground.connects(spot, castle, tiles):
            found = spot
            if not fog.is_seen(game, *spot):
                break
    return found


def wander_in(game: Game) -> None:
    roaming = game.level.roaming
    if not roaming.cast or game.tick % roaming.every_ticks:
        return
    strays = sum(not monster.home and monster.activity == "roaming" for monster in game.monsters.values())
    if strays < roaming.most and (spot := arrival_spot(game)):
        spawn(game, game.chance.pick(roaming.cast), spot)


def act(game: Game) -> None:
    for monster in game.awake(game.monsters):
        if game.ending:
            return
        if monster.activity == "roaming":
            _roam(game, monster)
        elif monster.activity == "raiding" or not bandits.act(game, monster):
            _raid(game, monster)


def _prey(game: Game, monster: Monster) -> Unit | None:
    """It keeps to one victim until that one is well out of sight."""
    prey = units.find_folk(game, monster.target) if monster.target else None
    if prey is None or prey.inside or not within(prey.at, monster.at, monster.sight + monster.sight // 2):
        prey = game.folk_grid.nearest(monster.x, monster.y, monster.sight)
    monster.target = prey.id if prey else 0
    return prey


def _roam(game: Game, monster: Monster) -> None:
    rules = game.rules.wilds
    if prey := _prey(game, monster):
        near_haunt = within(prey.at, monster.haunt, rules.leash_tiles)
        if (near_haunt or units.in_reach(monster, prey)) and combat.engage(game, monster, prey):
            return
        monster.target = 0
    if monster.path:
        units.go(game, monster, monster.goal)
        return
    units.wait(game, monster)
    if game.tick >= monster.pause_until and (spot := units.spot_near(game, monster.haunt, rules.roam_tiles)):
        units.go(game, monster, spot)
        monster.pause_until = game.tick + len(monster.path) * monster.step_ticks + rules.pause_ticks
        # One with no lair has no reason to stay, and drifts toward the smoke of the town.
        if not monster.home and not monster.name and monster.path:
            monster.haunt = min(spot, monster.haunt, key=lambda at: distance(at, game.castle.at))


def _raid(game: Game, monster: Monster) -> None:
    if (prey := _prey(game, monster)) and combat.engage(game, monster, prey):
        return
    monster.target = 0
    grid, x, y = game.building_grid, monster.x, monster.y
    building = grid.nearest(x, y, monster.sight, lambda building: building.kind != "wall")
    if combat.engage(game, monster, building or game.castle):
        return
    # With no way round, it breaks whatever is nearest.
    nearest = grid.nearest(x, y, game.ground.width + game.ground.height)
    if nearest and not combat.engage(game, monster, nearest):
        monster.activity, monster.haunt = "roaming", monster.at
