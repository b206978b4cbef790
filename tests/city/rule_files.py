"""The default `city.toml`, with changes."""

import tomllib

from tallyhold_core.rules import default_files
from tests.support.sample import as_toml

DEFAULT_TEXT = default_files("tallyhold_city")["city.toml"]

_CITY_ALONE = 'systems = ["city"]\ncurrencies = ["coins", "shards", "diamonds", "cash"]'
"""With no other system's timers, the clock takes a year in one step."""

PLAIN = {"stat_bonus": 0, "affinity_multiplier": 1, "moods": [{"happiness": 0, "earnings": 1}]}
"""A card with no traits earns just what the place's customers pay."""

NO_WAITING = {f"permits.{name}.earned": 0 for name in tomllib.loads(DEFAULT_TEXT)["permits"]}


def city_rules(changes):
    """`changes` are values by dotted key. None removes one."""
    settings = tomllib.loads(DEFAULT_TEXT)
    for key, value in changes.items():
        *tables, name = key.split(".")
        table = settings
        for step in tables:
            table = table[step]
        if value is None:
            del table[name]
        else:
            table[name] = value
    text = "\n".join(f"{key} = {as_toml(value)}" for key, value in settings.items())
    return {"city.toml": text, "world.toml": _CITY_ALONE}


def starting_with(*cards):
    """Bartenders with 20 in each stat and 30 in banter, but for what is given."""
    plain = {"role": "bartender", "affinity": "regulars", "stats": 20, "traits": []}
    return {"start.cards": [plain | card for card in cards]}
