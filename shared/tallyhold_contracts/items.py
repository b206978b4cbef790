"""An item of the catalog, as the services and `GET /v1/catalog` see it."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

Rarity = Literal["common", "rare", "epic", "legendary", "mythic"]
Aisle = Literal["special", "equipment", "cosmetic", "shards"]
Slot = Literal["weapon", "armor", "amulet"]

RARITIES: tuple[Rarity, ...] = get_args(Rarity)
AISLES: tuple[Aisle, ...] = get_args(Aisle)
SLOTS: tuple[Slot, ...] = get_args(Slot)


class Item(BaseModel):
    """One row of the catalog."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str = Field(description="The item's name as an asset in the ledger.", examples=["coin_boost"])
    name: str = Field(description="What players call it.", examples=["Coin Boost"])
    rarity: Rarity | None = Field(default=None, description="An item with a rarity is never in an aisle.")
    aisle: Aisle | None = Field(default=None, description="Where the shop sells it, if it does.")
    sell_price: int | None = Field(default=None, description="The coins that the shop pays for one.")
    price: int | None = Field(default=None, description="A fixed price, before markup, demand and sale.")
    currency: str | None = Field(default=None, description="What it is bought with; set if it has an aisle.")
    tradable: bool = Field(default=False, description="Whether it can be listed in the auction house.")
    unique: bool = Field(default=False, description="Whether a player can own only one.")
    daily_limit: int | None = Field(default=None, description="How many a player can buy in any 24 hours.")
    slot: Slot | None = Field(default=None, description="Where it is worn, if it is equipment.")
    effect: str | None = Field(default=None, description="The modifier that using or wearing it changes.")
    amount: int | None = Field(default=None, description="The size of the effect, which may be negative.")
    minutes: int | None = Field(default=None, description="How long a boost lasts; null if it acts once.")
