"""What a player is told of a wait that ends while they are away (EXC-5)."""

from collections.abc import Iterator

from tallyhold_contracts.exchanges import ExchangeCancelled, ExchangeFinished
from tallyhold_core.service import Notice, to_player


def finished(event: ExchangeFinished) -> Iterator[Notice]:
    done = event.receipt
    yield to_player(
        done.player, "exchange_finished", id=done.id, exchange=done.exchange, granted=done.granted
    )


def returned(event: ExchangeCancelled) -> Iterator[Notice]:
    """Only if the player did not ask for it."""
    given_up = event.receipt
    if event.by is None or given_up.status == "refunded":
        data = {"id": given_up.id, "exchange": given_up.exchange, "returned": given_up.spent}
        yield to_player(given_up.player, "exchange_returned", **data)
