"""How a finished mission went (MIS-8 to MIS-10)."""

from collections.abc import Iterator

from msgspec.structs import asdict

from tallyhold_contracts.kingdom_game import TICKS_PER_SECOND
from tallyhold_contracts.kingdom_story import (
    Choice,
    Epilogue,
    Fate,
    Figures,
    Grade,
    Honor,
    Mark,
    Results,
    Settlement,
)
from tallyhold_kingdom import victory
from tallyhold_kingdom.entities import Hero
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.names import ref
from tallyhold_kingdom.views import goals
from tallyhold_kingdom.views.overview import INCOME, SPENDING, totals

_WHY = {
    "objective_met": "Victory: the objective is met.",
    "castle_fell": "Defeat: the castle has fallen.",
    "out_of_time": "Defeat: time ran out.",
    "abandoned": "The mission was abandoned.",
}
_GRADES = {1: "A costly victory", 2: "A sound victory", 3: "A flawless victory"}


def results(game: Game, settlement: Settlement) -> Results:
    """A game with no ending of its own was abandoned."""
    level, outcome = game.level, victory.outcome(game)
    objective, figures = goals.objective(game), _figures(game)
    is_won = game.ending == "objective_met"
    plans = [plan.name for plan in objective.plans if is_won and plan.met]
    epilogue = level.epilogue if is_won else None
    return Results(
        level=game.level_id,
        name=level.name,
        difficulty=game.difficulty,
        status=outcome.status if outcome else "abandoned",
        reason=game.ending or "abandoned",
        text=_WHY[game.ending or "abandoned"],
        ticks=game.tick,
        seconds=game.tick // TICKS_PER_SECOND,
        objective=objective,
        main_plan=plans[0] if plans else None,
        other_plans=plans[1:],
        enemies=list(_fates(game)),
        figures=figures,
        income=totals(game, INCOME),
        spending=totals(game, SPENDING),
        honors=list(_honors(game)),
        grade=_grade(figures) if is_won else None,
        discoveries=goals.optional_goals(game),
        settlement=settlement,
        next=list(_choices(game)),
        epilogue=Epilogue(now_open=[*epilogue.now_open], planned=[*epilogue.planned]) if epilogue else None,
    )


def _figures(game: Game) -> Figures:
    return Figures(
        **asdict(game.score),
        heroes_lost=game.score.heroes_recruited - len(game.heroes),
        heroes_standing=len(game.heroes),
        buildings_standing=sum(building.level > 0 for building in game.buildings.values()),
    )


def _fates(game: Game) -> Iterator[Fate]:
    """Those who were seen, and those whom the briefing named."""
    for boss in game.bosses_seen.values():
        yield Fate(name=boss.name, enemy=ref(boss), fate="at_large" if boss.id in game.monsters else "slain")
    briefed = dict.fromkeys(kind for asked in (game.level.victory, *game.level.plans) for kind in asked.slay)
    seen = {boss.kind for boss in game.bosses_seen.values()}
    alive = {monster.kind for monster in game.monsters.values()}
    for kind in briefed:
        if kind not in seen and (name := game.rules.monsters[kind].name):
            yield Fate(name=name, enemy=None, fate="at_large" if kind in alive else "slain")


def _honors(game: Game) -> Iterator[Honor]:
    def rank(hero: Hero) -> tuple[int, int, int]:
        return hero.level, hero.experience, hero.kills

    served = [*game.heroes.values(), *game.fallen.values()]
    if best := max(served, key=rank, default=None):
        yield Honor(title="highest_level", hero=ref(best), level=best.level, kills=best.kills)
    if (best := max(served, key=lambda hero: hero.kills, default=None)) and best.kills:
        yield Honor(title="most_kills", hero=ref(best), level=best.level, kills=best.kills)
    if best := max(game.fallen.values(), key=rank, default=None):
        yield Honor(title="best_of_the_fallen", hero=ref(best), level=best.level, kills=best.kills)


def _grade(figures: Figures) -> Grade:
    lost, recruited = figures.heroes_lost, figures.heroes_recruited
    marks = [
        Mark(mark="objective_met", earned=True, text="The objective was met."),
        Mark(
            mark="few_heroes_lost",
            earned=4 * lost <= recruited,
            text=f"Heroes lost: {lost} of {recruited}. The mark allows one in four.",
        ),
        Mark(
            mark="no_building_lost",
            earned=not figures.buildings_lost,
            text=f"Buildings lost: {figures.buildings_lost}. The mark allows none.",
        ),
    ]
    earned = sum(mark.earned for mark in marks)
    text = f"{_GRADES[earned]}: {earned} of {len(marks)} marks."
    return Grade(earned=earned, out_of=len(marks), text=text, marks=marks)


def _choices(game: Game) -> Iterator[Choice]:
    if game.ending == "objective_met" and game.level.next_level:
        yield Choice(choice="next_level", level=game.level.next_level, text="Go on to the next level")
    yield Choice(choice="same_again", level=game.level_id, text="Play this level again")
    yield Choice(choice="menu", level=None, text="Return to the menu")
    if game.ending not in (None, "objective_met"):
        yield Choice(choice="map", level=None, text="Look over the map")
