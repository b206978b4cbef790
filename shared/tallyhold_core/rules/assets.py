"""The form of an asset's id, the same for every kind of asset, and of its amounts."""

import re

from tallyhold_contracts import values

ASSET_ID = re.compile(rf"(?=.{{1,{values.MAX_ASSET_ID_CHARS}}}\Z){values.ASSET_ID}\Z")
ASSET_ID_FORM = values.ASSET_ID_FORM


def in_decimals(amount: int, places: int) -> str:
    """So many smallest units as people write them: 125000 with two places is 1,250.00."""
    whole, fraction = divmod(abs(amount), 10**places)
    return f"{'-' if amount < 0 else ''}{whole:,}" + (f".{fraction:0{places}}" if places else "")
