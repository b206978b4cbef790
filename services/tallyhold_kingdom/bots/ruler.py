"""A bot that rules a kingdom: a pure function from what a client is told to the next order."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from tallyhold_contracts.kingdom_game import (
    AnyOrder,
    Build,
    Cast,
    MapView,
    PostBounty,
    RaiseBounty,
    Recruit,
    Research,
    Revive,
    Upgrade,
)
from tallyhold_kingdom.bots.ruler_map import Realm

THINK_TICKS = 25
"""How often it is worth asking for an order."""


class Goal(NamedTuple):
    building_type: str
    level: int = 1
    number: int = 1


_PLAN = (
    Goal("market"),
    Goal("warrior_guild"),
    Goal("ranger_guild"),
    Goal("forge"),
    Goal("guard_tower"),
    Goal("castle", level=2),
    Goal("inn"),
    Goal("trading_post"),
    Goal("market", level=2),
    Goal("cleric_guild"),
    Goal("forge", level=2),
    Goal("temple"),
    Goal("tax_office"),
    Goal("guard_tower", number=2),
    Goal("library"),
    Goal("wizard_guild"),
    Goal("warrior_guild", level=2),
    Goal("forge", level=3),
    Goal("market", level=3),
    Goal("necromancer_guild"),
    Goal("castle", level=3),
)
_ESSENTIALS = 6
"""The goals of the plan that come before anything that the objective asks for."""
_EARNERS = 9
"""Those that come before saving up."""
_CARAVAN_GOALS = (
    Goal("castle", level=2),
    Goal("trading_post"),
    Goal("tax_office"),
    Goal("trading_post", number=2),
)
_EXPLORE_REWARD = 90
_LAIR_REWARD = 300
_RAISE = 100
_MOST_REWARD = 1500
_RAISE_TICKS = 300
_LAIR_HP_PER_HERO_LEVEL = 38
_SPELL_TILES = 12


class _Wish(NamedTuple):
    price: int
    order: AnyOrder | None
    """None for one that is not worked out until it can be paid for."""


def next_order(view: MapView, plan: int = 0) -> AnyOrder | None:
    """The most pressing order, or None while it must be saved for. `plan` is which one to follow."""
    if view.outcome:
        return None
    realm = Realm(view, plan)
    for wishes in _defend, _hire, _attack, _explore, _develop, _research:
        for price, order in wishes(realm):
            return order if price <= view.gold.treasury else None
    return None


def _defend(realm: Realm) -> Iterator[_Wish]:
    view = realm.view
    near = [foe for foe in realm.all("monster") if dist(foe.at, realm.castle.at) <= _SPELL_TILES]
    for offer in view.crown.spells:
        if near and offer.spell == "lightning" and offer.ready_tick <= view.tick:
            yield _Wish(offer.price, Cast(spell=offer.spell, at=max(near, key=lambda foe: foe.hp).at))


def _hire(realm: Realm) -> Iterator[_Wish]:
    crown = realm.view.crown
    has_temple = any(temple.level for temple in realm.buildings("temple"))
    for guild in crown.recruits:
        if guild.places <= 0:
            continue
        veterans = [hero for hero in crown.fallen if hero.hero_class == guild.hero_class and hero.level > 1]
        if has_temple and veterans:
            yield _Wish(veterans[0].price, Revive(hero=veterans[0].id))
        yield _Wish(guild.price, Recruit(building=guild.building))


def _attack(realm: Realm) -> Iterator[_Wish]:
    """One lair or boss at a time, the weakest first, once the heroes are a match for it."""
    heroes = realm.all("hero")
    optional = {target for goal in realm.view.optional_goals for target in goal.targets}
    if posted := [each for each in realm.all("bounty") if each.link and each.link not in optional]:
        ignored = not any(hero.activity == "questing" for hero in heroes)
        if ignored and realm.view.tick % _RAISE_TICKS < THINK_TICKS and posted[0].gold < _MOST_REWARD:
            yield _Wish(_RAISE, RaiseBounty(bounty=posted[0].id, amount=_RAISE))
        return
    asked = {target for condition in realm.unmet.values() for target in condition.targets}
    enemies = [lair for lair in realm.all("lair") if lair.id not in optional]
    enemies += [monster for monster in realm.all("monster") if monster.name or monster.id in asked]
    weakest = min(enemies, key=lambda enemy: enemy.hp, default=None)
    if weakest and sum(hero.level for hero in heroes) * _LAIR_HP_PER_HERO_LEVEL >= weakest.hp:
        yield _Wish(_LAIR_REWARD, PostBounty(target=weakest.id, reward=_LAIR_REWARD))


def _goals(realm: Realm) -> list[Goal]:
    unmet, asked = realm.unmet, list(_CARAVAN_GOALS if "caravan_trips" in realm.unmet else ())
    if castle := unmet.get("castle_level"):
        asked.insert(0, Goal("castle", level=castle.needed or 1))
    return [*_PLAN[:_ESSENTIALS], *asked, *_PLAN[_ESSENTIALS : _EARNERS if "treasury" in unmet else None]]


def _develop(realm: Realm) -> Iterator[_Wish]:
    prices = {offer.building: offer.price for offer in realm.view.crown.upgrades}
    for goal in _goals(realm):
        standing = realm.buildings(goal.building_type)
        if len(standing) < goal.number:
            yield from _build(realm, goal.building_type)
        elif standing[0].level < goal.level and standing[0].id in prices:
            yield _Wish(prices[standing[0].id], Upgrade(building=standing[0].id))


def _build(realm: Realm, kind: str) -> Iterator[_Wish]:
    offer = next((offer for offer in realm.view.crown.buildings if offer.building_type == kind), None)
    if offer is None or offer.castle_level > realm.castle.level:
        return
    if offer.price > realm.view.gold.treasury:
        yield _Wish(offer.price, None)
        return
    near = realm.far_road(offer.castle_distance) if offer.castle_distance else realm.castle.at
    if kind == "tax_office":
        near = next((post.at for post in realm.buildings("trading_post")), None)
    if near and (at := realm.site_for(offer, near)):
        yield _Wish(offer.price, Build(building_type=kind, at=at))
    elif offer.castle_distance:
        yield from _post_scouting(realm)


def _research(realm: Realm) -> Iterator[_Wish]:
    for offer in realm.view.crown.research:
        if offer.status == "open" and "treasury" not in realm.unmet:
            yield _Wish(offer.price, Research(subject=offer.subject))


def _explore(realm: Realm) -> Iterator[_Wish]:
    hunts = [condition for kind, condition in realm.unmet.items() if kind in ("raze_lairs", "slay")]
    if any(not hunt.targets for hunt in hunts) and realm.castle.level > 1:
        yield from _post_scouting(realm)


def _post_scouting(realm: Realm) -> Iterator[_Wish]:
    posted = [bounty for bounty in realm.all("bounty") if bounty.kind == "explore"]
    if not posted:
        if at := realm.frontier():
            yield _Wish(_EXPLORE_REWARD, PostBounty(at=at, reward=_EXPLORE_REWARD))
    elif realm.view.tick % _RAISE_TICKS < THINK_TICKS and posted[0].gold < _MOST_REWARD:
        yield _Wish(_RAISE, RaiseBounty(bounty=posted[0].id, amount=_RAISE))
