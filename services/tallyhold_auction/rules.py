"""Reads the auction house's rules."""

from dataclasses import dataclass

from tallyhold_auction.settings import Settings
from tallyhold_core.rules import RuleFiles, WorldRules, read_toml, read_world, refuse, unknown

AUCTION_FILE = "auction.toml"


@dataclass(frozen=True)
class AuctionRules:
    world: WorldRules
    settings: Settings
    currencies: tuple[str, ...]
    """Those that a new listing can be priced in."""


def load_rules(files: RuleFiles) -> AuctionRules:
    world = read_world(files)
    settings = read_toml(files, AUCTION_FILE, Settings)
    # A world without shards must not have to edit this file for the default's sake.
    defaults = read_toml({}, AUCTION_FILE, Settings).unit_prices
    added = [currency for currency in settings.unit_prices if currency not in defaults]
    refuse(AUCTION_FILE, unknown("unit_prices", added, "a currency in world.toml", world.currencies))
    return AuctionRules(world, settings, tuple(c for c in world.currencies if c in settings.unit_prices))
