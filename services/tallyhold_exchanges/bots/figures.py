"""What a simulation measures of exchanges. `--json` prints these fields, so none is ever renamed."""

from msgspec import Struct


class RarestDrop(Struct):
    """The least likely row of a chest. `chance` is its share of many draws, pity included.

    `chests` are how many it takes until a tenth of players have had it, until half have, and nine tenths.
    """

    name: str
    chance: float
    chests: list[int]


class ExchangeFigures(Struct):
    """`afforded` is the share of the players who could pay for it at some visit, while it was open.

    `cost` is in smallest units. `days` are those by which a tenth could, half, and nine tenths.
    One that did not come is null.
    """

    name: str
    cost: dict[str, int]
    made: int
    afforded: float
    days: list[int | None]
    rarest: RarestDrop | None


class RefillFigures(Struct):
    """Of the visits, the shares that began with a full wallet, and that ended with too little to go on."""

    began_full: float
    ran_out: float
    spent_a_visit: float


class ExchangesFigures(Struct):
    exchanges: dict[str, ExchangeFigures] = {}
    refills: dict[str, RefillFigures] = {}
