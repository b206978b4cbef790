"""Collecting: earnings reach the wallet only here (CITY-16)."""

from tallyhold_city.rules import CityRules
from tallyhold_city.visits import begin_visit, paying
from tallyhold_contracts.city import CashCollected, Collect, Collection
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.service import Context, Decision, State


def collect(state: State, _command: Collect, context: Context[CityRules]) -> Decision:
    visit = begin_visit(state, context)
    answer = Collection(amount=min(visit.estate.uncollected, MAX_AMOUNT))
    if not answer.amount:
        return Decision(answer=answer)
    return paying(CashCollected(settled=visit.settlement(cash=answer.amount)), answer, "city_earnings")
