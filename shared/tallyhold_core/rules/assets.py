"""The form of an asset's id, the same for currencies, goods and items."""

import re

from tallyhold_contracts import values

ASSET_ID = re.compile(rf"(?=.{{1,{values.MAX_ASSET_ID_CHARS}}}\Z){values.ASSET_ID}\Z")
ASSET_ID_FORM = values.ASSET_ID_FORM

# The shop pays in this currency, so every world has it.
COINS = "coins"
