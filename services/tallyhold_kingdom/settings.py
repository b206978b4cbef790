"""The fields of `kingdom.toml`. The default file says what each is for."""

from typing import Annotated

from pydantic import AfterValidator, Field

from tallyhold_contracts.kingdom_game import Difficulty
from tallyhold_core.rules import Identifier, Section
from tallyhold_core.rules.catalog import display_name

Names = Annotated[tuple[Identifier, ...], Field(max_length=50)]
Title = Annotated[str, AfterValidator(display_name)]
Text = Annotated[
    str,
    Field(max_length=2000, pattern=r"^[^\x00-\x08\x0e-\x1f\x7f]*$"),
    AfterValidator(lambda it: " ".join(it.split())),
]
"""One paragraph, however the file breaks its lines."""
Gold = Annotated[int, Field(ge=0, le=1_000_000_000)]
Ticks = Annotated[int, Field(ge=1, le=10_000_000)]
Tiles = Annotated[int, Field(ge=0, le=400)]
Sight = Annotated[int, Field(ge=1, le=24)]
Points = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Count = Annotated[int, Field(ge=0, le=50)]
Limit = Annotated[int, Field(ge=1, le=5000)]
Share = Annotated[int, Field(ge=0, le=100)]
Percent = Annotated[int, Field(ge=0, le=1000)]


class Body(Section):
    hp: Positive
    attack: Points = 0
    defense: Points = 0
    reach: Sight = 1
    sight: Sight = 6
    step_ticks: Ticks = 3
    road_step_ticks: Ticks = 2
    strike_ticks: Ticks = 5


class BuildingKind(Section):
    prices: Annotated[tuple[Gold, ...], Field(min_length=1, max_length=3)]
    price_step: Gold = 0
    hp: Positive
    work_ticks: Ticks
    radius: Annotated[int, Field(ge=0, le=3)] = 1
    sight: Sight = 6
    castle_level: Annotated[int, Field(ge=1, le=3)] = 1
    castle_distance: Tiles = 0
    hero_class: Identifier | None = None
    places: Count = 0
    attack: Points = 0
    collectors: Count = 0
    workers: Count = 0
    guards: Count = 0
    villagers: Count = 0
    caravans: Count = 0


class HeroClass(Body):
    price: Gold
    hp_per_level: Points
    attack_per_level: Points
    roam_tiles: Tiles
    explore_percent: Share
    mends_walls: bool = False
    skills: dict[Identifier, Positive] = Field(default_factory=dict)


class Skill(Section):
    cooldown_ticks: Ticks
    heal: Points = 0
    shield: Points = 0
    bone_guards: Count = 0


class Trait(Section):
    asking_percent: Percent = 100
    loot_percent: Percent = 100
    retreat_percent: Percent = 100
    gloom: Share = 0


class Heroes(Section):
    names: Annotated[tuple[Title, ...], Field(min_length=1)]
    starting_gold: Gold
    max_level: Positive
    experience_per_level: Positive
    retreat_below_percent: Share
    recovered_percent: Share
    awake_ticks: Ticks
    idle_ticks: Ticks
    hunt_tiles: Sight
    chest_tiles: Tiles
    share_tiles: Sight
    mend_tiles: Sight
    mend_hp: Positive
    revival_price: Gold
    revival_price_per_level: Gold


_Lines = Annotated[tuple[Text, ...], Field(min_length=1, max_length=20)]


class Lines(Section):
    ready: _Lines
    fighting: _Lines
    questing: _Lines
    resting: _Lines
    mending: _Lines
    needy: _Lines
    desperate: _Lines


class Morale(Section):
    start: Share
    review_ticks: Ticks
    boredom: Share
    without_guild: Share
    retreat: Share
    pleasure: Share
    unhappy_below: Share
    leave_ticks: Ticks
    hostile_percent: Share


class Shops(Section):
    stop_tiles: Tiles
    scare_tiles: Sight
    scare_penalty_tiles: Tiles
    counter_ticks: Ticks
    revisit_ticks: Ticks
    tier_price: Gold
    attack_per_tier: Points
    defense_per_tier: Points
    potion_price: Gold
    potion_hp: Positive
    potion_limit: Count
    drink_below_percent: Share
    speed_potion_price: Gold
    speed_potion_level: Count
    speed_potion_limit: Count
    speed_potion_ticks: Ticks
    speed_percent: Annotated[int, Field(ge=100, le=1000)]
    ring_price: Gold
    ring_level: Count
    study_price: Gold
    study_hp: Points
    study_attack: Points


class Lodging(Section):
    bed_price: Gold
    rest_ticks: Ticks
    inn_hp: Positive
    guild_hp: Positive
    camp_hp: Positive
    sleep_ticks: Ticks
    ration_ticks: Ticks


class Policy(Section):
    threshold: Gold
    flee_distance: Sight


class Taxes(Section):
    percent: Share
    till_capacity: Gold
    market_income: Gold
    market_income_ticks: Ticks
    policy: Identifier
    relief_ticks: Ticks


class Collectors(Body):
    load: Positive
    stand_ticks: Ticks
    beside_tiles: Sight
    home_tiles: Tiles
    hide_ticks: Ticks
    replace_ticks: Ticks
    office_replace_ticks: Ticks


class Caravans(Body):
    gold_per_100_tiles: Gold
    stop_ticks: Ticks
    replace_ticks: Ticks


class Crew(Body):
    per_work: Positive
    shift_ticks: Ticks
    repair_hp: Positive
    hide_ticks: Ticks
    replace_ticks: Ticks
    site_hp_percent: Annotated[int, Field(ge=1, le=100)]
    cancel_percent: Share
    demolish_percent: Share
    lair_tiles: Tiles


class Guards(Body):
    leash_tiles: Sight
    replace_ticks: Ticks


class BoneGuards(Body):
    leash_tiles: Sight
    trail_tiles: Sight


class Villagers(Body):
    stroll_tiles: Sight
    indoor_ticks: Ticks
    replace_ticks: Ticks


class Bounties(Section):
    gold_per_tile: Gold
    gold_for_even_fight: Gold
    unseen_danger_percent: Percent
    danger_tiles: Sight
    explored_within_tiles: Tiles
    kill_party: Positive
    explore_party: Positive
    idle_ticks: Ticks = 600


class Discoveries(Section):
    convoy_gold: Gold
    convoy_ticks: Ticks
    convoy_tiles: Sight
    cache_gold: Gold
    guardian_hp_percent: Annotated[int, Field(ge=100, le=1000)]
    guardian_bounty: Gold
    hoard_gold: Gold


class Tactic(Section):
    name: Identifier
    below_percent: Share
    attack: Points = 0
    defense: Points = 0
    summons: Names = ()
    marches: bool = False


class MonsterKind(Body):
    loot: Gold
    experience: Points
    steals: Gold = 0
    name: Title | None = None
    tactics: Annotated[tuple[Tactic, ...], Field(max_length=10)] = ()


class Wilds(Section):
    roam_tiles: Sight
    leash_tiles: Tiles
    pause_ticks: Ticks
    arrival_tiles: Tiles


class LairKind(Section):
    hp: Positive
    plunder: Gold
    experience: Points
    monsters: Annotated[Names, Field(min_length=1)]
    keeps: Count
    spawn_ticks: Ticks
    raid_ticks: Ticks
    gather_ticks: Ticks
    raiders: Count
    max_raiders: Count


class EventKind(Section):
    gold: Gold = 0
    tax_percent: Share | None = None
    ticks: Ticks = 1
    troop: Names = ()


class Subject(Section):
    price: Gold
    ticks: Ticks
    building: Identifier
    hero_attack: Points = 0
    hero_defense: Points = 0
    tower_attack: Points = 0


class Spell(Section):
    price: Gold
    cooldown_ticks: Ticks
    radius: Sight
    research: Identifier | None = None
    damage: Points = 0
    heal: Points = 0
    reveals: bool = False


class Magic(Section):
    castle_tiles: Tiles
    spire_tiles: Tiles


class Towers(Section):
    strike_ticks: Ticks


class Hardship(Section):
    starting_gold_percent: Percent
    loot_percent: Percent
    extra_raiders: Annotated[int, Field(ge=-50, le=50)]
    wave_percent: Percent


class Limits(Section):
    buildings: Limit
    heroes: Limit
    fallen: Limit
    monsters: Limit
    bounties: Limit


class Settings(Section):
    limits: Limits
    difficulties: dict[Difficulty, Hardship]
    buildings: dict[Identifier, BuildingKind]
    crew: Crew
    towers: Towers
    guards: Guards
    bone_guards: BoneGuards
    villagers: Villagers
    heroes: Heroes
    classes: dict[Identifier, HeroClass]
    lines: dict[Identifier, Lines]
    skills: dict[Identifier, Skill]
    traits: Annotated[dict[Identifier, Trait], Field(min_length=1)]
    morale: Morale
    shops: Shops
    lodging: Lodging
    taxes: Taxes
    policies: dict[Identifier, Policy]
    collectors: Collectors
    caravans: Caravans
    bounties: Bounties
    discoveries: Discoveries
    wilds: Wilds
    monsters: dict[Identifier, MonsterKind]
    lairs: dict[Identifier, LairKind]
    events: dict[Identifier, EventKind]
    research: dict[Identifier, Subject]
    magic: Magic
    spells: dict[Identifier, Spell]
