"""Lairs keep monsters about them, gather raids, announce them and send them (KIN-4)."""

from tallyhold_contracts.kingdom_game import CueKind
from tallyhold_kingdom import fog, monsters, news
from tallyhold_kingdom.entities import Lair
from tallyhold_kingdom.game import Game
from tallyhold_kingdom.levels import PlacedLair


def dig(game: Game, placed: PlacedLair) -> Lair:
    kind, (x, y) = game.rules.lairs[placed.kind], placed.at
    lair = Lair(id=game.new_id(wild=True), kind=placed.kind, x=x, y=y, hp=kind.hp, max_hp=kind.hp)
    lair.raid_tick = placed.first_raid_tick
    game.lairs[lair.id] = lair
    return lair


def act(game: Game) -> None:
    for lair in game.lairs.values():
        kind = game.rules.lairs[lair.kind]
        if not lair.sighted and fog.is_seen(game, lair.x, lair.y):
            lair.sighted = True
            news.tell(game, "lair_sighted", lair, detail=lair.kind)
        if game.tick >= lair.spawn_tick:
            lair.spawn_tick = game.tick + kind.spawn_ticks
            if sum(monster.home == lair.id for monster in game.monsters.values()) < kind.keeps:
                monsters.spawn(game, game.chance.pick(kind.monsters), lair.at, lair=lair.id)
        if lair.raid_tick is None:
            continue
        if not lair.gathering and game.tick >= lair.raid_tick - kind.gather_ticks:
            lair.gathering = True
            _sound_horn(game, lair, "raid_gathering")
        if game.tick >= lair.raid_tick:
            _send_raid(game, lair)


def _send_raid(game: Game, lair: Lair) -> None:
    kind = game.rules.lairs[lair.kind]
    raiders = min(kind.raiders + lair.raids, kind.max_raiders) + game.hardship.extra_raiders
    monsters.march(game, [game.chance.pick(kind.monsters) for _ in range(max(1, raiders))], lair.at)
    lair.raids += 1
    lair.gathering, lair.raid_tick = False, game.tick + kind.raid_ticks
    _sound_horn(game, lair, "raid_leaving")


def _sound_horn(game: Game, lair: Lair, kind: CueKind) -> None:
    """It is heard from unseen ground too, but then tells neither where nor who."""
    if lair.sighted:
        news.tell(game, kind, lair, detail=lair.kind)
    else:
        news.announce(game, kind)
