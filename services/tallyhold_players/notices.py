"""A boost with no duration is the game's to carry out (PLY-3)."""

from collections.abc import Iterator

from tallyhold_contracts.players import BoostTriggered
from tallyhold_core.service import Notice, to_game


def triggered(event: BoostTriggered) -> Iterator[Notice]:
    yield to_game(event.player, "boost_triggered", item=event.item, effect=event.effect, amount=event.amount)
