"""What a module in `sources` says of an event: whom to tell, and what."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tallyhold_contracts.inbox import Box
from tallyhold_contracts.messages import Event


class Notice(NamedTuple):
    """It goes onto the feed, and into `box` if it has one."""

    type: str
    data: dict[str, Any]
    box: Box | None
    player: str | None = None
    community: str | None = None


NoticesOf = Callable[[Any], Iterable[Notice]]
Notices = Mapping[type[Event], NoticesOf]


def to_player(player: str, kind: str, /, **data: Any) -> Notice:
    return Notice(kind, data, Box("player", player), player=player)


def to_community(community: str, kind: str, /, **data: Any) -> Notice:
    return Notice(kind, data, Box("community", community), community=community)


def to_game(player: str, kind: str, /, **data: Any) -> Notice:
    """About a player, for the game's server alone."""
    return Notice(kind, data, None, player=player)
