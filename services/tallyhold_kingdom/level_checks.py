"""Finds what would keep a level from being played or won, and names the field."""

from collections.abc import Collection, Iterator

from tallyhold_contracts.kingdom_game import Point
from tallyhold_core.rules import unknown
from tallyhold_kingdom.ground import Ground, distance, door_of, square
from tallyhold_kingdom.levels import Conditions, Level
from tallyhold_kingdom.settings import Settings


def unknown_names(level: Level, rules: Settings, level_ids: Collection[str]) -> Iterator[str]:
    buildings = [kind for kind in rules.buildings if kind != "castle"]
    for number, placed in enumerate(level.buildings, 1):
        yield from unknown(f"buildings[{number}].kind", [placed.kind], "a building to place", buildings)
    for number, placed in enumerate(level.lairs, 1):
        yield from unknown(f"lairs[{number}].kind", [placed.kind], "a lair", rules.lairs)
    for number, placed in enumerate(level.monsters, 1):
        yield from unknown(f"monsters[{number}].kind", [placed.kind], "a monster", rules.monsters)
    for number, scripted in enumerate(level.script, 1):
        yield from unknown(f"script[{number}].event", [scripted.event], "an event", rules.events)
    yield from unknown("roaming.cast", level.roaming.cast, "a monster", rules.monsters)
    yield from unknown("random_events.events", level.random_events.events, "an event", rules.events)
    for number, hidden in enumerate(level.discoveries, 1):
        yield from unknown(f"discoveries[{number}].besiegers", hidden.besiegers, "a monster", rules.monsters)
        yield from unknown(f"discoveries[{number}].guardian", [hidden.guardian], "a monster", rules.monsters)
        yield from unknown(f"discoveries[{number}].lair", [hidden.lair], "a lair", rules.lairs)
    yield from unknown("next_level", [level.next_level], "a level", level_ids)


def bad_places(level: Level, rules: Settings) -> Iterator[str]:
    ground = Ground(level.tiles)
    sites = [("castle", "castle", level.castle)]
    sites += [(f"buildings[{n}].at", each.kind, each.at) for n, each in enumerate(level.buildings, 1)]
    doors = []
    for field, kind, (x, y) in sites:
        radius = rules.buildings[kind].radius
        if not all(ground.is_open(*tile) for tile in square(x, y, radius)):
            yield f"{field}: the {kind} at [{x}, {y}] is off the map, or on an obstacle or another building"
            return
        ground.set_blocked(x, y, radius, blocked=True)
        if kind != "wall":
            doors.append((field, door_of(x, y, radius)))
    if blocked := [(field, door) for field, door in doors if not ground.is_open(*door)]:
        yield from (f"{field}: its door, at {list(door)}, is blocked" for field, door in blocked)
        return
    places: dict[str, list[Point | None]] = {
        "lairs": [each.at for each in level.lairs],
        "monsters": [each.at for each in level.monsters],
        "chests": [each.at for each in level.chests],
        "discoveries": [each.at for each in level.discoveries],
        "script": [each.at for each in level.script],
    }
    for table, points in places.items():
        for number, at in enumerate(points, 1):
            if at and not (ground.is_open(*at) and ground.connects(doors[0][1], at)):
                yield f"{table}[{number}].at: {list(at)} cannot be reached on foot from the castle"


def hopeless_goals(level: Level, rules: Settings) -> Iterator[str]:
    """Those that no play could meet, and those that need none."""
    parts: dict[str, Conditions] = {f"plans[{number}]": plan for number, plan in enumerate(level.plans, 1)}
    for field, asked in (parts or {"victory": level.victory}).items():
        if not asked.asks_something():
            yield f"{field}: must set {' or '.join(Conditions.model_fields)}"
    for field, asked in ({"victory": level.victory} | parts).items():
        yield from (f"{field}.{fault}" for fault in _faults_of(asked, level, rules))


def _faults_of(asked: Conditions, level: Level, rules: Settings) -> Iterator[str]:
    placed = [monster.kind for monster in level.monsters]
    yield from unknown("slay", asked.slay, "among the level's monsters", placed)
    if asked.raze_lairs and not level.lairs:
        yield "raze_lairs: the level has no lairs, so it would be won at once"
    if asked.castle_level > (top := len(rules.buildings["castle"].prices)):
        yield f"castle_level: the castle's top level is {top}"
    # With plans, time runs out before the last tick is judged.
    last_tick = level.victory.within_ticks
    if last_tick and asked.hold_out_ticks > last_tick - bool(level.plans):
        yield f"hold_out_ticks: time runs out first, at tick {last_tick}"
    if asked.caravan_trips and not _can_have_a_caravan(level, rules):
        yield "caravan_trips: no ground that can be reached is far enough from the castle for a trading post"


def _can_have_a_caravan(level: Level, rules: Settings) -> bool:
    if any(rules.buildings[placed.kind].caravans for placed in level.buildings):
        return True
    ground = Ground(level.tiles)
    region = ground.region(level.castle)
    return any(
        distance((x, y), level.castle) >= kind.castle_distance
        and all(ground.is_open(*tile) for tile in [*square(x, y, kind.radius), door_of(x, y, kind.radius)])
        and region >> ground.index(x, y) & 1
        for kind in rules.buildings.values()
        if kind.caravans
        for y in range(ground.height)
        for x in range(ground.width)
    )
