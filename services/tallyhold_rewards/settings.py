"""The fields of `rewards.toml`. The default file says what each is for."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tallyhold_contracts.rewards import Claimer
from tallyhold_contracts.values import Label
from tallyhold_core.rules import Asset, Identifier, Section
from tallyhold_core.rules.drop_rows import Drawing, Quantity


class Streak(Section):
    percent: Annotated[int, Field(ge=0, le=1000)]
    days: Annotated[int, Field(ge=1, le=366)]


class Terms(Drawing):
    name: Label | None = None
    claimed_by: Claimer = "player"
    daily: bool = False
    cooldown_seconds: Annotated[int, Field(ge=0, le=100 * 365 * 86_400)] | None = None
    # With the draws, these fit in one transfer.
    amounts: dict[Asset, Quantity] = Field(default_factory=dict, max_length=100)
    streak: Streak | None = None

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.daily == (self.cooldown_seconds is not None):
            raise ValueError("must have either daily = true or cooldown_seconds")
        if self.cooldown_seconds == 0 and self.claimed_by == "player":
            raise ValueError('has no cooldown, which would pay without end unless claimed_by = "server"')
        if self.drops is None and not self.amounts:
            raise ValueError("gives nothing: it needs amounts, drops or both")
        if self.streak and not (self.daily and self.amounts):
            raise ValueError("has a streak, which needs daily = true and amounts")
        return self


class Settings(Section):
    rewards: dict[Identifier, Terms] = Field(default_factory=dict, max_length=1000)
