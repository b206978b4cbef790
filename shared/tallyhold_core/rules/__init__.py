"""A game's rules: the files that hold them, and how each is read and checked."""

from tallyhold_contracts.items import AISLES, RARITIES, SLOTS, Aisle, Item, Rarity, Slot
from tallyhold_core.rules.assets import ASSET_ID
from tallyhold_core.rules.errors import RulesError
from tallyhold_core.rules.files import RuleFiles, default_files, read_folder, refuse_unknown_files
from tallyhold_core.rules.sections import Identifier, Ratio, Section
from tallyhold_core.rules.toml import read_toml
from tallyhold_core.rules.world import WorldRules, read_world

__all__ = [
    "AISLES",
    "ASSET_ID",
    "RARITIES",
    "SLOTS",
    "Aisle",
    "Identifier",
    "Item",
    "Rarity",
    "Ratio",
    "RuleFiles",
    "RulesError",
    "Section",
    "Slot",
    "WorldRules",
    "default_files",
    "read_folder",
    "read_toml",
    "read_world",
    "refuse_unknown_files",
]
