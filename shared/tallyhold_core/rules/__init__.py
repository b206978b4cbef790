"""A game's rules: the files that hold them, and how each is read and checked."""

from tallyhold_contracts.items import Aisle, Item, Rarity
from tallyhold_core.rules.assets import ASSET_ID
from tallyhold_core.rules.checks import refuse, unknown
from tallyhold_core.rules.errors import RulesError
from tallyhold_core.rules.files import RuleFiles, default_files, read_folder, refuse_unknown_files
from tallyhold_core.rules.sections import Asset, Identifier, Ratio, Section, between, is_rising
from tallyhold_core.rules.toml import read_toml
from tallyhold_core.rules.world import WorldRules, read_world

__all__ = [
    "ASSET_ID",
    "Aisle",
    "Asset",
    "Identifier",
    "Item",
    "Rarity",
    "Ratio",
    "RuleFiles",
    "RulesError",
    "Section",
    "WorldRules",
    "between",
    "default_files",
    "is_rising",
    "read_folder",
    "read_toml",
    "read_world",
    "refuse",
    "refuse_unknown_files",
    "unknown",
]
