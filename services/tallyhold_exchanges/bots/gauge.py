"""The exchanges' gauge: when the bots could afford each, what a rarest drop costs, and how energy lasts."""

from collections.abc import Iterator
from math import ceil

from tallyhold_client import AsyncClient
from tallyhold_contracts.exchanges import Exchange
from tallyhold_core.rounding import divided_up
from tallyhold_exchanges.bots import report
from tallyhold_exchanges.bots.figures import ExchangeFigures, ExchangesFigures, RarestDrop, RefillFigures
from tallyhold_exchanges.bots.notes import Notes
from tallyhold_exchanges.bots.rarest import draws_until
from tallyhold_simulator.market import DAY
from tallyhold_simulator.systems import Finding, Gauge, Panels, Run, Scene, Section

SPREAD = (0.1, 0.5, 0.9)


class ExchangesGauge(Gauge):
    def __init__(self, scene: Scene, operator: AsyncClient, notes: Notes) -> None:
        super().__init__(scene, operator)
        self._notes = notes

    async def figures(self, run: Run) -> ExchangesFigures:
        refills = {
            asset: RefillFigures(
                began_full=round(its.began_full / its.visits, 3),
                ran_out=round(its.ran_out / its.visits, 3),
                spent_a_visit=run.money(asset).written(round(its.spent / its.visits, 1)),
            )
            for asset, its in self._notes.refills.items()
        }
        return ExchangesFigures({id: self._exchange(id, run) for id in self._notes.met}, refills)

    def _exchange(self, id: str, run: Run) -> ExchangeFigures:
        terms, players = self._notes.met[id], sum(run.kinds.values())
        days = sorted((at - run.began) // DAY + 1 for at in self._notes.afforded_at[id].values())
        ranks = (ceil(round(share * players, 6)) for share in SPREAD)
        return ExchangeFigures(
            name=terms.name,
            cost=terms.cost,
            made=self._notes.made[id],
            afforded=round(len(days) / players, 3),
            days=[days[rank - 1] if rank <= len(days) else None for rank in ranks],
            rarest=self._rarest(terms, run),
        )

    def _rarest(self, chest: Exchange, run: Run) -> RarestDrop | None:
        if not chest.drops:
            return None
        row = min(reversed(chest.drops), key=lambda row: row.overall_chance)
        name, item = f"any {row.rarity} item", self.market.catalog.get(row.assets[0])
        if len(row.assets) == 1:
            money = run.money(row.assets[0])
            name = item.name if item and row.amount == 1 else money.told(money.written(row.amount))
        draws = draws_until(row, chest, self.market.game.rarities, SPREAD)
        return RarestDrop(name, row.overall_chance, [divided_up(each, chest.draws) for each in draws])

    @staticmethod
    def findings(run: Run) -> Iterator[Finding]:
        return report.findings(run)

    @staticmethod
    def differences(first: Run, second: Run) -> Iterator[Finding]:
        return report.differences(first, second)

    @staticmethod
    def sections(page: Panels) -> Iterator[Section]:
        return report.sections(page)
