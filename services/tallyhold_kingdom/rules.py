"""Reads `kingdom.toml` and the levels, and refuses names and places that lead nowhere."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import get_args

from tallyhold_contracts.kingdom_game import Difficulty
from tallyhold_core.rules import RuleFiles, default_files, read_toml, refuse, unknown
from tallyhold_kingdom import level_checks
from tallyhold_kingdom.levels import Level
from tallyhold_kingdom.settings import Settings

KINGDOM_FILE = "kingdom.toml"
PACKAGE = "tallyhold_kingdom"
LEVEL_FILE = re.compile(r"level_([a-z0-9_]{1,64})\.toml")
"""The name of a level's file, which holds its id."""

_NEED_A_DOOR = ("hero_class", "collectors", "workers", "guards", "villagers", "caravans")


@dataclass(frozen=True)
class KingdomRules:
    """One version of the kingdom's rules, which a mission keeps to its end (KIN-1)."""

    settings: Settings
    levels: Mapping[str, Level]
    """By id, in the order of the ids."""
    files: dict[str, str]
    """What loads them again. Defaults are among them, since the next release may ship others."""

    @cached_property
    def digest(self) -> str:
        """Of the kingdom's files alone, so that a new price in the shop stores no second copy."""
        return hashlib.sha256(json.dumps(self.files, sort_keys=True).encode()).hexdigest()[:32]


def load_rules(files: RuleFiles) -> KingdomRules:
    """A missing file takes its default, so the levels that ship are always there."""
    own = {name: text for name, text in files.items() if name == KINGDOM_FILE or LEVEL_FILE.fullmatch(name)}
    return _load(tuple(sorted((default_files(PACKAGE) | own).items())))


@lru_cache(maxsize=16)
def _load(texts: tuple[tuple[str, str], ...]) -> KingdomRules:
    files = dict(texts)
    settings = read_toml(files, KINGDOM_FILE, Settings)
    refuse(KINGDOM_FILE, _problems(settings))
    levels = {}
    level_files = {match[1]: name for name in files if (match := LEVEL_FILE.fullmatch(name))}
    for level_id, name in level_files.items():
        level = levels[level_id] = read_toml(files, name, Level)
        refuse(name, level_checks.unknown_names(level, settings, level_files))
        refuse(name, level_checks.bad_places(level, settings))
        refuse(name, level_checks.hopeless_goals(level, settings))
    return KingdomRules(settings, levels, files)


def _problems(rules: Settings) -> Iterator[str]:
    required: list[tuple[str, Collection[str], Iterable[str]]] = [
        ("difficulties", rules.difficulties, get_args(Difficulty)),
        ("buildings", rules.buildings, ["castle"]),
        ("monsters", rules.monsters, ["renegade"]),
        ("lines", rules.lines, rules.classes),
    ]
    for table, present, names in required:
        yield from (f"{table}.{name}: is missing" for name in names if name not in present)
    yield from unknown("taxes.policy", [rules.taxes.policy], "a policy", rules.policies)
    if (wall := rules.buildings.get("wall")) and any(getattr(wall, field) for field in _NEED_A_DOOR):
        yield f"buildings.wall: has no door, so it can have none of {', '.join(_NEED_A_DOOR)}"
    for name, building in rules.buildings.items():
        yield from unknown(f"buildings.{name}.hero_class", [building.hero_class], "a class", rules.classes)
    for name, hero in rules.classes.items():
        yield from unknown(f"classes.{name}.skills", hero.skills, "a skill", rules.skills)
    for name, monster in rules.monsters.items():
        summons = [kind for tactic in monster.tactics for kind in tactic.summons]
        yield from unknown(f"monsters.{name}.tactics", summons, "a monster", rules.monsters)
    for name, lair in rules.lairs.items():
        yield from unknown(f"lairs.{name}.monsters", lair.monsters, "a monster", rules.monsters)
    for name, event in rules.events.items():
        yield from unknown(f"events.{name}.troop", event.troop, "a monster", rules.monsters)
    for name, subject in rules.research.items():
        yield from unknown(f"research.{name}.building", [subject.building], "a building", rules.buildings)
    for name, spell in rules.spells.items():
        yield from unknown(f"spells.{name}.research", [spell.research], "a subject", rules.research)
