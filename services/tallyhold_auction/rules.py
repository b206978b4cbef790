"""Reads the auction house's rules."""

from dataclasses import dataclass

from tallyhold_auction.settings import Settings
from tallyhold_core.rules import RuleFiles, RulesError, WorldRules, read_toml, read_world
from tallyhold_core.spreadsheet import choices_hint, quoted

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
    known = {*world.currencies, *read_toml({}, AUCTION_FILE, Settings).unit_prices}
    for currency in settings.unit_prices:
        if currency not in known:
            raise RulesError(
                f"{AUCTION_FILE}: unit_prices: {quoted(currency)} is not a currency in world.toml; "
                + choices_hint(currency, world.currencies)
            )
    return AuctionRules(world, settings, tuple(c for c in world.currencies if c in settings.unit_prices))
