"""What a simulation measured at auction. `--json` prints it, so no field here is ever renamed."""

from msgspec import Struct, field

from tallyhold_simulator.money import Amount


class Traded(Struct):
    """An item at auction. `units` and the money paid for them, `volume`, are flows.

    `worth` is what the bots take one to be worth: its `sell_price`, if that is in the main currency.
    """

    name: str
    rarity: str | None
    sell_price: Amount | None
    worth: Amount
    units: list[int]
    volume: list[Amount]


class AuctionFigures(Struct):
    auction: dict[str, Traded] = field(default_factory=dict)
    """The items of which any were sold."""
