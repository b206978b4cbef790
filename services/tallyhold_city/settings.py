"""The fields of `city.toml`. The default file says what each is for."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import AfterValidator, Field, PlainSerializer, field_validator, model_validator

from tallyhold_contracts.city import MAX_STAFF, Purpose, Stat, Trainable
from tallyhold_contracts.values import MAX_AMOUNT
from tallyhold_core.problems import choices_hint
from tallyhold_core.rules import Identifier, Ratio, Section, between, is_rising

LEVELS = 10

T = TypeVar("T")


def _in_millionths(ratio: Fraction) -> Fraction:
    if (ratio * 1_000_000).denominator != 1:
        raise ValueError("must have at most 6 decimal places")
    return ratio


def _for_each_level(values: tuple[int, ...]) -> tuple[int, ...]:
    if len(values) != LEVELS:
        raise ValueError(f"must have a number for each of the {LEVELS} levels, and has {len(values)}")
    # An upgrade would otherwise turn out cards that were already there.
    if any(lower > higher for lower, higher in pairwise(values)):
        raise ValueError("must not fall from one level to the next")
    return values


_Exact = Annotated[Ratio, PlainSerializer(lambda ratio: Decimal(ratio.numerator) / ratio.denominator)]
_Share = Annotated[_Exact, between("0", "1"), AfterValidator(_in_millionths)]
_Factor = Annotated[_Exact, between("0", "10000"), AfterValidator(_in_millionths)]
_Cash = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
_Count = Annotated[int, Field(ge=0, le=100_000)]
_Slots = Annotated[int, Field(ge=0, le=50)]
_Names = Annotated[tuple[Identifier, ...], Field(max_length=100)]
_ByLevel = Annotated[tuple[_Count, ...], AfterValidator(_for_each_level)]
_Table = Annotated[dict[Identifier, T], Field(max_length=100)]
_Weights = Annotated[
    dict[Identifier, Annotated[int, Field(ge=1, le=100_000)]], Field(min_length=1, max_length=100)
]

_ONE = Fraction(1)


class Mood(Section):
    happiness: _Share
    earnings: _Factor


class Customer(Section):
    spend: _Factor
    drinks: _Factor
    likes: Stat


class Trait(Section):
    good: bool
    earnings: _Factor = _ONE
    drinks: _Factor = _ONE
    fatigue: _Factor = _ONE
    gloom: _Factor = _ONE
    rest: _Factor = _ONE
    learning: _Factor = _ONE


class City(Section):
    permit: Identifier | None = None
    cost: _Factor
    earnings: _Factor


class District(Section):
    permit: Identifier | None = None
    cost: _Factor
    street_slots: _Slots
    building_slots: _Slots
    customers: _Weights
    footfall: _Factor = _ONE
    fatigue: _Factor = _ONE
    drinks: _Factor = _ONE
    spend: _Factor = _ONE


class Permit(Section):
    cost: _Cash
    needs: _Names = ()
    earned: _Cash = 0


class Design(Section):
    """What every type of building has."""

    purpose: ClassVar[Purpose]

    cost: _Cash
    places: _ByLevel
    districts: _Names
    permit: Identifier | None = None


class WorkBuilding(Design):
    purpose = "work"

    level_bonus: _Factor
    footfall: _Factor
    customers: _Weights


class RestBonus(Section):
    percent: _Count
    hours: _Factor
    after_minutes: _Count


class RestBuilding(Design):
    purpose = "rest"

    stamina_per_minute: _Factor
    happiness_per_minute: _Share
    bonus: RestBonus | None = None


class TrainingBuilding(Design):
    purpose = "training"

    trains: Annotated[tuple[Trainable, ...], Field(min_length=1, max_length=6)]
    points_per_hour: _Factor
    caps: _ByLevel


class Terms(Section):
    odds: _Share
    fee: _Cash
    recovery_hours: _Factor


class Clinic(Design):
    purpose = "clinic"

    first: Terms
    best: Terms


class StartingCard(Section):
    role: Identifier
    affinity: Identifier
    stats: _Count
    traits: Annotated[frozenset[Identifier], Field(max_length=10), PlainSerializer(sorted)] = frozenset()


class Start(Section):
    cash: _Cash
    street_slots: Annotated[int, Field(ge=1)]
    building_slots: _Slots
    cards: Annotated[tuple[StartingCard, ...], Field(min_length=1)]


class Hiring(Section):
    cost: _Cash
    growth: _Factor
    most_cards: Annotated[int, Field(ge=1, le=MAX_STAFF)]
    lowest_stat: _Count
    highest_stat: _Count
    role_points: _Count
    roles: Annotated[_Table[Stat], Field(min_length=1)]
    max_stamina: Annotated[_Count, Field(ge=1)]
    traits: Annotated[int, Field(ge=0, le=10)]


class Settings(Section):
    street_slot_cost: _Cash
    building_slot_cost: _Cash
    last_full_level: Annotated[int, Field(ge=2, le=LEVELS)]
    level_growth: _Factor
    renovation_growth: _Factor
    upkeep_share: _Share
    # Past 1, building and demolishing would make cash.
    refund_share: _Share
    owner_experience_per_level: _Count
    owner_level_experience: Annotated[_Count, Field(ge=1)]
    rest_growth: _Factor
    off_duty_stamina_per_minute: _Factor
    off_duty_happiness_per_minute: _Share
    work_stamina_per_hour: _Factor
    work_happiness_per_hour: _Factor
    stat_bonus: _Factor
    experience_bonus: _Factor
    affinity_multiplier: _Factor
    moods: Annotated[tuple[Mood, ...], Field(max_length=20)]
    start: Start
    hiring: Hiring
    customers: _Table[Customer]
    traits: _Table[Trait]
    cities: Annotated[dict[Identifier, City], Field(min_length=1, max_length=10)]
    districts: Annotated[dict[Identifier, District], Field(min_length=1, max_length=10)]
    permits: _Table[Permit]
    work_buildings: _Table[WorkBuilding]
    rest_buildings: _Table[RestBuilding]
    training_buildings: _Table[TrainingBuilding]
    clinics: _Table[Clinic]

    @cached_property
    def designs(self) -> Mapping[str, Design]:
        """Every type of building, by name."""
        return {name: design for _, name, design in self._designs()}

    @field_validator("moods")
    @classmethod
    def _rising_from_zero(cls, moods: tuple[Mood, ...]) -> tuple[Mood, ...]:
        if not moods or moods[0].happiness or not is_rising(mood.happiness for mood in moods):
            raise ValueError("the first must have happiness = 0, and each other more than the one before")
        return moods

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for field, names, table in self._references():
            known = self.hiring.roles if table == "hiring.roles" else getattr(self, table)
            for name in names:
                if name is not None and name not in known:
                    raise ValueError(f"{field}: {name} is not in {table}; {choices_hint(name, known)}")
        for table, name, design in self._designs():
            if self.designs[name] is not design:
                raise ValueError(f"{table}.{name}: another type of building has this name")
        try:
            TopologicalSorter({name: permit.needs for name, permit in self.permits.items()}).prepare()
        except CycleError as cycle:
            raise ValueError(
                f"permits: none of {', '.join(cycle.args[1][1:])} could be bought first"
            ) from None
        self._check_staff_and_start()
        return self

    def _check_staff_and_start(self) -> None:
        hiring, start = self.hiring, self.start
        name, district = next(iter(self.districts.items()))
        if hiring.lowest_stat > hiring.highest_stat:
            raise ValueError("hiring.lowest_stat: must not be above highest_stat")
        if hiring.traits > len(self.traits):
            raise ValueError(f"hiring.traits: there are only {len(self.traits)} traits to draw from")
        if len(start.cards) > hiring.most_cards:
            raise ValueError("start.cards: has more cards than hiring.most_cards allows")
        if start.street_slots > district.street_slots or start.building_slots > district.building_slots:
            raise ValueError(f"start: gives more slots than the first district, {name}, has")
        if district.permit or next(iter(self.cities.values())).permit:
            raise ValueError("the first of the cities and the first of the districts must need no permit")

    def _designs(self) -> Iterator[tuple[str, str, Design]]:
        for table in ("work_buildings", "rest_buildings", "training_buildings", "clinics"):
            yield from ((table, name, design) for name, design in getattr(self, table).items())

    def _references(self) -> Iterator[tuple[str, Iterable[str | None], str]]:
        """Each field that names things, those names, and the table that must have them."""
        for name, city in self.cities.items():
            yield f"cities.{name}.permit", [city.permit], "permits"
        for name, district in self.districts.items():
            yield f"districts.{name}.permit", [district.permit], "permits"
            yield f"districts.{name}.customers", district.customers, "customers"
        for name, permit in self.permits.items():
            yield f"permits.{name}.needs", permit.needs, "permits"
        for table, name, design in self._designs():
            yield f"{table}.{name}.permit", [design.permit], "permits"
            yield f"{table}.{name}.districts", design.districts, "districts"
        for name, building in self.work_buildings.items():
            yield f"work_buildings.{name}.customers", building.customers, "customers"
        for number, card in enumerate(self.start.cards, 1):
            yield f"start.cards[{number}].role", [card.role], "hiring.roles"
            yield f"start.cards[{number}].affinity", [card.affinity], "customers"
            yield f"start.cards[{number}].traits", sorted(card.traits), "traits"
