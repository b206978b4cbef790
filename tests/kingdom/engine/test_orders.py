import pytest
from pydantic import TypeAdapter, ValidationError

from tallyhold_contracts.kingdom_game import Order
from tallyhold_contracts.refusals import NotFound, Refusal
from tallyhold_kingdom import engine
from tests.kingdom.engine import random_play
from tests.kingdom.engine.scenes import Scene

ORDER = TypeAdapter(Order)


@pytest.fixture
def scene():
    """Every name in the table below stands for its id."""
    scene = Scene(fog=True, tiles={(18, 36): "T", (80, 30): "~"})
    guild = scene.building("cleric_guild", (16, 24))
    things = {
        "castle": scene.castle,
        "full_guild": guild,
        "empty_guild": scene.building("ranger_guild", (5, 24)),
        "hero": scene.hero((14, 34), "cleric", guild=guild),
        "other_hero": scene.hero((14, 34), "cleric", guild=guild),
        "site": scene.site("inn", (4, 36)),
        "temple": scene.building("temple", (10, 22)),
        "seen": scene.monster((12, 36)),
        "unseen": scene.monster((80, 20)),
        "unseen_lair": scene.only("lairs"),
        "lair": scene.lair((10, 43)),
    }
    scene.ids = {name: str(thing.id) for name, thing in things.items()}
    return scene


def refused(scene, **fields):
    ids = {
        key: scene.ids[name]
        for key in ("building", "hero", "target")
        if (name := fields.get(key)) in scene.ids
    }
    order = ORDER.validate_python(fields | ids)
    before = engine.save(scene.game), list(scene.game.gold_moves), scene.game.fact_count
    with pytest.raises(Refusal) as refusal:
        scene.order(order)
    assert (engine.save(scene.game), scene.game.gold_moves, scene.game.fact_count) == before
    return refusal.value


def build(kind, x, y):
    return {"type": "build", "building_type": kind, "at": [x, y]}


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (build("inn", 0, 30), "off_map"),
        (build("inn", 500, -500), "off_map"),
        (build("inn", 60, 30), "ground_unseen"),
        (build("inn", 13, 30), "ground_taken"),
        (build("inn", 18, 36), "ground_taken"),
        (build("inn", 18, 34), "ground_taken"),
        (build("wall", 10, 33), "ground_taken"),
        (build("wall", 10, 41), "ground_taken"),
        (build("castle", 20, 30), "invalid"),
        (build("windmill", 20, 30), "invalid"),
        (build("library", 20, 30), "castle_level_too_low"),
        ({"type": "upgrade", "building": "site"}, "not_built"),
        ({"type": "upgrade", "building": "temple"}, "top_level"),
        ({"type": "upgrade", "building": "01"}, "not_found"),
        ({"type": "upgrade", "building": "hero"}, "not_found"),
        ({"type": "cancel_work", "building": "temple"}, "no_work"),
        ({"type": "demolish", "building": "castle"}, "castle_must_stand"),
        ({"type": "recruit", "building": "temple"}, "not_a_guild"),
        ({"type": "recruit", "building": "full_guild"}, "guild_full"),
        ({"type": "revive", "hero": "hero"}, "not_found"),
        ({"type": "bounty", "target": "hero", "reward": 5}, "not_found"),
        ({"type": "bounty", "at": [120, 0], "reward": 5}, "off_map"),
        ({"type": "raise_bounty", "bounty": "nothing", "amount": 5}, "not_found"),
        ({"type": "cast", "spell": "lightning", "at": [12, 36]}, "research_needed"),
        ({"type": "cast", "spell": "far_sight", "at": [80, 20]}, "out_of_range"),
        ({"type": "research", "subject": "storm_lore"}, "building_needed"),
        ({"type": "set_tax", "threshold": 20, "flee_distance": 5}, "invalid"),
        ({"type": "set_policy", "policy": "reckless"}, "invalid"),
        ({"type": "set_till", "building": "site", "mode": "first"}, "not_built"),
    ],
)
def test_a_refused_order_is_named_and_changes_nothing(scene, order, code):
    assert refused(scene, **order).code == code


@pytest.mark.parametrize(
    ("order", "price"),
    [
        (build("inn", 20, 30), 150),
        ({"type": "upgrade", "building": "castle"}, 600),
        ({"type": "recruit", "building": "empty_guild"}, 130),
        ({"type": "bounty", "target": "seen", "reward": 2**53 - 1}, 2**53 - 1),
        ({"type": "cast", "spell": "far_sight", "at": [20, 30]}, 40),
        ({"type": "research", "subject": "litanies"}, 200),
    ],
)
def test_an_order_without_the_gold_says_how_much_it_needs(scene, order, price):
    scene.set_gold("treasury", 39)
    refusal = refused(scene, **order)
    assert (refusal.code, refusal.figures) == (
        "insufficient_funds",
        {"asset": "gold", "balance": 39, "needed": price},
    )


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ({"type": "upgrade", "building": "1"}, "work_under_way"),
        ({"type": "research", "subject": "litanies"}, "already_researched"),
        ({"type": "cast", "spell": "far_sight", "at": [20, 30]}, "spell_not_ready"),
        ({"type": "bounty", "target": "seen", "reward": 5}, "bounty_exists"),
    ],
)
def test_some_orders_cannot_be_given_twice_running(scene, order, code):
    scene.order(ORDER.validate_python(order | ({"target": scene.ids["seen"]} if "target" in order else {})))
    assert refused(scene, **order).code == code


def test_only_so_many_bounties_can_be_open(scene):
    order = {"type": "bounty", "at": [50, 50], "reward": 1}
    for _ in range(50):
        scene.order(ORDER.validate_python(order))
    assert refused(scene, **order).code == "limit_reached"


def test_a_finished_game_takes_no_order(scene):
    scene.kill(scene.castle)
    assert refused(scene, type="set_policy", policy="greedy").code == "mission_over"


def test_a_refusal_tells_nothing_of_what_is_unseen(scene):
    def said(**order):
        refusal = refused(scene, **order)
        return refusal.code, refusal.detail, refusal.figures

    assert said(**build("inn", 80, 30)) == said(**build("inn", 70, 30)) == said(**build("inn", 118, 1))
    nothing = said(type="bounty", target="998", reward=5)
    assert said(type="bounty", target="unseen", reward=5) == nothing
    assert said(type="bounty", target="unseen_lair", reward=5) == nothing


def test_no_random_order_that_is_refused_changes_anything():
    game, codes = random_play.new_game(5), set()
    for _ in range(400):
        random_play.play(game, 5, 3)
        before = engine.state_hash(game), len(game.gold_moves), game.fact_count
        try:
            engine.give_order(game, random_play.random_order(game, 6))
        except Refusal as refusal:
            codes.add(refusal.code)
            assert (engine.state_hash(game), len(game.gold_moves), game.fact_count) == before
    assert len(codes) >= 8


@pytest.mark.parametrize(
    "text",
    [
        '{"type": "bounty", "reward": 5}',
        '{"type": "bounty", "reward": 5, "target": "2", "at": [1, 1]}',
        '{"type": "bounty", "reward": 0, "at": [1, 1]}',
        '{"type": "build", "building_type": "inn", "at": ["1", 1]}',
        '{"type": "build", "building_type": "inn", "at": [1.0, true]}',
        '{"type": "build", "building_type": "inn", "at": [1, 1, 1]}',
        '{"type": "set_tax"}',
    ],
)
def test_a_malformed_order_never_reaches_the_game(text):
    with pytest.raises(ValidationError):
        ORDER.validate_json(text)


def test_an_unknown_level_is_not_found():
    with pytest.raises(NotFound, match="atlantis"):
        engine.new_game(random_play.RULES, "atlantis", "normal", 1)
