"""A mission's beginning and end: the briefing, the results and the recap."""

from typing import Annotated, Literal

from pydantic import Field

from tallyhold_contracts.kingdom_game import Difficulty, Objective, OptionalGoal, Ref
from tallyhold_contracts.kingdom_views import Totals
from tallyhold_contracts.messages import Model


class BriefedPlan(Model):
    """One whole way to win."""

    name: str
    conditions: list[str]


class BriefedDifficulty(Model):
    """What a difficulty changes. Enemy health is never among it."""

    extra_raiders: int
    wave_percent: int
    starting_gold_percent: int
    loot_percent: int
    text: str


class Briefing(Model):
    """What a player is told of a level before starting it."""

    id: str
    name: str
    width: int
    height: int
    story: str
    wins: Annotated[list[str], Field(description="All must be met, and one of `plans` if there are any.")]
    plans: list[BriefedPlan]
    loses: Annotated[list[str], Field(description="Any one of them loses.")]
    buildings: Annotated[list[str], Field(description="The types that can be built.")]
    tip: str
    starting_gold: Annotated[dict[Difficulty, int], Field(description="By difficulty.")]
    difficulties: dict[Difficulty, BriefedDifficulty]
    settlement_coins: Annotated[int, Field(description="Paid for the first win on each difficulty.")]
    next_level: str | None


class Fate(Model):
    """What became of a named enemy. `enemy` is null for one of the objective's that was never seen."""

    name: str
    enemy: Annotated[Ref | None, Field(description="Where it was last seen.")]
    fate: Literal["slain", "at_large"]


class Figures(Model):
    """The mission in numbers. A hero who fell and was revived is not lost; one who left is."""

    heroes_recruited: int
    heroes_lost: int
    heroes_standing: int
    caravan_trips: int
    caravans_lost: int
    collectors_lost: int
    monsters_killed: int
    lairs_razed: int
    bounties_posted: int
    bounties_won: int
    buildings_built: int
    buildings_lost: int
    buildings_standing: int


class Honor(Model):
    """A hero who stood out."""

    title: Literal["highest_level", "most_kills", "best_of_the_fallen"]
    hero: Ref
    level: int
    kills: int


class Mark(Model):
    """One of a win's three marks."""

    mark: Literal["objective_met", "few_heroes_lost", "no_building_lost"]
    earned: bool
    text: str


class Grade(Model):
    """A win's marks, in words and numbers."""

    earned: int
    out_of: int
    text: str
    marks: list[Mark]


class Settlement(Model):
    """What this play brought the wallet. It is `owed` until the ledger has made the transfer."""

    status: Literal["paid", "owed", "already_paid", "seed_given", "none"]
    coins: int
    text: str


class Choice(Model):
    """Start `level` for `next_level`, order a `restart` for `same_again`, or show the `menu` or the `map`."""

    choice: Literal["next_level", "same_again", "menu", "map"]
    level: str | None
    text: str


class Epilogue(Model):
    """What follows the last mission of a story."""

    now_open: list[str]
    planned: list[str]


class Results(Model):
    """How a finished mission went."""

    level: str
    name: str
    difficulty: Difficulty
    status: Literal["won", "lost", "abandoned"]
    reason: Literal["objective_met", "castle_fell", "out_of_time", "abandoned"]
    text: Annotated[str, Field(description="Why it ended, in words.")]
    ticks: int
    seconds: Annotated[int, Field(description="The time played.")]
    objective: Objective
    main_plan: Annotated[str | None, Field(description="The name of the plan that won, if it has plans.")]
    other_plans: Annotated[list[str], Field(description="Those met with it.")]
    enemies: list[Fate]
    figures: Figures
    income: Totals
    spending: Totals
    honors: list[Honor]
    grade: Annotated[Grade | None, Field(description="For a win.")]
    discoveries: Annotated[list[OptionalGoal], Field(description="Those that were found.")]
    settlement: Settlement
    next: list[Choice]
    epilogue: Epilogue | None


class Recap(Model):
    """The results as plain text, to save."""

    file_name: str
    text: str
