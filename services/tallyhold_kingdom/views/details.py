"""All that is known of one entity (VIEW-4, VIEW-10)."""

from collections.abc import Mapping
from typing import Any

from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND, Ref
from tallyhold_contracts.kingdom_views import (
    BuildingDetails,
    CarrierDetails,
    CastleDetails,
    Customer,
    EntityDetails,
    HeroDetails,
    LairDetails,
    Mood,
    ShopDetails,
    UnitDetails,
)
from tallyhold_kingdom import bounties, gold, lookup, research, skills, tills
from tallyhold_kingdom.entities import (
    Bounty,
    Building,
    Caravan,
    Collector,
    Discovery,
    Entity,
    Hero,
    Lair,
    Monster,
    Unit,
)
from tallyhold_kingdom.game import CASTLE_ID, Game
from tallyhold_kingdom.ground import distance
from tallyhold_kingdom.names import name_of, ref
from tallyhold_kingdom.views import goals, offers
from tallyhold_kingdom.views.expeditions import expedition
from tallyhold_kingdom.views.map import entity_view, gold_summary, in_sight

_Known = Mapping[int, Entity]

_LINE_TICKS = 2 * TICKS_PER_SECOND


def details(game: Game, entity_id: str) -> EntityDetails:
    """Every other entity that it names is looked up among the known, so none can be an unseen one."""
    sightings = in_sight(game, off_map=True)
    entity, _, _, looks = lookup.by_id(sightings, entity_id, "thing")
    known = {number: sighting[0] for number, sighting in sightings.items()}
    parts: dict[str, Any] = {}
    if isinstance(entity, Building):
        parts = _building_parts(game, known, entity)
    elif isinstance(entity, Unit):
        parts["unit"] = _unit(game, known, entity)
    if isinstance(entity, Hero):
        parts["hero"] = _hero(game, entity)
    elif isinstance(entity, Collector | Caravan):
        parts["carrier"] = _carrier(game, known, entity)
    elif isinstance(entity, Lair):
        parts["lair"] = LairDetails(raid_tick=entity.raid_tick if entity.gathering else None)
    elif isinstance(entity, Bounty):
        parts["expedition"] = expedition(game, entity)
    elif isinstance(entity, Discovery):
        parts["discovery"] = goals.optional_goal(game, entity)
    if bounty := bounties.on(game, entity.id):
        parts["bounty"] = ref(bounty)
    return EntityDetails(
        tick=game.tick, name=name_of(entity), entity=entity_view(game, entity, looks), **parts
    )


def _building_parts(game: Game, known: _Known, building: Building) -> dict[str, Any]:
    members = [unit for unit in game.folk() if unit.home == building.id]
    parts: dict[str, Any] = {
        "building": BuildingDetails(
            till=gold.held(game, building.till),
            till_capacity=game.rules.taxes.till_capacity,
            till_mode=building.till_mode,
            castle_distance=distance(building.at, game.level.castle),
            work=offers.work_view(game, building.id) if building.id in game.works else None,
            members=[ref(unit) for unit in members],
            indoors=[ref(unit) for unit in game.folk() if unit.inside == building.id],
        )
    }
    kind = game.rules.buildings[building.kind]
    if kind.collectors or kind.caravans:
        parts["carriers"] = [
            _carrier(game, known, it) for it in members if isinstance(it, Collector | Caravan)
        ]
    if building.kind in tills.WITH_CUSTOM:
        parts["shop"] = _shop(game, building)
    if building.id == CASTLE_ID:
        summary = gold_summary(game)
        parts["castle"] = CastleDetails(gold_waiting=summary.tills, gold_on_its_way=summary.collectors)
    return parts


def _shop(game: Game, shop: Building) -> ShopDetails:
    return ShopDetails(
        revenue=shop.revenue,
        on_the_way=[ref(hero) for hero in game.heroes.values() if hero.target == shop.id and not hero.inside],
        last_customers=[
            Customer(
                hero=ref(game.heroes.get(visit.hero.id, visit.hero)),
                tick=visit.tick,
                spent=visit.spent,
                goods=list(visit.goods),
            )
            for visit in reversed(shop.last_visits)
        ],
        visits=shop.visits,
        mean_travel_ticks=shop.travel_ticks // shop.visits if shop.visits else None,
        attacks=shop.attacks,
    )


def _carrier(game: Game, known: _Known, carrier: Collector | Caravan) -> CarrierDetails:
    return CarrierDetails(
        carrier=ref(carrier),
        activity=carrier.activity,
        indoors=bool(carrier.inside),
        carries=carrier.owed if isinstance(carrier, Caravan) else gold.held(game, carrier.account),
        heading_for=None if carrier.inside else _ref(known, carrier.target or carrier.home or CASTLE_ID),
    )


def _unit(game: Game, known: _Known, unit: Unit) -> UnitDetails:
    attack, defense = unit.attack, unit.defense
    home, target, tactics = unit.home, unit.target, []
    if isinstance(unit, Hero):
        attack += research.bonus(game, "hero_attack")
        defense += research.bonus(game, "hero_defense")
    elif isinstance(unit, Monster):
        home = target = 0
        tactics = [tactic.name for tactic in game.rules.monsters[unit.kind].tactics[: unit.tactics_used]]
    return UnitDetails(
        attack=attack,
        defense=defense,
        indoors=bool(unit.inside),
        home=_ref(game.buildings, home),
        follows=_ref(game.heroes, home),
        target=None if unit.inside else _ref(known, target),
        tactics=tactics,
    )


def _hero(game: Game, hero: Hero) -> HeroDetails:
    rules, mood = game.rules.heroes, _mood(game, hero)
    lines = getattr(game.rules.lines[hero.kind], mood)
    return HeroDetails(
        mood=mood,
        line=lines[(hero.id // 2 + game.tick // _LINE_TICKS) % len(lines)],
        trait=hero.trait,
        morale=hero.morale,
        thinking_of_leaving=hero.unhappy_since is not None,
        experience=hero.experience,
        next_level_experience=hero.level * rules.experience_per_level
        if hero.level < rules.max_level
        else None,
        kills=hero.kills,
        weapon_tier=hero.weapon,
        armor_tier=hero.armor,
        studies=hero.studies,
        potions=hero.potions,
        speed_potions=hero.speed_potions,
        has_ring=hero.ring == "worn",
        skills=skills.known(game, hero),
    )


def _mood(game: Game, hero: Hero) -> Mood:
    if hero.activity in ("resting", "camping") and not hero.foe:
        return "resting"
    if hero.recovering or hero.is_below(game.rules.heroes.retreat_below_percent):
        return "desperate"
    if hero.foe:
        return "fighting"
    if hero.activity == "questing":
        return "questing"
    if hero.activity == "mending":
        return "mending"
    is_short = not hero.potions and hero.hp < hero.max_hp
    return "needy" if is_short or game.tick >= hero.sleep_tick else "ready"


def _ref(known: _Known, entity_id: int) -> Ref | None:
    return ref(known[entity_id]) if entity_id in known else None
