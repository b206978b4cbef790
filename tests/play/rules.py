"""The rules of the tests' world. They pin every number that a test leans on, whatever the game's balance."""

import json
import tomllib

from tallyhold import wiring

MARKUP = "<img src=x onerror=alert(1)>"
CASTLE, GUILD, MARKET, FORGE, LAIR = (14, 20), (8, 20), (14, 14), (20, 20), (24, 12)
BOSS, CART, CACHE = (25, 27), (4, 29), (14, 30)
GATHERS_AT, RAIDS_AT = 150, 200

_KINGDOM = {
    "buildings": {
        "castle": {"hp": 30_000, "sight": 16, "guards": 0, "collectors": 1},
        "ranger_guild": {"hp": 30_000, "work_ticks": 20, "places": 3, "castle_level": 1},
        "warrior_guild": {"places": 3},
        "library": {"castle_level": 2},
    },
    "heroes": {"names": ["Ada<img src=x>"]},
    "classes": {"ranger": {"hp": 9000, "attack": 900}, "warrior": {"price": 150, "hp": 9000, "attack": 10}},
    "bounties": {"gold_per_tile": 1, "gold_for_even_fight": 60},
    "lairs": {
        "rat_nest": {
            "keeps": 0,
            "gather_ticks": RAIDS_AT - GATHERS_AT,
            "raiders": 1,
            "monsters": ["giant_rat"],
        }
    },
    "monsters": {
        "giant_rat": {"attack": 1, "sight": 1},
        "grindfang": {"sight": 1, "step_ticks": 500, "road_step_ticks": 500},
        "titan": {"attack": 9000, "hp": 9000, "loot": 0, "experience": 0},
    },
    "magic": {"castle_tiles": 20},
    "spells": {"far_sight": {"radius": 9}},
    "events": {"ruin": {"troop": ["titan"]}},
}


def _placed(*things):
    return [{"kind": kind, "at": at} for kind, at in things]


_TOWN = {
    "name": f"Town {MARKUP}",
    "story": MARKUP,
    "victory": {"raze_lairs": True},
    "buildings": _placed(("warrior_guild", GUILD), ("market", MARKET), ("forge", FORGE)),
    "lairs": [
        {"kind": "rat_nest", "at": LAIR, "first_raid_tick": RAIDS_AT},
        {"kind": "rat_nest", "at": (55, 35), "first_raid_tick": RAIDS_AT + 100},
    ],
    "tips": [
        *({"tick": 5, "text": f"Tip {number} {MARKUP}"} for number in (1, 2, 3)),
        {"tick": GATHERS_AT, "text": "A late tip"},
    ],
}
_BOSS = {"victory": {"slay": ["grindfang"]}, "monsters": _placed(("grindfang", BOSS))}
_WARLORD = {
    "name": "Warlord",
    "buildings": _placed(("ranger_guild", GUILD)),
    "discoveries": [{"kind": "convoy", "at": CART, "besiegers": ["giant_rat"]}],
}
_ERRAND = _WARLORD | {
    "name": "Errand",
    "victory": {"treasury": 100_000},
    "discoveries": [*_WARLORD["discoveries"], {"kind": "cache", "at": CACHE, "guardian": "grindfang"}],
}
_DOOM = {"name": "Doom", "script": [{"tick": 20, "event": "ruin", "at": FORGE}]}
_MEADOW = {
    "starting_gold": 5000,
    "castle": CASTLE,
    "tiles": ["." * 10 + "T" + "." * 49 if y == 26 else "." * 60 for y in range(40)],
}


def _merged(base, changes):
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _merged(base.get(key), value) for key, value in changes.items()}


def _value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value)


def _toml(table):
    return "\n".join(f"{key} = {_value(value)}" for key, value in table.items())


def _changed(file, changes):
    return _toml(_merged(tomllib.loads(wiring.default_rules()[file]), changes))


RULES = {
    "kingdom.toml": _changed("kingdom.toml", _KINGDOM),
    "level_demo_1.toml": _changed("level_demo_1.toml", {"starting_gold": 50_000}),
    "level_town.toml": _toml(_MEADOW | _TOWN),
    "level_warlord.toml": _toml(_MEADOW | _BOSS | _WARLORD),
    "level_errand.toml": _toml(_MEADOW | _ERRAND),
    "level_doom.toml": _toml(_MEADOW | _BOSS | _DOOM),
}
