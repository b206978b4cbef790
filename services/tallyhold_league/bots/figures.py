"""What a simulation measured in the league. `--json` prints it, so no field here is ever renamed."""

from msgspec import Struct, field

from tallyhold_contracts.league import League


class Move(Struct):
    """How often a guild went from one league to another."""

    source: League
    target: League
    guilds: int


class Leagues(Struct):
    """`guilds` has a level for each league."""

    guilds: dict[League, list[int]]
    moves: list[Move]


class LeagueFigures(Struct):
    """`rewards` are all the reasons that count as such, the league's among them."""

    leagues: Leagues = field(default_factory=lambda: Leagues({}, []))
    rewards: list[str] = field(default_factory=list)
