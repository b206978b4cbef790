"""The heroes on one bounty, and what they can fall back on (VIEW-5)."""

from typing import get_args

from tallyhold_contracts.kingdom_views import Expedition, Member, Rating, Reluctance
from tallyhold_kingdom import bounties, fog, gold, lodging, skills
from tallyhold_kingdom.entities import Bounty, Building, Hero
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.names import ref


def expedition(game: Game, bounty: Bounty) -> Expedition:
    party = bounties.party(game, bounty)
    heroes = party + [it for it in game.heroes.values() if it.recovering and it.retreated_from == bounty.id]
    members = [_member(game, hero) for hero in heroes]
    quarry, ground = bounties.quarry(game, bounty), fog.known_ground(game)

    def can_reach(hero: Hero, place: Building) -> bool:
        return place.level > 0 and ground.connects(hero.at, place.door)

    def has_bed(hero: Hero, place: Building) -> bool:
        return place.id == hero.home or (place.kind == "inn" and lodging.free_rooms(game, place, hero) > 0)

    return Expedition(
        reward=gold.held(game, bounty.account),
        quarry=ref(quarry) if quarry and fog.is_seen(game, *quarry.at) else None,
        departed=bool(party),
        readiness=max((each.readiness for each in members), key=get_args(Rating).index, default=None),
        members=members,
        refusals=[
            Reluctance(hero=ref(game.heroes[hero_id]), asks=asked)
            for hero_id, asked in bounty.refused.items()
            if hero_id in game.heroes
        ],
        potion_shops=[
            ref(it) for it in game.standing("market") if any(can_reach(hero, it) for hero in heroes)
        ],
        rest=[
            ref(place)
            for place in game.buildings.values()
            if any(has_bed(hero, place) and can_reach(hero, place) for hero in heroes)
        ],
    )


def _member(game: Game, hero: Hero) -> Member:
    known = {name: game.rules.skills[name] for name in skills.known(game, hero)}
    return Member(
        hero=ref(hero),
        state="recovering" if hero.recovering else "fighting" if hero.foe else "on_the_way",
        health_percent=hero.hp * 100 // hero.max_hp,
        potions=hero.potions,
        readiness=_readiness(game, hero),
        heals=[name for name, skill in known.items() if skill.heal],
        shields=[name for name, skill in known.items() if skill.shield],
    )


def _readiness(game: Game, hero: Hero) -> Rating:
    if hero.recovering or hero.is_below(game.rules.shops.drink_below_percent):
        return "trouble"
    return "good" if hero.potions and not hero.is_below(game.rules.heroes.recovered_percent) else "watch"
