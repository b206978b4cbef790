"""The form of an asset's id, the same for currencies, goods and items."""

import re

ASSET_ID = re.compile(r"[a-z][a-z0-9_]{0,63}\Z")
ASSET_ID_FORM = "1 to 64 of a-z, 0-9 and _, starting with a letter"

# The shop pays in this currency, so every world has it.
COINS = "coins"
