"""Reads rules from release 0.1, which stored no base and read every folder over the sample's files.

The sample's `release_0_1/` holds their values, with new keys for what that release's code knew of them.
"""

import json
from functools import cache
from hashlib import sha256
from importlib import resources
from typing import Any

from tallyhold_core.rules.files import WORDS_PACKAGE, RuleFiles, packaged_files
from tallyhold_core.rules.layers import BASE, layered
from tallyhold_core.rules.toml import table_of

_FOLDER = "release_0_1"
_MARK = BASE + "release 0.1"
_WORLD = "world.toml"


def as_stored(files: RuleFiles) -> RuleFiles:
    """A stored version's layers. One that has no base is given that of 0.1."""
    if BASE + _WORLD in files:
        return files
    return layered(files, base_of_0_1()) | {_MARK: ""}


def is_of_0_1(files: RuleFiles) -> bool:
    """Whether it keeps what that release took and this one refuses, such as a price of 0."""
    return _MARK in files


def systems_of_0_1() -> list[str]:
    """That release could turn none off."""
    return list(_facts()["systems"])


def base_of_0_1() -> dict[str, str]:
    base = dict(packaged_files(WORDS_PACKAGE, _FOLDER))
    return base | {_WORLD: f"systems = {json.dumps(systems_of_0_1())}\n{base[_WORLD]}"}


def base_of_copies(files: RuleFiles) -> dict[str, str]:
    """For the files that `rules init` of 0.1 wrote, edited or not: the keys that it did not yet state."""
    return {
        name: base
        for name, base in packaged_files(WORDS_PACKAGE, _FOLDER).items()
        if files.get(name, "").startswith(base.partition("\n")[0])
    }


def could_be_of_0_1(folder: RuleFiles) -> bool:
    """Whether its `world.toml` has none of the keys that came later."""
    return table_of(folder, _WORLD, {}).keys() <= set(_facts()["world_keys"])


def edited_since_0_1(files: RuleFiles) -> dict[str, str]:
    """Those that are not that release's own. It stored a folder mixed with those, and so lost the rest."""
    return {
        name: text
        for name, text in files.items()
        if sha256(text.encode()).hexdigest() != _facts()["digests"].get(name)
    }


@cache
def _facts() -> Any:
    return json.loads((resources.files(WORDS_PACKAGE) / _FOLDER / "facts.json").read_bytes())
