"""Reads `kingdom.toml` and the levels, and refuses names and places that lead nowhere."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from tallyhold_contracts.kingdom_game import Difficulty, Point
from tallyhold_core.rules import RuleFiles, RulesError, default_files, read_toml
from tallyhold_core.spreadsheet import Problems, choices_hint, quoted
from tallyhold_kingdom.ground import Ground, square
from tallyhold_kingdom.levels import Level
from tallyhold_kingdom.settings import Settings

KINGDOM_FILE = "kingdom.toml"
PACKAGE = "tallyhold_kingdom"
LEVEL_FILE = re.compile(r"level_([a-z0-9_]{1,64})\.toml")
"""The name of a level's file, which holds its id."""

_NEED_A_DOOR = ("hero_class", "collectors", "workers", "guards", "villagers", "caravans")


@dataclass(frozen=True)
class KingdomRules:
    settings: Settings
    levels: Mapping[str, Level]
    """By id, in the order of the ids."""


def load_rules(files: RuleFiles) -> KingdomRules:
    """A missing file takes its default, so the levels that ship are always there."""
    files = {**default_files(PACKAGE), **files}
    own = sorted(name for name in files if name == KINGDOM_FILE or LEVEL_FILE.fullmatch(name))
    return _load(tuple((name, files[name]) for name in own))


@lru_cache(maxsize=16)
def _load(texts: tuple[tuple[str, str], ...]) -> KingdomRules:
    files = dict(texts)
    settings = read_toml(files, KINGDOM_FILE, Settings, PACKAGE)
    _refuse(KINGDOM_FILE, _faults_of_settings(settings))
    levels = {}
    for name in files:
        if match := LEVEL_FILE.fullmatch(name):
            level = levels[match[1]] = read_toml(files, name, Level, PACKAGE)
            _refuse(name, _unknown_names(level, settings))
            _refuse(name, _bad_places(level, settings))
    return KingdomRules(settings, levels)


def _refuse(file_name: str, causes: Iterable[str]) -> None:
    problems = Problems(file_name)
    for cause in causes:
        problems.add(None, cause)
    if problems.count:
        raise RulesError(*problems.messages())


def _unknown(field: str, names: Iterable[str | None], what: str, known: Collection[str]) -> Iterator[str]:
    for name in names:
        if name is not None and name not in known:
            yield f"{field}: {quoted(name)} is not {what}; {choices_hint(name, known)}"


def _faults_of_settings(rules: Settings) -> Iterator[str]:
    required: list[tuple[str, Collection[str], Iterable[str]]] = [
        ("difficulties", rules.difficulties, get_args(Difficulty)),
        ("buildings", rules.buildings, ["castle"]),
        ("monsters", rules.monsters, ["renegade"]),
    ]
    for table, present, names in required:
        yield from (f"{table}.{name}: is missing" for name in names if name not in present)
    yield from _unknown("taxes.policy", [rules.taxes.policy], "a policy", rules.policies)
    if (wall := rules.buildings.get("wall")) and any(getattr(wall, field) for field in _NEED_A_DOOR):
        yield f"buildings.wall: has no door, so it can have none of {', '.join(_NEED_A_DOOR)}"
    for name, building in rules.buildings.items():
        yield from _unknown(f"buildings.{name}.hero_class", [building.hero_class], "a class", rules.classes)
    for name, hero in rules.classes.items():
        yield from _unknown(f"classes.{name}.skills", hero.skills, "a skill", rules.skills)
    for name, monster in rules.monsters.items():
        summons = [kind for tactic in monster.tactics for kind in tactic.summons]
        yield from _unknown(f"monsters.{name}.tactics", summons, "a monster", rules.monsters)
    for name, lair in rules.lairs.items():
        yield from _unknown(f"lairs.{name}.monsters", lair.monsters, "a monster", rules.monsters)
    for name, event in rules.events.items():
        yield from _unknown(f"events.{name}.troop", event.troop, "a monster", rules.monsters)
    for name, subject in rules.research.items():
        yield from _unknown(f"research.{name}.building", [subject.building], "a building", rules.buildings)
    for name, spell in rules.spells.items():
        yield from _unknown(f"spells.{name}.research", [spell.research], "a subject", rules.research)


def _unknown_names(level: Level, rules: Settings) -> Iterator[str]:
    buildings = [kind for kind in rules.buildings if kind != "castle"]
    for number, placed in enumerate(level.buildings, 1):
        yield from _unknown(f"buildings[{number}].kind", [placed.kind], "a building to place", buildings)
    for number, placed in enumerate(level.lairs, 1):
        yield from _unknown(f"lairs[{number}].kind", [placed.kind], "a lair", rules.lairs)
    for number, placed in enumerate(level.monsters, 1):
        yield from _unknown(f"monsters[{number}].kind", [placed.kind], "a monster", rules.monsters)
    for number, scripted in enumerate(level.script, 1):
        yield from _unknown(f"script[{number}].event", [scripted.event], "an event", rules.events)
    yield from _unknown("roaming.cast", level.roaming.cast, "a monster", rules.monsters)
    yield from _unknown("random_events.events", level.random_events.events, "an event", rules.events)
    placed_kinds = [placed.kind for placed in level.monsters]
    yield from _unknown("victory.slay", level.victory.slay, "among the level's monsters", placed_kinds)
    if level.victory.raze_lairs and not level.lairs:
        yield "victory.raze_lairs: the level has no lairs, so it would be won at once"


def _bad_places(level: Level, rules: Settings) -> Iterator[str]:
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
            doors.append((field, (x, y + radius + 1)))
    if blocked := [(field, door) for field, door in doors if not ground.is_open(*door)]:
        yield from (f"{field}: its door, at {list(door)}, is blocked" for field, door in blocked)
        return
    places: dict[str, list[Point | None]] = {
        "lairs": [each.at for each in level.lairs],
        "monsters": [each.at for each in level.monsters],
        "chests": [each.at for each in level.chests],
        "script": [each.at for each in level.script],
    }
    for table, points in places.items():
        for number, at in enumerate(points, 1):
            if at and not (ground.is_open(*at) and ground.connects(doors[0][1], at)):
                yield f"{table}[{number}].at: {list(at)} cannot be reached on foot from the castle"
