"""The form of an asset's id, the same for currencies, goods and items."""

import re

from tallyhold_contracts.values import WORD

ASSET_ID = re.compile(rf"{WORD}\Z")
ASSET_ID_FORM = "1 to 64 of a-z, 0-9 and _, starting with a letter"

# The shop pays in this currency, so every world has it.
COINS = "coins"
