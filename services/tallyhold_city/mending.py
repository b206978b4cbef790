"""What a new edition of the rules does to the waits and bonuses that cards were given under the old one."""

from math import floor

from tallyhold_city import prices
from tallyhold_city.rules import Rulebook
from tallyhold_city.settings import Clinic, RestBuilding
from tallyhold_city.sites import HOUR_SECONDS, site_of
from tallyhold_city.state import Estate
from tallyhold_contracts.city import Card


def mended(book: Rulebook, estate: Estate, card: Card) -> Card:
    """No recovery is longer, and no bonus larger or longer, than the edition could have given."""
    clinic = site_of(book, estate, card.place).design
    if card.recovers_at and card.place and isinstance(clinic, Clinic):
        hours = prices.terms_at(book.settings, clinic, estate.buildings[card.place].level).recovery_hours
        card = card._replace(
            recovers_at=min(card.recovers_at, card.posted_at + prices.rounded(hours * HOUR_SECONDS))
        )
    if card.bonus_until > card.since:
        designs = book.settings.designs.values()
        bonuses = [each.bonus for each in designs if isinstance(each, RestBuilding) and each.bonus]
        seconds = floor(max((each.hours for each in bonuses), default=0) * HOUR_SECONDS)
        card = card._replace(
            bonus_percent=min(card.bonus_percent, max((each.percent for each in bonuses), default=0)),
            bonus_until=min(card.bonus_until, card.posted_at + seconds),
        )
    return card
