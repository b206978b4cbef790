"""How anyone comes into the game, walks, goes indoors and leaves."""

from typing import Any, Literal

from tallyhold_contracts.kingdom_game import Point
from tallyhold_kingdom import fog, paths
from tallyhold_kingdom.entities import Building, Entity, Monster, Unit
from tallyhold_kingdom.game import Game, U
from tallyhold_kingdom.settings import Body

Progress = Literal["arrived", "walking", "blocked"]

GLANCE_TICKS = 5
"""How often someone who is waiting looks around."""


def create(game: Game, cls: type[U], kind: str, body: Body, at: Point, **own: Any) -> U:
    unit = cls(
        id=game.new_id(wild=cls is Monster),
        kind=kind,
        x=at[0],
        y=at[1],
        hp=body.hp,
        max_hp=body.hp,
        attack=body.attack,
        defense=body.defense,
        reach=body.reach,
        sight=body.sight,
        step_ticks=body.step_ticks,
        road_step_ticks=body.road_step_ticks,
        strike_ticks=body.strike_ticks,
        **own,
    )
    _table(game, unit)[unit.id] = unit
    if isinstance(unit, Monster):
        game.monster_grid.add(unit)
    elif not unit.inside:
        come_out(game, unit)
    return unit


def remove(game: Game, unit: Unit) -> None:
    unit.hp = 0
    del _table(game, unit)[unit.id]
    if isinstance(unit, Monster):
        game.monster_grid.discard(unit)
    else:
        game.folk_grid.discard(unit)


def find_folk(game: Game, unit_id: int) -> Unit | None:
    for table in game.heroes, game.guards, game.collectors, game.caravans, game.workers, game.villagers:
        if unit_id in table:
            return table[unit_id]
    return None


def go_in(game: Game, unit: Unit, building: Building) -> None:
    """Indoors a unit is off the map and out of reach. Its place stays the door."""
    game.folk_grid.discard(unit)
    unit.inside = building.id
    unit.path.clear()


def come_out(game: Game, unit: Unit) -> None:
    unit.inside = 0
    game.folk_grid.add(unit)
    fog.reveal(game, unit.x, unit.y, unit.sight)


def wait(game: Game, unit: Unit, ticks: int = GLANCE_TICKS) -> None:
    unit.wake_tick = game.tick + ticks


def in_reach(unit: Unit, target: Entity) -> bool:
    reach = unit.reach + target.radius
    return abs(target.x - unit.x) <= reach and abs(target.y - unit.y) <= reach


def go(game: Game, unit: Unit, goal: Point, reach: int = 0, *, by_road: bool = False) -> Progress:
    """Take one step toward `goal`, unless within `reach` of it, and sleep for as long as the step takes."""
    x, y, path, ground = unit.x, unit.y, unit.path, game.ground
    if abs(goal[0] - x) <= reach and abs(goal[1] - y) <= reach:
        path.clear()
        return "arrived"
    if not path or (goal != unit.goal and _has_strayed(unit, goal)) or not ground.can_step(x, y, *path[-1]):
        found = (paths.find_route if by_road else paths.find_path)(ground, (x, y), goal, reach)
        if not found:
            path.clear()
            wait(game, unit)
            return "blocked"
        path, unit.path, unit.goal = found, found, goal
    x, y = path.pop()
    place(game, unit, x, y)
    ticks = unit.road_step_ticks if ground.road[ground.index(x, y)] else unit.step_ticks
    if unit.haste_until > game.tick:
        ticks = max(1, ticks * 100 // game.rules.shops.speed_percent)
    unit.wake_tick = game.tick + ticks
    return "walking"


def place(game: Game, unit: Unit, x: int, y: int) -> None:
    if isinstance(unit, Monster):
        game.monster_grid.move(unit, x, y)
    else:
        game.folk_grid.move(unit, x, y)
        fog.reveal(game, x, y, unit.sight)


def spot_near(game: Game, around: Point, tiles: int) -> Point | None:
    """A tile drawn at random, or None if the draw fell on one that cannot be walked on."""
    spot = around[0] + game.chance.between(-tiles, tiles), around[1] + game.chance.between(-tiles, tiles)
    return spot if game.ground.is_open(*spot) else None


def _has_strayed(unit: Unit, goal: Point) -> bool:
    """A long path still serves a quarry that has moved a little, which spares a search at every step."""
    return max(abs(goal[0] - unit.goal[0]), abs(goal[1] - unit.goal[1])) > len(unit.path) // 3


def _table(game: Game, unit: Unit) -> dict[int, Any]:
    tables: dict[str, dict[int, Any]] = {
        "hero": game.heroes,
        "monster": game.monsters,
        "collector": game.collectors,
        "caravan": game.caravans,
        "worker": game.workers,
        "guard": game.guards,
        "villager": game.villagers,
    }
    return tables[unit.category]
