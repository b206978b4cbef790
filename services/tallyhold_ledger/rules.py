"""The ledger's rules: which assets there are, and what a `world:` account may issue (OPS-7)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from tallyhold_core.rules import RuleFiles, WorldRules, read_toml, read_world, refuse
from tallyhold_core.rules.shelf import Shelf
from tallyhold_core.service import Fact
from tallyhold_ledger.settings import Settings

LEDGER_FILE = "ledger.toml"


@dataclass(frozen=True)
class LedgerRules:
    world: WorldRules
    assets_in_order: tuple[str, ...]
    """The currencies, then the others by id."""
    catalog: Shelf
    caps: Mapping[tuple[str, str], int]
    """By account and asset."""


def load_rules(files: RuleFiles) -> LedgerRules:
    world, settings = read_world(files), read_toml(files, LEDGER_FILE, Settings)
    caps = {(account, asset): cap for account, its in settings.caps.items() for asset, cap in its.items()}
    refuse(LEDGER_FILE, _problems(caps, world))
    in_order = (*world.currencies, *sorted(world.assets.difference(world.currencies)))
    return LedgerRules(world, in_order, Shelf(world.catalog.values()), caps)


def explain(rules: LedgerRules) -> Iterator[Fact]:
    for (account, asset), cap in rules.caps.items():
        yield Fact("limits", f"{account} is capped at {rules.world.shown(cap, asset)}")


def _problems(caps: Iterable[tuple[str, str]], world: WorldRules) -> Iterator[str]:
    for account, asset in caps:
        # A misspelt asset would leave the real one with no cap.
        if asset not in world.assets:
            yield f'caps."{account}".{asset[:70]}: the rules know no such asset'
