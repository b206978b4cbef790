"""What the battlefield service can be asked, and the events that it logs."""

from pydantic import Field

from tallyhold_contracts.messages import Event, Model

PARTITIONED = True


class BattlefieldEvent(Event):
    """Something that happened on one battlefield."""

    battlefield: str


class FinalStanding(Model):
    """How a guild ended."""

    guild: str
    points: int
    provinces: int
    players: list[str] = Field(description="Those who won an advance for it (LEA-9).")


class BattlefieldEnded(BattlefieldEvent):
    """A battlefield's result. It is logged once."""

    season: int
    guilds: list[FinalStanding] = Field(description="From the first place to the last.")
