"""A bot that runs a city by its advice. Its caller keeps the time, and calls `visit` when it likes."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass

from tallyhold_client import AsyncClient, NotFound, Refused
from tallyhold_contracts.city import Business, PermitOffer, Posting, Purpose, StaffCard, Step

CASH = "cash"

_ROUNDS_OF_BUYING = 3
_LONGEST_PAYBACK_SECONDS = 14 * 24 * 3600
_WHOLE_ADVICE = 500


@dataclass
class _Needs:
    """Kept up to date as the bot buys, so that it need not look again after each purchase."""

    cash: int
    vacancies: int
    """Places of work less cards."""
    beds_lacking: int
    can_hire: bool


class Owner:
    """`client` acts for the bot's player. The bot neither trains its staff nor uses a clinic."""

    def __init__(self, client: AsyncClient) -> None:
        self._client = client
        self._city = client.city
        self._permits: list[PermitOffer] | None = None

    async def visit(self) -> Business:
        """Collect, spend, and change the shift. Returns the business as it was before that change."""
        try:
            await self._city.collect()
        except NotFound:
            await self._city.start()
        business = await self._city.look()
        for _ in range(_ROUNDS_OF_BUYING):
            if not await self._spend(business):
                break
            business = await self._city.look()
        if posts := list(_change_of_shift(business)):
            await self._city.post_cards(posts)
        return business

    async def _spend(self, business: Business) -> bool:
        """Whether it bought anything."""
        cash, cards = (await self._client.wallet()).balances.get(CASH, 0), len(business.staff)
        needs = _Needs(
            cash,
            vacancies=len(_places(business, "work")) - cards,
            beds_lacking=cards - len(_places(business, "rest")) if any(map(_is_tired, business.staff)) else 0,
            can_hire=business.hire_cost is not None and business.hire_cost <= cash,
        )
        if permit := await self._next_permit(business):
            # It saves up rather than spend on anything else.
            return await _pay(needs, permit.cost, lambda: self._city.buy_permit(permit.id))
        steps = (await self._city.advice(limit=_WHOLE_ADVICE).page()).items
        await self._add_beds(steps, needs)
        await self._add_work(steps, needs)
        await self._hire(business, needs)
        return needs.cash < cash

    async def _next_permit(self, business: Business) -> PermitOffer | None:
        """The first that it may buy, once its cities have earned twice the price."""
        if self._permits is None:
            self._permits = (await self._city.catalog()).permits
        held = set(business.permits)
        for permit in self._permits:
            is_due = business.earned_total >= max(permit.earned, 2 * permit.cost)
            if is_due and permit.id not in held and held.issuperset(permit.needs):
                return permit
        return None

    async def _add_beds(self, steps: list[Step], needs: _Needs) -> None:
        beds = [step for step in steps if step.purpose == "rest" and step.places_gained]
        for step in sorted(beds, key=lambda step: step.cost / step.places_gained):
            if needs.beds_lacking <= 0 or not await self._take(step, needs):
                return
            needs.beds_lacking -= step.places_gained

    async def _add_work(self, steps: list[Step], needs: _Needs) -> None:
        """In the order of the advice, up to the first step that must be saved for."""
        for step in steps:
            if step.payback_seconds is None or step.payback_seconds > _LONGEST_PAYBACK_SECONDS:
                return
            # The advice supposes that every place is filled, and a street gains nothing otherwise.
            if step.action == "street" and needs.vacancies >= 0:
                continue
            if (needs.vacancies > 0 and needs.can_hire) or not await self._take(step, needs):
                return
            needs.vacancies += step.places_gained

    async def _hire(self, business: Business, needs: _Needs) -> None:
        for _ in range(needs.vacancies):
            if business.hire_cost is None or not await _pay(needs, business.hire_cost, self._city.hire):
                return

    async def _take(self, step: Step, needs: _Needs) -> bool:
        async def take() -> None:
            if step.needs_slot:
                await self._city.buy_slot(step.city, step.district, "building" if step.type else "street")
            if step.building:
                await self._city.upgrade(step.building)
            elif step.type:
                await self._city.build(step.city, step.district, step.type)

        return await _pay(needs, step.cost, take)


async def _pay(needs: _Needs, cost: int, buy: Callable[[], Awaitable[object]]) -> bool:
    if cost > needs.cash:
        return False
    try:
        await buy()
    except Refused:
        return False  # An earlier purchase took the last slot, or raised the price.
    needs.cash -= cost
    return True


def _is_tired(card: StaffCard) -> bool:
    return 2 * card.stamina < card.max_stamina


def _places(business: Business, purpose: Purpose) -> list[str]:
    """A place's id for each card that it holds, the best paid first."""
    places: list[tuple[float, str]] = []
    for district in (district for city in business.cities for district in city.districts):
        for building in district.buildings:
            if building.purpose == purpose:
                places += [(building.cash_per_place, building.id)] * building.places
        if purpose == "work":
            places += [(slot.cash_per_place, slot.id) for slot in district.slots if slot.cash_per_place]
    return [place for _, place in sorted(places, key=lambda each: -each[0])]


def _change_of_shift(business: Business) -> Iterator[Posting]:
    """The tired rest, the others take the best work, and whoever is left over goes off duty."""
    work, beds = iter(_places(business, "work")), iter(_places(business, "rest"))
    for card in business.staff:
        if card.activity != "recovering":
            place = next(beds if _is_tired(card) else work, None)
            if place != card.place:
                yield Posting(id=card.id, place=place)
