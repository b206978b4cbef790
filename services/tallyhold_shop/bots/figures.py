"""What a simulation measured in the shop. `--json` prints it, so no field here is ever renamed."""

from msgspec import Struct, field

from tallyhold_simulator.money import Amount


class Ware(Struct):
    """`prices` is the mean of what the shop asked in each period."""

    name: str
    aisle: str
    currency: str
    base_price: Amount
    prices: list[float]
    bought: int


class ShopFigures(Struct):
    shop: dict[str, Ware] = field(default_factory=dict)
    wares_left_out: int = 0
    """How many of a long catalog's wares the bots did not look at."""
