"""A boost with no duration is the game's to carry out (PLY-3)."""

from collections.abc import Iterator

from tallyhold_contracts.players import BoostTriggered
from tallyhold_inbox.notices import Notice, Notices, to_game


def _triggered(event: BoostTriggered) -> Iterator[Notice]:
    yield to_game(event.player, "boost_triggered", item=event.item, effect=event.effect, amount=event.amount)


NOTICES: Notices = {BoostTriggered: _triggered}
