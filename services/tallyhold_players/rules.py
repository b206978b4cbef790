"""Reads `players.toml`."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tallyhold_core.rules import RuleFiles, RulesError, Section, WorldRules, read_toml, read_world
from tallyhold_core.spreadsheet import quoted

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
    if (era := settings.starting_era) not in world.eras:
        raise RulesError(
            f"{PLAYERS_FILE}: starting_era = {quoted(era)}: must be one of the eras in world.toml, "
            f"such as {world.eras[0]}"
        )
    return PlayerRules(world, **dict(settings))
