"""The crown's settings and what it can buy, as a client is told them."""

from collections.abc import Hashable

from tallyhold_contracts.kingdom_game import (
    BuildingOffer,
    CrownView,
    FallenHero,
    PolicyOffer,
    RecruitOffer,
    ResearchOffer,
    SpellOffer,
    UpgradeOffer,
    WorkView,
)
from tallyhold_kingdom import construction, crew, guilds, research, spells, temple, tills
from tallyhold_kingdom.game import Game

# Progress is told in steps, or the whole view would be sent again at every blow of a hammer.
_PROGRESS_STEP_PERCENT = 25


def crown_view(game: Game) -> CrownView:
    rules, counts = game.rules, game.count_buildings()
    return CrownView(
        threshold=game.threshold,
        flee_distance=game.flee_distance,
        tax_percent=tills.tax_percent(game),
        policies=[PolicyOffer(policy=name, **each.model_dump()) for name, each in rules.policies.items()],
        buildings=[
            BuildingOffer(
                building_type=name,
                price=construction.price_of_next(kind, counts[name]),
                size=2 * kind.radius + 1,
                castle_level=kind.castle_level,
                castle_distance=kind.castle_distance,
                has_door=name != "wall",
                lair_distance=construction.lair_distance(game, kind.radius),
            )
            for name, kind in rules.buildings.items()
            if name != "castle"
        ],
        upgrades=[
            UpgradeOffer(building=str(building.id), price=price)
            for building in game.buildings.values()
            if (price := construction.upgrade_price(game, building)) is not None
        ],
        recruits=[
            RecruitOffer(
                building=str(guild.id),
                hero_class=name,
                price=rules.classes[name].price,
                places=guilds.free_places(game, guild),
            )
            for guild in game.buildings.values()
            if guild.level and (name := rules.buildings[guild.kind].hero_class)
        ],
        research=[
            ResearchOffer(
                subject=name,
                price=each.price,
                building_type=each.building,
                status=research.status(game, name),
            )
            for name, each in rules.research.items()
        ],
        spells=[
            SpellOffer(
                spell=name,
                price=each.price,
                radius=each.radius,
                ready_tick=game.spell_ticks.get(name, 0),
                reveals=each.reveals,
            )
            for name, each in rules.spells.items()
            if spells.is_known(game, each)
        ],
        fallen=[
            FallenHero(
                id=str(hero.id),
                name=hero.name,
                hero_class=hero.kind,
                at=hero.at,
                level=hero.level,
                price=temple.revival_price(game, hero),
            )
            for hero in game.fallen.values()
        ],
        works=[work_view(game, site) for site in game.works],
    )


def work_view(game: Game, site: int) -> WorkView:
    work = game.works[site]
    return WorkView(building=str(site), task=work.task, percent=_percent(game, site), stopped=work.stopped)


def crown_signature(game: Game) -> list[Hashable]:
    """Far cheaper than `crown_view`, and differs whenever that does."""
    return [
        (game.threshold, game.flee_distance, game.tax_event, len(game.researched), len(game.research_ticks)),
        tuple(game.spell_ticks.values()),
        tuple(game.fallen),
        tuple([hero.home for hero in game.heroes.values()]),
        tuple([(building.id, building.level) for building in game.buildings.values()]),
        tuple([(site, work.task, _percent(game, site), work.stopped) for site, work in game.works.items()]),
    ]


def _percent(game: Game, site: int) -> int:
    percent = crew.percent_done(game.buildings[site], game.works[site])
    return percent - percent % _PROGRESS_STEP_PERCENT
