"""A version of the rules as two layers: a game's files, over a *base* that gives the keys they leave out.

The base is the sample's files for the sample game, and each system's plain defaults for a game of its own.
It is stored with the version, so a later release's defaults never change what a world has stored.
"""

from collections.abc import Mapping

from tallyhold_core.rules.files import RuleFiles

BASE = "base/"
"""Goes before the name of a file of the base. No file of a folder can be named so."""


def layered(files: RuleFiles, base: RuleFiles) -> dict[str, str]:
    """The one mapping that a service's `load_rules` is given."""
    return {**files, **{BASE + name: text for name, text in base.items()}}


def upper_layer(files: RuleFiles) -> dict[str, str]:
    return {name: text for name, text in files.items() if not name.startswith(BASE)}


def base_layer(files: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(BASE): text for name, text in files.items() if name.startswith(BASE)}
