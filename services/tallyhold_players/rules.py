"""Reads `players.toml`."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tallyhold_core.rules import (
    RuleFiles,
    Section,
    WorldRules,
    read_toml,
    read_world,
    refuse,
    unknown,
)

PLAYERS_FILE = "players.toml"


class _PlayersFile(Section):
    starting_era: str
    guild_seats: Annotated[int, Field(ge=1, le=1000)]
    applications_per_player: Annotated[int, Field(ge=1, le=100)]


@dataclass(frozen=True)
class PlayerRules:
    world: WorldRules
    starting_era: str
    guild_seats: int
    applications_per_player: int


def load_rules(files: RuleFiles) -> PlayerRules:
    world = read_world(files)
    settings = read_toml(files, PLAYERS_FILE, _PlayersFile)
    refuse(PLAYERS_FILE, unknown("starting_era", [settings.starting_era], "an era in world.toml", world.eras))
    return PlayerRules(world, **dict(settings))
