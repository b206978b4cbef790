"""What the players service can be asked, and the events that it logs."""

from tallyhold_contracts.messages import Model, Query
from tallyhold_contracts.values import PlayerId

GUEST_PREFIX = "guest:"
"""How the id of every guest begins."""


class Standing(Model):
    """What other services need to know of a player before they decide about money."""

    frozen: bool
    guest: bool
    vip: bool
    era: str
    technologies: list[str]
    attack_bonus: int
    communities: list[str]
    modifiers: dict[str, int]


class GetStanding(Query[Standing]):
    """A player's standing at this moment."""

    player: PlayerId
