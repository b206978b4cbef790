"""The ledger's rules: which assets there are, and what a `world:` account may issue (OPS-7)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from tallyhold_core.rules import RuleFiles, WorldRules, read_toml, read_world, refuse
from tallyhold_ledger.settings import Settings

LEDGER_FILE = "ledger.toml"


@dataclass(frozen=True)
class LedgerRules:
    assets: frozenset[str]
    currencies: tuple[str, ...]
    caps: Mapping[tuple[str, str], int]
    """By account and asset."""


def load_rules(files: RuleFiles) -> LedgerRules:
    world, settings = read_world(files), read_toml(files, LEDGER_FILE, Settings)
    caps = {(account, asset): cap for account, its in settings.caps.items() for asset, cap in its.items()}
    refuse(LEDGER_FILE, _problems(caps, world))
    return LedgerRules(world.assets, world.currencies, caps)


def _problems(caps: Iterable[tuple[str, str]], world: WorldRules) -> Iterator[str]:
    for account, asset in caps:
        # A misspelt asset would leave the real one with no cap.
        if asset not in world.assets:
            yield f'caps."{account}".{asset[:70]}: the rules know no such asset'
