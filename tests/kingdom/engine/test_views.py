import pytest

from tallyhold_contracts.kingdom_game import Build
from tallyhold_kingdom import engine
from tallyhold_kingdom.bots.ruler_map import updated
from tests.kingdom.engine import random_play
from tests.kingdom.engine.scenes import Scene


def in_id_order(view):
    return view.model_copy(update={"entities": sorted(view.entities, key=lambda entity: entity.id)})


@pytest.mark.parametrize(("seed", "every_ticks"), [(0, 1), (1, 5), (2, 40)])
def test_the_changes_keep_a_client_up_to_date_and_tell_only_of_seen_ground(seed, every_ticks):
    game = random_play.new_game(seed)
    view, watch, cues = engine.map_view(game), engine.Watch(game), 0
    for _ in range(min(700, 1600 // every_ticks)):
        random_play.play(game, seed, every_ticks)
        changes = watch.changes()
        view, cues = updated(view, changes), cues + len(changes.cues)
        assert in_id_order(view) == in_id_order(engine.map_view(game))
        # The player chose the place of an explore bounty.
        placed = [each.at for each in view.entities if each.kind != "explore"]
        placed += [cue.at for cue in changes.cues if cue.at and cue.kind != "bounty_won"]
        assert all(view.tiles[y][x] != "?" for x, y in placed)
    assert cues == game.fact_count > 20


def test_two_kingdoms_that_differ_only_in_the_fog_are_told_the_same():
    told = []
    for crowded in False, True:
        hoard = "chests = [{ at = [90, 10], gold = 500 }]" if crowded else ""
        scene = Scene(
            fog=True, keep=["worker", "collector"], extra=hoard, tiles={(70, 30): "T" if crowded else "."}
        )
        if crowded:
            scene.lair((90, 30))
            scene.monster((100, 50), "grindfang")
        watch = engine.Watch(scene.game)
        scene.run(300)
        scene.order(Build(building_type="market", at=(16, 30)))
        scene.run(300)
        told.append((watch.changes(), engine.map_view(scene.game)))
    assert told[0] == told[1]


def test_a_raid_from_unseen_ground_is_heard_but_not_placed():
    scene = Scene(fog=True)
    scene.lair((100, 30), first_raid_tick=200)
    watch = engine.Watch(scene.game)
    scene.run(200)
    assert [(cue.kind, cue.at, cue.subject, cue.amount, cue.detail) for cue in watch.changes().cues] == [
        ("raid_gathering", None, None, 0, ""),
        ("raid_leaving", None, None, 0, ""),
    ]


def test_a_quiet_tick_has_no_changes():
    scene = Scene(keep=["worker", "collector"])
    watch = engine.Watch(scene.game)
    scene.run(1)
    assert {name for name, value in watch.changes() if value} == {"tick"}
