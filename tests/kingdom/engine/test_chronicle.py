import pytest

from tallyhold_contracts.kingdom_game import PostBounty, RaiseBounty, Recruit, Upgrade
from tallyhold_kingdom import chronicle, engine, fog
from tests.kingdom.engine.scenes import CASTLE, NEVER, Scene

HERE = (40, 30)
MOAT = {(90 + x, 30 + y): "~" for x in range(-12, 13) for y in range(-12, 13) if 12 in (abs(x), abs(y))}


def news(scene, kind=None):
    return [entry for entry in engine.chronicle_view(scene.game).entries if kind in (None, entry.kind)]


def answers(scene):
    return [(fact.kind, fact.subject, fact.detail) for fact in scene.game.facts if fact.kind in ("yes", "no")]


@pytest.mark.rule("MIS-12")
def test_the_chronicle_has_the_latest_on_top_and_the_briefing_pinned():
    scene = Scene(
        keep=["collector"],
        extra='story = "Once."\ntips = [{ tick = 2, text = "Mind the {tills}.", topic = "gold" }]',
    )
    watch = engine.Watch(scene.game)
    post, house = scene.building("trading_post", (60, 50)), scene.building("house", (20, 20))
    caravan, collector = scene.only("caravans"), scene.only("collectors")
    scene.run(2)
    lair, boss = scene.lair((100, 10)), scene.monster((100, 50), "grindfang", still=True)
    lair.spawn_tick = NEVER
    happenings = [
        lambda: None,
        lambda: scene.wound(caravan, 1),
        lambda: scene.kill(collector),
        lambda: scene.kill(house),
        lambda: scene.wound(boss, 300),
        lambda: scene.kill(boss),
    ]
    places = []
    for happen in happenings:
        places.append(caravan.at)
        happen()
        scene.run(1)
    told = engine.chronicle_view(scene.game)
    assert [(it.kind, it.tick, it.at, it.importance, it.topic) for it in told.entries] == [
        ("boss_slain", 7, (100, 50), "major", "threats"),
        ("boss_tactic", 7, (100, 50), "major", "threats"),
        ("building_lost", 5, (20, 20), "major", "crown"),
        ("collector_lost", 4, collector.at, "major", "gold"),
        ("caravan_attacked", 3, places[1], "major", "gold"),
        ("boss_sighted", 3, (100, 50), "major", "threats"),
        ("lair_sighted", 3, (100, 10), "major", "threats"),
        ("tip", 2, CASTLE, "tip", "gold"),
    ]
    assert told.entries[1].text == "Chief Grindfang changes tactics: war cry."
    assert (told.entries[1].subject.id, told.entries[-1].text) == (str(boss.id), "Mind the {tills}.")
    assert told.pinned.text == "Once. To win: Raze every lair. You lose if: The castle falls."
    assert watch.changes().chronicle == told.entries[::-1]
    assert watch.changes().chronicle == []
    scene.kill(post)
    assert news(scene)[0].kind == "caravan_lost"


@pytest.mark.rule("MIS-12")
@pytest.mark.parametrize(
    ("aim", "why"),
    [
        ("far", "explore: it is too far. 20 gold would be enough."),
        # A troll's might is 560% of a warrior's, and an even fight costs 60.
        ("troll", "kill: it is too dangerous. 356 gold would be enough."),
        ("across", "explore: there is no way there, for any reward."),
    ],
)
def test_a_bounty_that_every_hero_refuses_is_news_that_says_why_and_what_would_do(aim, why):
    scene = Scene(tiles=MOAT)
    scene.hero(HERE)
    late = scene.hero((20, 30), still=True)
    aims = {"far": {"at": (60, 30)}, "across": {"at": (90, 30)}}
    given = aims.get(aim) or {"target": str(scene.monster((60, 30), "troll", still=True).id)}
    bounty = scene.order(PostBounty(reward=1, **given))
    scene.run(5)
    assert news(scene, "bounty_refused") == []
    late.wake_tick = 0
    scene.run(20)
    [entry] = news(scene, "bounty_refused")
    assert entry.text == f"Every hero refuses the bounty to {why}"
    assert (entry.topic, entry.subject.id, entry.count) == ("heroes", bounty, 1)
    scene.order(RaiseBounty(bounty=bounty, amount=1))
    scene.until(lambda: news(scene, "bounty_refused")[0].count == 2, most_ticks=30)


@pytest.mark.rule("MIS-13")
def test_more_news_of_a_subject_raises_its_count_and_the_least_important_and_oldest_is_evicted():
    tips = ", ".join(f'{{ tick = {tick}, text = "Tip {tick}" }}' for tick in (1, 2, 3))
    scene = Scene(extra=f"tips = [{tips}]")
    houses = [scene.building("house", (20 + number, 10)) for number in range(62)]
    scene.kill(houses[0])
    scene.building("trading_post", (60, 50))
    caravan = scene.only("caravans")
    scene.wound(caravan, 1)
    [first] = news(scene, "caravan_attacked")
    chronicle.write(scene.game, "aside", 0, chronicle.Headline("minor", "crown", "Minor"), None)
    scene.run(3)
    scene.wound(caravan, 1)
    assert [(it.id, it.count, it.tick) for it in news(scene, "caravan_attacked")] == [(first.id, 2, 3)]
    assert (len(news(scene)), news(scene)[0].id) == (6, first.id)

    evicted = []
    for house in houses[1:]:
        before = news(scene)
        scene.kill(house)
        kept = {entry.id for entry in news(scene)}
        evicted += [
            entry.subject.at if entry.subject else entry.text for entry in before if entry.id not in kept
        ]
        assert len(kept) == min(60, len(before) + 1)
    assert evicted[:5] == ["Tip 1", "Tip 2", "Tip 3", "Minor", (20, 10)]
    assert evicted[6:] == [(21, 10)]


@pytest.mark.rule("VIEW-8")
def test_the_stream_carries_cues_with_a_place_and_the_gold_that_changed_hands():
    scene = Scene(
        keep=["collector", "worker"],
        extra="""chests = [{ at = [30, 40], gold = 70 }]
            discoveries = [{ kind = "hoard", at = [118, 58], lair = "rat_nest" }]""",
    )
    watch, told = engine.Watch(scene.game), {}

    def cue(kind):
        def is_told():
            for each in watch.changes().cues:
                told.setdefault(each.kind, each)
            return kind in told

        scene.until(is_told)
        return told[kind].at, told[kind].amount

    assert cue("discovery") == ((118, 58), 0)
    finder = scene.hero((31, 40))
    assert cue("chest_opened") == ((31, 40), 70)
    for kind, sold, price in ("forge", "purchase", 100), ("library", "lesson", 150), ("inn", "bed", 30):
        shop = scene.building(kind, (20 + price // 10, 20))
        customer = scene.hero(shop.door, purse=price, sleep_tick=0)
        assert cue(sold) == (shop.at, price)
        customer.wake_tick = NEVER
    finder.wake_tick = NEVER

    guild = scene.building("ranger_guild", (16, 26), till=90)
    told.pop("recruit")
    ranger = scene.game.heroes[int(scene.order(Recruit(building=str(guild.id))))]
    ranger.wake_tick = NEVER
    assert cue("recruit") == (guild.door, 130)
    assert cue("till_emptied") == (guild.at, 90)
    assert cue("taxes_delivered") == (CASTLE, 90)
    scene.order(Upgrade(building=str(guild.id)))
    assert cue("upgraded") == (guild.at, 0)
    scene.wound(guild, 5)
    assert cue("repaired") == (guild.at, 0)
    scene.kill(scene.monster((18, 30), "orc_brute"), by=ranger)
    assert (cue("death"), told["death"].category) == (((18, 30), 0), "monster")
    assert cue("level_gained") == (ranger.at, 0)
    post = scene.building("trading_post", (60, 30))
    assert cue("caravan_paid") == (post.at, 30)
    lair = scene.lair((100, 10), first_raid_tick=scene.game.tick + 3)
    assert cue("raid_gathering") == cue("raid_leaving") == (lair.at, 0)


@pytest.mark.rule("VIEW-9")
def test_a_bounty_gets_a_yes_when_taken_and_a_no_only_when_not_worth_the_risk():
    scene = Scene()
    first, second = scene.hero(HERE), scene.hero(HERE, still=True)
    troll = scene.monster((60, 10), "troll", still=True)
    risky = scene.order(PostBounty(target=str(troll.id), reward=100))
    fair, better = (scene.order(PostBounty(at=(60, 40), reward=reward)) for reward in (50, 90))
    watch = engine.Watch(scene.game)
    scene.run(1)
    assert answers(scene) == [("no", first.id, risky), ("yes", first.id, better)]
    second.wake_tick = 0
    scene.run(1)
    assert answers(scene)[2:] == [("no", second.id, risky), ("yes", second.id, fair)]
    assert [(cue.kind, cue.at) for cue in watch.changes().cues] == [("no", HERE), ("yes", HERE)] * 2


def test_a_hero_takes_a_bounty_behind_an_unseen_moat_and_finds_out_on_foot():
    told = []
    for tiles in {}, MOAT:
        scene = Scene(fog=True, tiles=tiles)
        hero = scene.hero(HERE, morale=100, sleep_tick=NEVER)
        bounty = scene.order(PostBounty(at=(90, 30), reward=500))
        watch = engine.Watch(scene.game)
        scene.run(1)
        told.append(watch.changes().cues)
    assert told[0] == told[1]
    scene.until(lambda: len(answers(scene)) == 2)
    assert answers(scene) == [("yes", hero.id, bounty), ("no", hero.id, bounty)]
    tiles = engine.map_view(scene.game).tiles
    assert {tiles[y][x] for x, y in MOAT} == {"~"}
    assert engine.details(scene.game, bounty).expedition.refusals[0].asks is None


def test_so_does_one_whose_quarry_is_in_sight_behind_it():
    scene = Scene(fog=True, tiles=MOAT)
    hero, slime = scene.hero(HERE, morale=100, sleep_tick=NEVER), scene.monster((90, 30), "slime", still=True)
    fog.reveal(scene.game, 90, 30, 3)
    bounty = scene.order(PostBounty(target=str(slime.id), reward=500))
    scene.until(lambda: len(answers(scene)) == 2)
    assert answers(scene) == [("yes", hero.id, bounty), ("no", hero.id, bounty)]
