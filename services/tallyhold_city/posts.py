"""Sending cards to work, rest and train (CITY-3, CITY-7, CITY-14)."""

from collections import Counter
from collections.abc import Sequence
from math import floor

from tallyhold_city import views
from tallyhold_city.rules import CityRules
from tallyhold_city.settings import Clinic, RestBuilding
from tallyhold_city.sites import HOUR_SECONDS, Site, Training, Work, site_of
from tallyhold_city.visits import Visit, begin_visit, named, refuse_if_recovering
from tallyhold_contracts.city import Card, CardsPosted, PostCard, PostCards, Posted, Posting
from tallyhold_contracts.refusals import Invalid, Refusal
from tallyhold_core.service import Context, Decision, State


def post_card(state: State, command: PostCard, context: Context[CityRules]) -> Decision:
    visit = begin_visit(state, context)
    (card,) = cards = _posted(visit, [command])
    return Decision(_events(visit, cards), views.card(visit, card))


def post_cards(state: State, command: PostCards, context: Context[CityRules]) -> Decision:
    card_id, times = Counter(post.id for post in command.posts).most_common(1)[0]
    if times > 1:
        raise Invalid(f"posts: the card {card_id} is named more than once.", card=card_id)
    visit = begin_visit(state, context)
    cards = _posted(visit, command.posts)
    return Decision(_events(visit, cards), Posted(staff=[views.card(visit, card) for card in cards]))


def refuse_if_over_full(site: Site, place: str, cards: int) -> None:
    if cards > site.places:
        raise Refusal("place_full", "There is no room there.", place=place, places=site.places)


def _events(visit: Visit, cards: Sequence[Card]) -> list[CardsPosted]:
    moved = [card for card in cards if card != visit.card(card.id)]
    return [CardsPosted(settled=visit.settlement(*moved))] if moved else []


def _posted(visit: Visit, posts: Sequence[Posting]) -> list[Card]:
    cards = {post.id: _moved(visit, post) for post in posts}
    crowds = Counter(card.place for card in (visit.estate.cards | cards).values())
    for card in cards.values():
        # Cards stay where new rules have left too few places, so only a newcomer is turned away.
        if card.place is not None and card.place != visit.card(card.id).place:
            refuse_if_over_full(site_of(visit.book, visit.estate, card.place), card.place, crowds[card.place])
    return list(cards.values())


def _moved(visit: Visit, post: Posting) -> Card:
    card = visit.card(post.id)
    refuse_if_recovering(card)
    site = _open_site(visit, post.place)
    subjects = site.does.subjects if isinstance(site.does, Training) else ()
    if post.trains is not None and post.trains not in subjects:
        raise Refusal("not_taught", f"That place does not train {post.trains}.", trains=list(subjects))
    if post.place == card.place:
        return card._replace(trains=post.trains or card.trains)
    if isinstance(site.does, Work):
        card = _with_any_bonus(visit, card)
    return card._replace(place=post.place, posted_at=visit.now, trains=post.trains)


def _open_site(visit: Visit, place: str | None) -> Site:
    estate = visit.estate
    if (
        place is not None
        and place not in estate.buildings
        and named(estate.slots, "place", place).kind != "street"
    ):
        raise Refusal("not_a_post", "That is a building slot. Name the building on it.", place=place)
    site = site_of(visit.book, estate, place)
    if isinstance(site.design, Clinic):
        raise Refusal("not_a_post", "A card enters a clinic only for an operation.", place=place)
    if place is not None and not site.places:
        raise Refusal("not_a_post", "That place is closed.", place=place)
    return site


def _with_any_bonus(visit: Visit, card: Card) -> Card:
    left = site_of(visit.book, visit.estate, card.place).design
    bonus = left.bonus if isinstance(left, RestBuilding) else None
    # Without a least stay, one bed would give the bonus to every card in turn.
    if bonus is None or visit.now - card.posted_at < 60 * bonus.after_minutes:
        return card
    return card._replace(
        bonus_percent=bonus.percent, bonus_until=visit.now + floor(bonus.hours * HOUR_SECONDS)
    )
