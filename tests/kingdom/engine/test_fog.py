"""No view, cue, chronicle entry or error gives away what is unseen."""

from itertools import pairwise
from random import Random

import pytest
from pydantic import BaseModel

from tallyhold_contracts.kingdom_game import ChronicleEntry, Cue, EntityView, Ref
from tallyhold_contracts.kingdom_views import Shape
from tallyhold_kingdom import engine
from tests.kingdom.engine import random_play
from tests.kingdom.engine.fog import answer, probes, told, twin, unseen_tiles
from tests.kingdom.engine.random_play import RULES
from tests.kingdom.engine.scenes import NEVER, Scene


def models_in(value):
    if isinstance(value, BaseModel):
        yield value
        value = vars(value)
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from models_in(part)


def places_in(value):
    """The player chose the place of a bounty to explore."""
    for model in models_in(value):
        if isinstance(model, Shape):
            yield from model.points
        elif isinstance(model, Ref | EntityView | Cue | ChronicleEntry):
            about = getattr(model, "detail", model.kind)
            if model.at and about not in ("explore", "bounty_refused"):
                yield model.at


@pytest.mark.rule("KIN-6")
@pytest.mark.parametrize("seed", range(4))
def test_every_view_and_refusal_is_the_same_whatever_the_fog_holds_and_changes_nothing(seed):
    game, draw = random_play.new_game(seed), Random(seed)
    for _ in range(5):
        random_play.play(game, seed, 220)
        other, before = twin(RULES, game, draw), engine.state_hash(game)
        ids = [*range(other.next_crown_id), *other.monsters, *other.lairs, NEVER]
        views = told(game, ids)
        assert engine.state_hash(game) == before
        assert views == told(other, ids)
        dark = set(unseen_tiles(game))
        assert not set(places_in(views)) & dark
        hidden = [each.id for each in (game.monsters | game.lairs).values() if each.at in dark]
        assert hidden
        assert all(views[f"entity {number}"] == views[f"entity {ids[-1]}"] for number in hidden)

        copy = engine.load(RULES, engine.save(game))
        for order in probes(game, draw, ids):
            assert answer(engine.give_order, copy, order) == answer(engine.give_order, other, order)


@pytest.mark.rule("KIN-6")
def test_an_enemys_id_does_not_count_those_born_before_it():
    births = []
    for seed in range(4):
        scene = Scene(seed=seed)
        births.append([scene.monster((50, 30)).id for _ in range(20)] + [scene.lair((90, 30)).id])
    for ids in births:
        assert sorted(ids) not in (ids, ids[::-1])
        assert len({later - earlier for earlier, later in pairwise(ids)}) == 20
    assert len({number for ids in births for number in ids}) == 4 * 21


@pytest.mark.parametrize("seed", [4, 5])
def test_no_frame_names_or_places_an_enemy_that_was_never_seen(seed):
    game = random_play.new_game(seed)
    watch, seen, entries = engine.Watch(game), set(), 0
    for _ in range(1000):
        wild = game.monsters | game.lairs
        random_play.step(game, seed)
        wild |= game.monsters | game.lairs
        seen |= {str(it.id) for it in wild.values() if game.explored[it.y] >> it.x & 1}
        changes = watch.changes()
        assert all(game.explored[y] >> x & 1 for x, y in places_in(changes))
        named = [cue.subject for cue in changes.cues if cue.subject]
        for model in models_in(changes):
            named += [model.id] if isinstance(model, Ref | EntityView) else getattr(model, "targets", [])
        assert {number for number in named if int(number) % 2 == 0} <= seen
        entries += len(changes.chronicle)
    assert entries > 10
