"""Reads `rewards.toml`, and checks it against the world's assets."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tallyhold_core.drops import DropTable
from tallyhold_core.rules import RuleFiles, WorldRules, read_toml, read_world, refuse
from tallyhold_core.rules.drop_rows import DropTables, gift_problems
from tallyhold_core.rules.layers import base_layer
from tallyhold_rewards.settings import Settings, Terms

REWARDS_FILE = "rewards.toml"


@dataclass(frozen=True)
class RewardRules:
    world: WorldRules
    terms: Mapping[str, Terms]
    tables: Mapping[str, DropTable]
    """Of the rewards that have drops."""


def load_rules(files: RuleFiles) -> RewardRules:
    world = read_world(files)
    terms = read_toml(files, REWARDS_FILE, Settings).rewards
    refuse(
        REWARDS_FILE,
        (cause for id, each in terms.items() for cause in each.unknown_rarities(f"rewards.{id}", world)),
    )
    lent = read_toml(base_layer(files), REWARDS_FILE, Settings).rewards.values()
    maker = DropTables(world)
    tables = {id: maker.of(each) for id, each in terms.items() if each.drops is not None}
    refuse(
        REWARDS_FILE,
        (
            f"rewards.{id}.{problem}"
            for id, each in terms.items()
            for problem in _problems(each, tables.get(id), world, is_lent=each in lent)
        ),
    )
    return RewardRules(world, terms, tables)


def _problems(terms: Terms, table: DropTable | None, world: WorldRules, *, is_lent: bool) -> Iterator[str]:
    given = {f"amounts.{asset}": (asset, amount) for asset, amount in terms.amounts.items()}
    for key, (asset, amount) in (given | terms.named_drops).items():
        yield from gift_problems(key, asset, amount, world)
    if table:
        yield from terms.table_problems(table, may_lack_pity=is_lent)
