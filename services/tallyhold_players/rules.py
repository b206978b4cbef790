"""Reads `players.toml`."""

from dataclasses import dataclass

from tallyhold_core.rules import RuleFiles, WorldRules, read_toml, read_world, refuse, unknown
from tallyhold_players.settings import Settings

PLAYERS_FILE = "players.toml"


@dataclass(frozen=True)
class PlayerRules:
    world: WorldRules
    settings: Settings


def load_rules(files: RuleFiles) -> PlayerRules:
    world = read_world(files)
    settings = read_toml(files, PLAYERS_FILE, Settings)
    refuse(PLAYERS_FILE, unknown("starting_era", [settings.starting_era], "an era in world.toml", world.eras))
    return PlayerRules(world, settings)
