"""Permits, which alone unlock anything (CITY-12, CITY-13)."""

from tallyhold_city.rules import CityRules
from tallyhold_city.state import Estate
from tallyhold_city.visits import begin_visit, named, paying
from tallyhold_contracts.city import BuyPermit, Permit, PermitBought
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Context, Decision, State


def buy_permit(state: State, command: BuyPermit, context: Context[CityRules]) -> Decision:
    visit, name = begin_visit(state, context), command.permit
    permit, earned = named(visit.settings.permits, "permit", name), visit.estate.till.earned
    if name in visit.estate.permits:
        raise Refusal("already_owned", f"You already have the {name} permit.", permit=name)
    if refusal := lacking_permit(visit.estate, *permit.needs):
        raise refusal
    if earned < permit.earned:
        detail = f"Your cities must have earned {permit.earned:,} cash, and have earned {earned:,}."
        raise Refusal("not_earned", detail, earned_total=earned, needed=permit.earned)
    event = PermitBought(settled=visit.settlement(cash=-permit.cost), permit=name)
    return paying(event, Permit(id=name, cost=permit.cost), "city_permit", name)


def lacking_permit(estate: Estate, *permits: str | None) -> Refusal | None:
    for permit in permits:
        if permit is not None and permit not in estate.permits:
            return Refusal("permit_needed", f"That needs the {permit} permit.", permit=permit)
    return None
