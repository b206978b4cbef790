"""Reads `raffle.toml`. The default file says what each field is for."""

from typing import NamedTuple

from pydantic import Field

from tallyhold_core.rules import RuleFiles, Section, read_toml, read_world


class Settings(Section):
    ticket_price: int = Field(ge=1, le=10**9)
    round_seconds: int = Field(ge=1, le=366 * 86_400)
    max_tickets: int = Field(ge=1, le=10_000)


class Rules(NamedTuple):
    settings: Settings
    currency: str


def load_rules(files: RuleFiles) -> Rules:
    return Rules(read_toml(files, "raffle.toml", Settings), read_world(files).main_currency)
