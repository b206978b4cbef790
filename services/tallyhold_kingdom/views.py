"""What a client is told of a game. Nothing here changes it, or tells of unseen ground (KIN-6)."""

import re
from collections.abc import Iterator
from itertools import islice

from tallyhold_contracts.kingdom_game import Changes, Cue, EntityView, GoldSummary, MapView, TileRun
from tallyhold_kingdom import offers, victory
from tallyhold_kingdom.entities import Entity, Hero, Monster
from tallyhold_kingdom.game import Fact, Game

_Looks = tuple[int, int, int, str, int, int]
"""What can change of an entity besides its place: hp, max_hp, level, activity, gold and link."""
_Sighting = tuple[Entity, int, int, _Looks]

_RUN_OF_BITS = re.compile("1+")


def gold_summary(game: Game) -> GoldSummary:
    totals = dict.fromkeys(("treasury", "till", "collector", "bounty", "hero", "shop", "chest"), 0)
    for account, balance in game.balances.items():
        totals[account.partition(":")[0]] += balance
    return GoldSummary(
        treasury=totals["treasury"],
        tills=totals["till"],
        collectors=totals["collector"],
        bounties=totals["bounty"],
        heroes=totals["hero"],
        owed_by_caravans=sum(caravan.owed for caravan in game.caravans.values()),
    )


def map_view(game: Game) -> MapView:
    rows = [["?"] * game.ground.width for _ in game.explored]
    for y, seen in enumerate(game.explored):
        for x, tiles in _runs(game, y, seen):
            rows[y][x : x + len(tiles)] = tiles
    return MapView(
        tick=game.tick,
        width=game.ground.width,
        height=game.ground.height,
        tiles=["".join(row) for row in rows],
        entities=[_entity_view(entity, looks) for entity, _, _, looks in _in_sight(game).values()],
        gold=gold_summary(game),
        crown=offers.crown_view(game),
        outcome=victory.outcome(game),
    )


class Watch:
    """Tells what has changed since it was made or last asked. Make it when `map_view` is taken."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._explored = list(game.explored)
        self._sightings = _in_sight(game)
        self._fact_count = game.fact_count
        self._gold = gold_summary(game)
        self._crown = offers.crown_signature(game)

    def changes(self) -> Changes:
        game, before = self._game, self._sightings
        self._sightings = now = _in_sight(game)
        entities, moved = [], {}
        for entity_id, (entity, x, y, looks) in now.items():
            old = before.get(entity_id)
            if old is None or old[3] != looks:
                entities.append(_entity_view(entity, looks))
            elif old[1] != x or old[2] != y:
                moved[str(entity_id)] = x, y
        old_gold, self._gold = self._gold, gold_summary(game)
        old_crown, self._crown = self._crown, offers.crown_signature(game)
        return Changes(
            tick=game.tick,
            revealed=self._revealed(),
            entities=entities,
            moved=moved,
            gone=[str(entity_id) for entity_id in before if entity_id not in now],
            cues=self._cues(),
            gold=self._gold if self._gold != old_gold else None,
            crown=offers.crown_view(game) if self._crown != old_crown else None,
            outcome=victory.outcome(game),
        )

    def _revealed(self) -> list[TileRun]:
        before, now = self._explored, self._game.explored
        if before == now:
            return []
        self._explored = list(now)
        return [
            TileRun(at=(x, y), tiles=tiles)
            for y, (old, new) in enumerate(zip(before, now, strict=True))
            if old != new
            for x, tiles in _runs(self._game, y, new & ~old)
        ]

    def _cues(self) -> list[Cue]:
        fresh, self._fact_count = self._game.fact_count - self._fact_count, self._game.fact_count
        return [_cue(fact) for fact in islice(reversed(self._game.facts), fresh)][::-1]


def _runs(game: Game, y: int, bits: int) -> Iterator[tuple[int, str]]:
    for run in _RUN_OF_BITS.finditer(f"{bits:b}"[::-1]):
        yield run.start(), game.level.tiles[y][run.start() : run.end()]


def _in_sight(game: Game) -> dict[int, _Sighting]:
    held, explored = game.balances.get, game.explored
    shown: list[tuple[Entity, _Looks]] = []
    for site in game.buildings.values():
        shown.append((site, (site.hp, site.max_hp, site.level, site.till_mode, held(site.till, 0), 0)))
    for lair in game.lairs.values():
        if explored[lair.y] >> lair.x & 1:
            shown.append((lair, (lair.hp, lair.max_hp, 0, "gathering" if lair.gathering else "", 0, 0)))
    for foe in game.monsters.values():
        if explored[foe.y] >> foe.x & 1:
            # Its lair is left out, since that may be unseen.
            shown.append((foe, (foe.hp, foe.max_hp, 0, foe.activity, foe.stolen, 0)))
    for unit in game.folk():
        if unit.inside:
            continue
        level, activity = 0, unit.activity
        if isinstance(unit, Hero):
            level, activity = unit.level, "fighting" if unit.foe else activity
        gold = game.caravans[unit.id].owed if unit.id in game.caravans else held(unit.account, 0)
        shown.append((unit, (unit.hp, unit.max_hp, level, activity, gold, unit.home)))
    shown += [(each, (0, 0, 0, "", held(each.account, 0), each.target)) for each in game.bounties.values()]
    shown += [(each, (0, 0, 0, "", held(each.account, 0), 0)) for each in game.chests.values()]
    return {entity.id: (entity, entity.x, entity.y, looks) for entity, looks in shown}


def _entity_view(entity: Entity, looks: _Looks) -> EntityView:
    hp, max_hp, level, activity, gold, link = looks
    return EntityView(
        id=str(entity.id),
        category=entity.category,
        kind=entity.kind,
        at=entity.at,
        name=entity.name if isinstance(entity, Hero | Monster) else "",
        size=2 * entity.radius + 1,
        hp=hp,
        max_hp=max_hp,
        level=level,
        activity=activity,
        gold=gold,
        link=str(link) if link else None,
    )


def _cue(fact: Fact) -> Cue:
    subject = str(fact.subject) if fact.subject else None
    return Cue(
        tick=fact.tick, kind=fact.kind, at=fact.at, subject=subject, amount=fact.amount, detail=fact.detail
    )
