"""Hiring and dismissing cards (CITY-14)."""

from collections.abc import Iterable, Sequence
from typing import get_args

from tallyhold_city import prices, views
from tallyhold_city.rules import CityRules
from tallyhold_city.settings import Settings
from tallyhold_city.visits import begin_visit, paying, refuse_if_recovering
from tallyhold_contracts.city import PARTS, Card, CardDismissed, CardHired, DismissCard, HireCard, Stat
from tallyhold_contracts.messages import Done
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Context, Decision, State

STATS = get_args(Stat)


def hire(state: State, _command: HireCard, context: Context[CityRules]) -> Decision:
    visit = begin_visit(state, context)
    settings, hiring = visit.settings, visit.settings.hiring
    cost = prices.hire_cost(settings, len(visit.estate.cards))
    if cost is None:
        detail = f"You can have {hiring.most_cards} cards. Dismiss one first."
        raise Refusal("limit_reached", detail, limit=hiring.most_cards)
    # Only a hire that was paid for is counted, so asking again never draws another card.
    chance = context.draw(f"city hire {visit.estate.hires} {visit.player}")
    card = new_card(
        settings,
        context.new_id(),
        visit.now,
        role=chance.choice(list(hiring.roles)),
        affinity=chance.choice(list(settings.customers)),
        traits=chance.sample(list(settings.traits), hiring.traits),
        stats=[chance.randint(hiring.lowest_stat, hiring.highest_stat) for _ in STATS],
    )
    event = CardHired(settled=visit.settlement(card, cash=-cost), card=card.id)
    return paying(event, views.card(visit, card), "city_hire", card.id)


def dismiss(state: State, command: DismissCard, context: Context[CityRules]) -> Decision:
    visit = begin_visit(state, context)
    refuse_if_recovering(visit.card(command.id))
    if len(visit.estate.cards) == 1:
        raise Refusal("last_card", "Without this card you could never earn again.")
    return Decision([CardDismissed(settled=visit.settlement(), card=command.id)], Done())


def new_card(
    settings: Settings,
    card_id: str,
    now: int,
    role: str,
    affinity: str,
    traits: Iterable[str],
    stats: Sequence[int],
) -> Card:
    """Rested, happy and off duty. `stats` are in the order of `STATS`, without the role's points."""
    hiring = settings.hiring
    points = dict(zip(STATS, stats, strict=True))
    points[hiring.roles[role]] += hiring.role_points
    return Card(
        id=card_id,
        role=role,
        affinity=affinity,
        traits=tuple(sorted(traits)),
        since=now,
        charm=points["charm"] * PARTS,
        cunning=points["cunning"] * PARTS,
        composure=points["composure"] * PARTS,
        banter=points["banter"] * PARTS,
        max_stamina=hiring.max_stamina * PARTS,
        stamina=hiring.max_stamina * PARTS,
        happiness=PARTS,
    )
