import json
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tallyhold_kingdom import engine
from tallyhold_kingdom.game import Game, State
from tests.kingdom.engine.random_play import RULES, new_game, play
from tests.kingdom.engine.scenes import Scene


def test_the_same_seed_and_orders_give_the_same_game_and_another_seed_does_not():
    hashes = [engine.state_hash(play(new_game(seed), 0, 300)) for seed in (0, 0, 3)]
    assert hashes[0] == hashes[1] != hashes[2]


@pytest.mark.parametrize(("seed", "every_ticks"), [(0, 1), (1, 7), (2, 50), (3, 151)])
def test_a_game_that_is_saved_and_loaded_again_and_again_stays_the_same_game(seed, every_ticks):
    straight = play(new_game(seed), seed, 500 if every_ticks == 1 else 0)
    engine.take_gold_moves(straight)
    resumed = straight
    for _ in range(min(300, 1500 // every_ticks)):
        resumed = play(engine.load(RULES, engine.save(resumed)), seed, every_ticks)
        play(straight, seed, every_ticks)
        assert engine.state_hash(resumed) == engine.state_hash(straight)
        assert engine.take_gold_moves(resumed) == engine.take_gold_moves(straight)


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_with_another_hash_order_plays_the_same_game(tmp_path, hash_seed):
    game = play(new_game(4), 4, 333)
    (tmp_path / "save").write_bytes(engine.save(game))
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.kingdom.engine.random_play", tmp_path / "save", "4", "1200"],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert printed.strip() == engine.state_hash(play(game, 4, 1200))


def test_the_hash_covers_every_field_of_the_state_and_of_all_that_it_holds():
    game = play(new_game(1), 1, 700)
    before, checked = engine.state_hash(game), set()

    def check(struct, names):
        for name in names:
            value = getattr(struct, name)
            if (type(struct), name) not in checked:
                checked.add((type(struct), name))
                setattr(struct, name, "changed")
                assert engine.state_hash(game) != before, name
                setattr(struct, name, value)
            parts = (
                value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
            )
            for part in parts:
                if isinstance(part, msgspec.Struct):
                    check(part, part.__struct_fields__)

    check(game, State.__struct_fields__)
    assert {"Hero", "Monster", "Building", "Caravan", "Chance", "Work"} <= {
        cls.__name__ for cls, _ in checked
    }
    # Anything added to this list must follow from the state and the rules, or be output alone.
    assert set(Game.__struct_fields__) - set(State.__struct_fields__) == {
        *("rules", "level", "ground", "folk_grid", "monster_grid", "building_grid"),
        *("gold_moves", "facts", "fact_count"),
    }


def test_looking_at_a_game_and_taking_its_moves_change_nothing():
    watched = new_game(2)
    watch = engine.Watch(watched)
    for _ in range(50):
        play(watched, 2, 10)
        watch.changes(), engine.map_view(watched), engine.take_gold_moves(watched)
    assert engine.state_hash(watched) == engine.state_hash(play(new_game(2), 2, 500))


def test_a_save_that_cannot_be_read_says_why():
    saved = engine.save(new_game(0))
    newer = json.dumps(json.loads(saved) | {"version": 99}).encode()
    for bad, cause in (saved[:-9], "damaged"), (newer, "format 99"), (engine.save(Scene().game), "stage"):
        with pytest.raises(engine.UnreadableSave, match=cause):
            engine.load(RULES, bad)
