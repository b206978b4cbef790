"""An item of the catalog, as the services and `GET /v1/catalog` see it."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from tallyhold_contracts.values import ONE_LINE

MAX_WORD_CHARS = 64
SLOT = rf"[a-z0-9][a-z0-9_.-]{{0,{MAX_WORD_CHARS - 1}}}"
"""A slot is part of an account's name, so it has no colon."""

_Word = Annotated[str, Field(min_length=1, max_length=MAX_WORD_CHARS, pattern=ONE_LINE)]

Rarity = Annotated[_Word, Field(examples=["common"])]
"""One of the game's `rarities`."""
Aisle = Annotated[_Word, Field(examples=["special"])]
"""A word in the catalog's `aisle` column, in lower case."""
Slot = Annotated[str, Field(pattern=f"^{SLOT}$", examples=["weapon"])]
"""A word in the catalog's `slot` column, in lower case and with `_` for a space."""
SearchText = Annotated[
    str,
    Field(max_length=200, pattern=ONE_LINE, description="Text in the name, whatever its case or accents."),
]
ItemIds = Annotated[
    str,
    Field(
        max_length=8000,
        pattern="^[A-Za-z0-9_.:,-]*$",
        description="Only the items with these ids, separated by commas.",
    ),
]


class Item(BaseModel):
    """One row of the catalog. Prices are in a currency's smallest units."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str = Field(description="The item's name as an asset in the ledger.", examples=["luck_boost"])
    name: str = Field(description="What players call it.", examples=["Luck Boost"])
    rarity: Rarity | None = Field(default=None, description="One of the game's `rarities`.")
    aisle: Aisle | None = Field(default=None, description="Where it is sold, if it is.")
    sell_price: int | None = Field(default=None, description="What the game pays for one.")
    sell_currency: str | None = Field(default=None, description="What it pays in; set with `sell_price`.")
    price: int | None = Field(default=None, description="A fixed price, before markup, demand and sale.")
    currency: str | None = Field(default=None, description="What it is bought with; set if it has an aisle.")
    tradable: bool = Field(default=False, description="Whether players can sell it to each other.")
    unique: bool = Field(default=False, description="Whether a player can own only one.")
    instanced: bool = Field(default=False, description="Whether it is owned copy by copy.")
    daily_limit: int | None = Field(default=None, description="How many a player can buy in any 24 hours.")
    slot: Slot | None = Field(default=None, description="Where it is worn, if it is equipment.")
    effect: str | None = Field(default=None, description="The modifier that using or wearing it changes.")
    amount: int | None = Field(default=None, description="The size of the effect, which may be negative.")
    minutes: int | None = Field(default=None, description="How long a boost lasts; null if it acts once.")
    data: dict[str, str] = Field(
        default_factory=dict, description="The sheet's own columns that `[catalog] data` names, as text."
    )
