"""Reads `rewards.toml`, and checks it against the world's assets."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tallyhold_core.rules import Rarity, RuleFiles, WorldRules, read_toml, read_world, refuse, unknown
from tallyhold_core.rules.layers import base_layer
from tallyhold_rewards.drops import Drop, DropTable
from tallyhold_rewards.settings import DropRow, Settings, Terms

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
    refuse(REWARDS_FILE, _unknown_rarities(terms, world))
    lent = read_toml(base_layer(files), REWARDS_FILE, Settings).rewards.values()
    by_rarity: dict[Rarity | None, list[str]] = defaultdict(list)
    for item in world.catalog.values():
        if not item.unique:
            by_rarity[item.rarity].append(item.id)

    tables = {id: _table(each, world, by_rarity) for id, each in terms.items() if each.drops is not None}
    refuse(
        REWARDS_FILE,
        (
            f"rewards.{id}.{problem}"
            for id, each in terms.items()
            for problem in _problems(each, tables.get(id), world, is_lent=each in lent)
        ),
    )
    return RewardRules(world, terms, tables)


def _table(terms: Terms, world: WorldRules, by_rarity: Mapping[Rarity | None, Sequence[str]]) -> DropTable:
    """A rarity that the catalog lacks is left out, so that the sample's table fits any catalog."""
    drops = [
        Drop([row.asset] if row.asset else by_rarity[row.rarity], _rarity(row, world), row.amount, row.weight)
        for row in terms.drops or ()
    ]
    return DropTable([drop for drop in drops if drop.assets and drop.weight], terms.pity, world.rarities)


def _rarity(row: DropRow, world: WorldRules) -> Rarity | None:
    item = world.catalog.get(row.asset or "")
    return item.rarity if item else row.rarity


def _problems(terms: Terms, table: DropTable | None, world: WorldRules, *, is_lent: bool) -> Iterator[str]:
    rows = terms.drops or ()
    given = {f"amounts.{asset}": asset for asset in terms.amounts}
    given |= {f"drops[{number}].asset": row.asset for number, row in enumerate(rows, 1) if row.asset}
    for field, asset in given.items():
        if asset not in world.assets:
            yield f"{field}: {asset} is in neither catalog.csv nor world.toml"
        elif asset in world.catalog and world.catalog[asset].unique:
            yield f"{field}: {asset} is unique, and a reward could give it twice"
    if table is None:
        return
    if not any(row.weight for row in rows):
        yield "drops: has no weight; it needs a row with a weight above 0"
    elif not table.drops:
        yield "drops: has nothing to give; the catalog's items of its rarities are unique, or there are none"
    elif terms.pity and not table.pity and not is_lent:
        yield f"pity: no row with a weight is {terms.pity.rarity} or better and has an item to give"


def _unknown_rarities(rewards: Mapping[str, Terms], world: WorldRules) -> Iterator[str]:
    for id, terms in rewards.items():
        named = {f"drops[{number}]": row.rarity for number, row in enumerate(terms.drops or (), 1)}
        for field, rarity in (named | {"pity": terms.pity.rarity if terms.pity else None}).items():
            yield from unknown(
                f"rewards.{id}.{field}.rarity", [rarity], "a rarity in world.toml", world.rarities
            )
