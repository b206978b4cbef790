"""What a new player is given, once (CITY-14)."""

from itertools import zip_longest

from tallyhold_city import views
from tallyhold_city.editions import present_period, second_of
from tallyhold_city.rules import CASH, CityRules
from tallyhold_city.staff import new_card
from tallyhold_city.state import ESTATE, after
from tallyhold_city.visits import Visit, paying
from tallyhold_contracts.city import CityStarted, Settlement, Slot, SlotKind, StartCity, Till
from tallyhold_contracts.refusals import Refusal
from tallyhold_core.service import Context, Decision, State


def start_city(state: State, _command: StartCity, context: Context[CityRules]) -> Decision:
    if state[ESTATE, context.player] is not None:
        raise Refusal("already_started", "You have already started your city.")
    if not context.rules.has_cash:
        raise Refusal("no_cash_currency", f"This game has no city, since {CASH} is not among its currencies.")
    edition, book, now = present_period(state, second_of(context.now))
    settings, start = book.settings, book.settings.start
    city, district = next(iter(settings.cities)), next(iter(settings.districts))

    def slots(kind: SlotKind, count: int) -> list[Slot]:
        return [Slot(id=context.new_id(), city=city, district=district, kind=kind) for _ in range(count)]

    streets = slots("street", start.street_slots)
    cards = [
        new_card(
            settings, context.new_id(), now, card.role, card.affinity, card.traits, [card.stats] * 4
        )._replace(place=street.id if street else None)
        for card, street in zip_longest(start.cards, streets[: len(start.cards)])
    ]
    till = Till(at=now, edition=edition, earned=0, parts=0)
    event = CityStarted(
        settled=Settlement(player=context.player, till=till, cash=start.cash, cards=cards),
        slots=streets + slots("building", start.building_slots),
    )
    return paying(event, views.business(Visit(context.player, book, after(None, event))), "city_start")
