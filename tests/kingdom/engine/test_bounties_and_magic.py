import pytest

from tallyhold_contracts.kingdom_game import CancelBounty, Cast, PostBounty, RaiseBounty, Research
from tallyhold_contracts.refusals import Refusal
from tests.kingdom.engine.scenes import TREASURY, Scene

HERE = (40, 30)


def answers(scene):
    return [(fact.kind, fact.amount) for fact in scene.game.facts if fact.kind in ("yes", "no")]


@pytest.mark.rule("KIN-5")
@pytest.mark.parametrize(
    ("tiles", "kind", "trait", "asked"),
    [
        (20, None, "sullen", 20),
        (60, None, "sullen", 60),
        # A troll's might is 240 × (24 + 4), which is 560% of a warrior's 100 × (10 + 2).
        (20, "troll", "sullen", 20 + 336),
        (20, "troll", "brave", 356 * 70 // 100),
    ],
)
def test_a_hero_weighs_reward_distance_and_danger(tiles, kind, trait, asked):
    scene = Scene()
    hero, at = scene.hero(HERE, trait=trait), (40 + tiles, 30)
    aim = {"target": str(scene.monster(at, kind, still=True).id)} if kind else {"at": at}
    bounty = scene.order(PostBounty(reward=asked - 1, **aim))
    scene.run(1)
    assert answers(scene) == [("no", asked)]
    scene.order(RaiseBounty(bounty=bounty, amount=5))
    scene.until(lambda: hero.activity == "questing", most_ticks=10)
    assert answers(scene)[1:] == [("yes", asked + 4)]


@pytest.mark.rule("KIN-5")
def test_bounties_to_explore_and_to_kill_are_won():
    scene = Scene(fog=True)
    lair = scene.lair((70, 30), "rat_nest")
    lair.spawn_tick = 9999
    hero = scene.hero(HERE)
    scene.order(PostBounty(at=(66, 30), reward=100))
    scene.until(lambda: scene.held(hero.account) == 100)
    scene.order(PostBounty(target=str(lair.id), reward=200))
    scene.until(lambda: lair.id not in scene.game.lairs)
    assert (scene.flow("rewards"), scene.flow("plunder"), scene.held(hero.account)) == (300, 250, 550)


def test_a_hero_who_prefers_a_better_bounty_does_not_refuse_the_other():
    scene = Scene()
    scene.hero(HERE)
    scene.order(PostBounty(at=(60, 30), reward=100))
    scene.order(PostBounty(at=(20, 30), reward=300))
    scene.run(10)
    assert answers(scene) == [("yes", 300)]


def test_a_bounty_that_is_cancelled_or_that_no_hero_wins_goes_back_to_the_treasury():
    scene = Scene()
    monster = scene.monster(HERE)
    scene.order(PostBounty(target=str(monster.id), reward=70))
    scene.order(CancelBounty(bounty=scene.order(PostBounty(at=HERE, reward=30))))
    scene.kill(monster)
    assert (scene.treasury, scene.flow("refunds"), scene.game.bounties) == (TREASURY, 100, {})


@pytest.mark.rule("KIN-5")
def test_the_crown_pays_for_research_which_takes_time_and_then_tells():
    scene = Scene()
    scene.building("forge", (20, 20))
    scene.order(Research(subject="tempered_steel"))
    assert (scene.treasury, scene.flow("research")) == (TREASURY - 400, 400)
    assert scene.until(lambda: scene.facts("researched")) == 300
    scene.hero(HERE)
    monster = scene.monster((41, 30), "slime", still=True)
    scene.run(1)
    assert monster.hp == 24 - (10 + 2)


@pytest.mark.rule("KIN-5")
def test_spells_reach_as_far_as_the_castle_and_its_connected_spires():
    scene = Scene()

    def reaches(x):
        scene.run(50)
        try:
            scene.order(Cast(spell="far_sight", at=(x, 30)))
        except Refusal as refusal:
            return refusal.code
        return True

    assert [reaches(30), reaches(31)] == [True, "out_of_range"]
    scene.building("arcane_spire", (46, 30))
    assert reaches(46) == "out_of_range"
    link = scene.building("arcane_spire", (30, 30))
    assert [reaches(62), reaches(63)] == [True, "out_of_range"]
    scene.kill(link)
    assert reaches(62) == "out_of_range"
    assert scene.flow("spells") == TREASURY - scene.treasury == 2 * 40


def test_spells_reveal_strike_and_heal():
    scene = Scene(fog=True)
    scene.game.researched += ["storm_lore", "litanies"]
    troll, hero = scene.monster((29, 30), "troll"), scene.hero((10, 40), hp=10)
    assert troll.id not in scene.shown()
    scene.order(Cast(spell="far_sight", at=(28, 30)))
    scene.order(Cast(spell="lightning", at=(28, 30)))
    scene.order(Cast(spell="mending_light", at=(10, 42)))
    assert (troll.id in scene.shown(), troll.hp, hero.hp) == (True, 240 - 60, 10 + 50)


@pytest.mark.rule("KIN-31")
@pytest.mark.parametrize(
    ("difficulty", "trait", "loot", "chest"),
    [
        ("normal", "sullen", 260, 200),
        ("easy", "sullen", 312, 240),
        ("hard", "sullen", 234, 180),
        ("normal", "lucky", 325, 250),
    ],
)
def test_difficulty_and_traits_scale_loot_and_chests_and_no_other_gold(difficulty, trait, loot, chest):
    scene = Scene(difficulty=difficulty, extra="chests = [{ at = [44, 30], gold = 200 }]")
    hero = scene.hero(HERE, trait=trait)
    scene.until(lambda: scene.flow("chests"))
    scene.kill(scene.monster(hero.at, "troll", stolen=100), by=hero)
    assert (scene.flow("loot"), scene.flow("chests"), scene.flow("plunder")) == (loot, chest, 100)
    scene.kill(scene.hero((50, 30), purse=77))
    scene.building("market", (100, 50))
    scene.building("trading_post", (60, 31))
    scene.until(lambda: scene.flow("caravans") and scene.bought())
    assert scene.flow("chests") == chest + 77
    assert (scene.facts("caravan_paid")[0].amount, scene.bought()[0]) == (30, ("potion", 100))
    assert {move.amount for move in scene.game.gold_moves if move.flow == "market_income"} == {30}


@pytest.mark.rule("KIN-31")
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_the_winners_of_a_bounty_share_the_sum_posted_to_the_coin(difficulty):
    scene = Scene(difficulty=difficulty)
    heroes = [scene.hero(HERE, trait=trait) for trait in ("lucky", "grasping", "wary")]
    scene.order(PostBounty(target=str(scene.monster((60, 30), still=True).id), reward=1001))
    scene.until(lambda: not scene.game.bounties)
    paid = [(move.destination, move.amount) for move in scene.game.gold_moves if move.flow == "rewards"]
    assert paid == [(hero.account, share) for hero, share in zip(heroes, (334, 334, 333), strict=True)]
