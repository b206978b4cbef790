"""A `[refills.CURRENCY]` table of `world.toml` (REF-1)."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.rounding import divided_up
from tallyhold_core.rules.sections import Section

_MAX_YEARS_TO_FILL = 100
_YEAR_SECONDS = 365 * 24 * 3600

_Positive = Annotated[int, Field(ge=1, le=MAX_AMOUNT)]


class Refill(Section):
    """A wallet gains `amount` every `seconds`, while it holds less than `up_to`."""

    amount: _Positive
    seconds: _Positive
    up_to: _Positive

    @model_validator(mode="after")
    def _fills(self) -> Self:
        if self.amount > self.up_to:
            raise ValueError(f"amount is above up_to, which is {self.up_to}; lower amount, or raise up_to")
        if divided_up(self.up_to, self.amount) * self.seconds > _MAX_YEARS_TO_FILL * _YEAR_SECONDS:
            raise ValueError(f"takes over {_MAX_YEARS_TO_FILL} years to fill; lower seconds, or raise amount")
        return self
