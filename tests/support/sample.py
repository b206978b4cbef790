"""Rule files for a test that plays the sample game with some changes."""

import json
import tomllib
from decimal import Decimal

from tallyhold.wiring import default_rules


def sample_with(changes):
    """A folder with a catalog is a game of its own, so it has to state all that it keeps of the sample."""
    if "catalog.csv" not in changes:
        return changes
    files = default_rules()
    for name, text in changes.items():
        if name.endswith(".toml") and name in files:
            table = tomllib.loads(files[name], parse_float=Decimal) | tomllib.loads(text, parse_float=Decimal)
            text = "".join(f"{json.dumps(key)} = {as_toml(value)}\n" for key, value in table.items())
        files[name] = text
    return files


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    return str(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False)
