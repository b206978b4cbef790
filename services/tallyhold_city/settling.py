"""Brings an estate from its last event to now (CITY-16). The cost does not depend on how long that is."""

from collections import Counter
from collections.abc import Iterable

from tallyhold_city.editions import Period
from tallyhold_city.mending import mended
from tallyhold_city.shifts import Stint, advance, stints
from tallyhold_city.sites import site_of_card, upkeep
from tallyhold_city.state import Estate
from tallyhold_contracts.city import PARTS, Till


def settle(estate: Estate, periods: Iterable[Period]) -> Estate:
    for period in periods:
        estate = _settle_period(estate, period)
    return estate


def _settle_period(estate: Estate, period: Period) -> Estate:
    book, till = period.book, estate.till
    until = max(period.until, till.at)
    cards, worked = {}, list[Stint]()
    for card in estate.cards.values():
        if period.edition != till.edition:
            card = mended(book, estate, card)
        site = site_of_card(book, estate, card)
        worked += stints(book, site, card, till.at, until)
        cards[card.id] = advance(book, site, card, until)
    cash, parts = divmod(till.parts + _after_upkeep(worked, upkeep(book, estate)), PARTS)
    till = Till(at=until, edition=period.edition, earned=till.earned + cash, parts=parts)
    return estate._replace(till=till, cards=cards)


def _after_upkeep(worked: Iterable[Stint], upkeep_rate: int) -> int:
    """Upkeep comes out of each second's earnings, and what those cannot cover is forgiven.

    Taking it from the till instead would make the total depend on when the till was emptied.
    """
    changes = Counter[int]()
    for start, end, wage in worked:
        changes[start] += wage
        changes[end] -= wage
    total = rate = since = 0
    for second in sorted(changes):
        total += max(0, rate - upkeep_rate) * (second - since)
        rate, since = rate + changes[second], second
    return total
