"""All that a client can be told of a game, and a twin of a game that differs wherever nobody has looked."""

from dataclasses import replace
from typing import get_args

from tallyhold_contracts.kingdom_game import Build, PostBounty, Upgrade
from tallyhold_contracts.kingdom_story import Settlement
from tallyhold_contracts.kingdom_views import LayerName, RegisterName
from tallyhold_contracts.refusals import Refusal
from tallyhold_kingdom import engine, lairs, monsters, units
from tallyhold_kingdom.ground import Ground
from tallyhold_kingdom.levels import Hidden, PlacedLair

UNPAID = Settlement(status="none", coins=0, text="None.")


def answer(ask, *args):
    try:
        return ask(*args)
    except Refusal as refusal:
        return type(refusal), refusal.args, vars(refusal)


def told(game, ids=range(12)):
    results = engine.results(game, UNPAID)
    return {
        "map": engine.map_view(game),
        "overview": engine.overview(game),
        "chronicle": engine.chronicle_view(game),
        "results": results,
        "recap": engine.recap(results),
        **{f"register {name}": engine.register(game, name) for name in get_args(RegisterName)},
        **{f"layer {name}": engine.layer(game, name) for name in get_args(LayerName)},
        **{f"entity {number}": answer(engine.details, game, str(number)) for number in ids},
    }


def unseen_tiles(game):
    width = game.ground.width
    return [(x, y) for y, row in enumerate(game.explored) for x in range(width) if not row >> x & 1]


def probes(game, draw, ids):
    """Orders that aim at the fog and its edge. They change a game, so they are for a copy."""
    spots = draw.sample(unseen_tiles(game), 5) + [(draw.randrange(96), draw.randrange(64)) for _ in range(15)]
    return [
        *(Build(building_type=draw.choice(["wall", "inn", "trading_post"]), at=at) for at in spots),
        *(PostBounty(at=at, reward=1) for at in spots[:5]),
        *(PostBounty(target=str(number), reward=1) for number in ids if number % 2 == 0),
        *(Upgrade(building=str(number)) for number in ids if number % 2 == 0),
    ]


def twin(rules, game, draw):
    """Unseen ground is scrambled, unseen enemies are changed and moved, and more of each hide at the edge."""
    unseen, level = unseen_tiles(game), game.level
    rows = [list(row) for row in level.tiles]
    for x, y in unseen:
        rows[y][x] = draw.choice("..=T~")
    hidden = Hidden(kind="convoy", at=draw.choice(unseen), besiegers=["troll"])
    changed = {"tiles": tuple(map("".join, rows)), "discoveries": (*level.discoveries, hidden)}
    other_rules = replace(rules, levels={game.level_id: level.model_copy(update=changed)})
    other = engine.load(other_rules, engine.save(game))
    other.unfound_discoveries.append(len(level.discoveries))

    ground, dark = Ground(changed["tiles"]), set(unseen)
    edge = [(x, y) for x, y in unseen if not dark >= {(x - 1, y), (x + 1, y)} and ground.is_open(x, y)]
    for monster in [each for each in other.monsters.values() if each.at in dark]:
        monster.hp = 1
        units.place(other, monster, *draw.choice(edge))
    for lair in [each for each in other.lairs.values() if each.at in dark]:
        (lair.x, lair.y), lair.gathering, lair.hp = draw.choice(edge), not lair.gathering, 1
    for at in draw.sample(edge, 25):
        monsters.spawn(other, "grindfang", at)
    lairs.dig(other, PlacedLair(kind="orc_fort", at=draw.choice(edge))).gathering = True
    return other
