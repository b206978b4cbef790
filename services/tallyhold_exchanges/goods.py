"""What an exchange gives one player: its certain goods and its draws (EXC-2)."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from tallyhold_contracts.accounts import player_account
from tallyhold_contracts.exchanges import DropTableKept, ExchangeStarted, KeptDrop
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.drops import Drop, DropTable, PityRule
from tallyhold_core.rules import WorldRules
from tallyhold_core.service import Context, State
from tallyhold_core.unique_items import owned_among, unique_among
from tallyhold_exchanges.rules import ExchangeRules
from tallyhold_exchanges.state import KEPT, Luck


def multiplied(amounts: Mapping[str, int], times: int) -> dict[str, int]:
    return {asset: amount * times for asset, amount in amounts.items()}


class Goods(NamedTuple):
    """`gives` is for all its `times`, and `draws` for each."""

    gives: dict[str, int]
    table: DropTable | None
    draws: int
    times: int

    @classmethod
    def by_the_rules(cls, id: str, times: int, rules: ExchangeRules) -> "Goods":
        terms, table = rules.terms[id], rules.tables.get(id)
        return cls(multiplied(terms.gives, times), table, terms.draws if table else 0, times)

    @classmethod
    def as_promised(cls, state: State, started: ExchangeStarted, world: WorldRules) -> "Goods":
        """By the terms at the start of a wait. A drop that has left the game since is not drawn."""
        table = None
        if kept := state[KEPT, started.table] if started.table else None:
            drops = [Drop(row.assets, row.rarity, row.amount, row.weight) for row in kept.drops]
            assets = {asset for row in drops for asset in row.assets}
            pity = PityRule(kept.pity_rarities, kept.pity_draws) if kept.pity_draws else None
            table = DropTable(drops, pity, unique_among(assets, world)).without(assets - world.assets)
        return cls(started.gives, table, started.draws, started.receipt.times)

    @property
    def assets(self) -> list[str]:
        """All that it could come to."""
        return [*self.gives, *(self.table.assets if self.table else ())]

    def for_player(self, player: str, cost: Mapping[str, int], context: Context[ExchangeRules]) -> "Goods":
        """Less the unique drops that they cannot take. Whether it is refused hangs on no draw."""
        table, world = self.table, context.rules.world
        unique = unique_among(self.gives, world)
        owned = owned_among(unique | table.unique if table else unique, player, context).difference(cost)
        for item in sorted(unique):
            if item in owned or self.gives[item] > 1:
                raise only_one(item, player, world)
        if table is None:
            return self
        table = table.without(owned | unique)
        if not table.can_give(self.draws * self.times):
            raise Refusal("already_owned", "Too little is left in this that you do not own already.")
        return self._replace(table=table)

    def drawn(
        self, exchange: str, player: str, luck: Luck, context: Context[ExchangeRules]
    ) -> tuple[dict[str, int], int | None]:
        """All that it gives, and the misses after it.

        A player's nth round of an exchange has the same chance whenever it comes, so no refusal, cancel or
        choice of `times` changes it.
        """
        if self.table is None:
            return self.gives, None
        rounds = (context.draw(f"exchange {exchange} {luck.rounds + n} {player}") for n in range(self.times))
        drawn, misses = self.table.draw((each for each in rounds for _ in range(self.draws)), luck.misses)
        return dict(Counter(self.gives) + drawn), misses


def only_one(item: str, player: str, world: WorldRules) -> Refusal:
    detail = f"{world.catalog[item].name} can be owned only once."
    return Refusal("already_owned", detail, account=player_account(player), asset=item)


@lru_cache(maxsize=256)
def as_kept(table: DropTable) -> DropTableKept:
    rarities, draws = table.pity or ((), None)
    kept = DropTableKept(
        digest="",
        drops=[
            KeptDrop(assets=list(row.assets), rarity=row.rarity, amount=row.amount, weight=row.weight)
            for row in table.drops
        ],
        pity_rarities=list(rarities),
        pity_draws=draws,
    )
    return kept.model_copy(update={"digest": sha256(kept.model_dump_json().encode()).hexdigest()[:32]})
