"""The map, and what changes on it (VIEW-1, VIEW-8)."""

from itertools import islice

from tallyhold_contracts.kingdom_game import Changes, Cue, EntityView, GoldSummary, MapView, TileRun
from tallyhold_kingdom import fog, victory
from tallyhold_kingdom.entities import Entity, Hero, Monster
from tallyhold_kingdom.game import Fact, Game
from tallyhold_kingdom.views import entries, goals, offers

_Looks = tuple[int, int, int, str, int, int]
"""What can change of an entity besides its place: hp, max_hp, level, activity, gold and link."""
_Sighting = tuple[Entity, int, int, _Looks]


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
    return MapView(
        tick=game.tick,
        width=game.ground.width,
        height=game.ground.height,
        tiles=fog.seen_tiles(game),
        entities=[entity_view(game, entity, looks) for entity, _, _, looks in in_sight(game).values()],
        gold=gold_summary(game),
        crown=offers.crown_view(game),
        objective=goals.objective(game),
        optional_goals=goals.optional_goals(game),
        outcome=victory.outcome(game),
    )


class Watch:
    """Tells what has changed since it was made or last asked. Make it when `map_view` is taken."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._explored = list(game.explored)
        self._sightings = in_sight(game)
        self._fact_count = game.fact_count
        self._gold = gold_summary(game)
        self._crown = offers.crown_signature(game)
        self._objective = goals.objective_signature(game)
        self._goals = goals.optional_goals_signature(game)
        self._edition = game.edition

    def changes(self) -> Changes:
        game, before = self._game, self._sightings
        self._sightings = now = in_sight(game)
        entities, moved = [], {}
        for entity_id, (entity, x, y, looks) in now.items():
            old = before.get(entity_id)
            if old is None or old[3] != looks:
                entities.append(entity_view(game, entity, looks))
            elif old[1] != x or old[2] != y:
                moved[str(entity_id)] = x, y
        old_gold, self._gold = self._gold, gold_summary(game)
        old_crown, self._crown = self._crown, offers.crown_signature(game)
        old_objective, self._objective = self._objective, goals.objective_signature(game)
        old_goals, self._goals = self._goals, goals.optional_goals_signature(game)
        old_edition, self._edition = self._edition, game.edition
        return Changes(
            tick=game.tick,
            revealed=self._revealed(),
            entities=entities,
            moved=moved,
            gone=[str(entity_id) for entity_id in before if entity_id not in now],
            cues=self._cues(),
            gold=self._gold if self._gold != old_gold else None,
            crown=offers.crown_view(game) if self._crown != old_crown else None,
            chronicle=entries.since(game, old_edition)[::-1],
            objective=goals.objective(game) if self._objective != old_objective else None,
            optional_goals=goals.optional_goals(game) if self._goals != old_goals else None,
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
            for x, tiles in fog.runs(self._game.level.tiles[y], new & ~old)
        ]

    def _cues(self) -> list[Cue]:
        fresh, self._fact_count = self._game.fact_count - self._fact_count, self._game.fact_count
        return [_cue(fact) for fact in islice(reversed(self._game.facts), fresh)][::-1]


def in_sight(game: Game, *, off_map: bool = False) -> dict[int, _Sighting]:
    """With `off_map`, also those who are indoors, and the discoveries that have nothing to draw."""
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
        if unit.inside and not off_map:
            continue
        level, activity = 0, unit.activity
        if isinstance(unit, Hero):
            level, activity = unit.level, "fighting" if unit.foe else activity
        gold = game.caravans[unit.id].owed if unit.id in game.caravans else held(unit.account, 0)
        shown.append((unit, (unit.hp, unit.max_hp, level, activity, gold, unit.home)))
    shown += [(each, (0, 0, 0, "", held(each.account, 0), each.target)) for each in game.bounties.values()]
    shown += [(each, (0, 0, 0, "", held(each.account, 0), 0)) for each in game.chests.values()]
    for found in game.discoveries.values():
        if off_map or found.is_on_map:
            shown.append((found, (0, 0, 0, found.status, found.prize, 0)))
    return {entity.id: (entity, entity.x, entity.y, looks) for entity, looks in shown}


def entity_view(game: Game, entity: Entity, looks: _Looks) -> EntityView:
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
        boss=isinstance(entity, Monster) and game.is_boss(entity),
        gold=gold,
        link=str(link) if link else None,
    )


def _cue(fact: Fact) -> Cue:
    subject = str(fact.subject) if fact.subject else None
    return Cue(
        tick=fact.tick,
        kind=fact.kind,
        at=fact.at,
        subject=subject,
        category=fact.category,
        amount=fact.amount,
        detail=fact.detail,
    )
