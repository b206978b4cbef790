"""The ledger's rules: which assets there are, and what a `world:` account may issue (OPS-7)."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field

from tallyhold_contracts.values import PLAYER_ID
from tallyhold_core.rules import RuleFiles, Section, WorldRules, read_toml, read_world, refuse

LEDGER_FILE = "ledger.toml"


def _world_account(account: str) -> str:
    if not re.fullmatch(f"world:{PLAYER_ID}", account):
        raise ValueError('must be a world: account, such as "world:quests"')
    return account


class _Settings(Section):
    caps: dict[Annotated[str, AfterValidator(_world_account)], dict[str, Annotated[int, Field(ge=0)]]] = (
        Field(default_factory=dict)
    )


@dataclass(frozen=True)
class LedgerRules:
    assets: frozenset[str]
    currencies: tuple[str, ...]
    caps: Mapping[tuple[str, str], int]
    """By account and asset."""


def load_rules(files: RuleFiles) -> LedgerRules:
    world, settings = read_world(files), read_toml(files, LEDGER_FILE, _Settings)
    caps = {(account, asset): cap for account, its in settings.caps.items() for asset, cap in its.items()}
    refuse(LEDGER_FILE, _problems(caps, world))
    return LedgerRules(world.assets, world.currencies, caps)


def _problems(caps: Iterable[tuple[str, str]], world: WorldRules) -> Iterator[str]:
    for account, asset in caps:
        # A misspelt asset would leave the real one with no cap.
        if asset not in world.assets:
            yield f'caps."{account}".{asset[:70]}: the rules know no such asset'
