import itertools
from typing import get_args

import pytest
from playwright.async_api import expect

from tallyhold_contracts.kingdom_game import CueKind
from tallyhold_kingdom import engine
from tests.play.canvas import Canvas
from tests.play.rules import BOSS, CART, GATHERS_AT, GUILD, LAIR, RAIDS_AT
from tests.support.browser import IN_BROWSER

pytestmark = IN_BROWSER

RAID_RED = (255, 42, 31)
GOLD, TICK_GREEN, GRAY, CROSS_RED = (245, 197, 66), (34, 176, 58), (163, 165, 168), (232, 35, 29)


def around(stamp):
    return stamp["x"] - stamp["width"] // 2, stamp["y"] - stamp["width"] // 2, stamp["width"], stamp["width"]


async def has_colors(canvas, stamp, *colors):
    return all([await canvas.count(color, box=around(stamp)) > 5 for color in colors])


@pytest.mark.rule("PLAY-3")
async def test_cues_raise_icons_and_a_bounty_answer_follows_the_hero(town):
    canvas = await Canvas.watch(town)
    await town.look_at(GUILD)
    await canvas.frame()
    (guild,) = await town.entities(kind="warrior_guild")
    await town.order("recruit", building=guild["id"])
    await town.caught_up()
    drawn = await canvas.frame()
    small = drawn["sword"]["width"]
    assert drawn["−150"]["x"] > drawn["sword"]["x"]
    assert (await canvas.frame(500))["sword"]["y"] < drawn["sword"]["y"]
    assert "sword" not in await canvas.frame(5000)

    bounty = await town.order("bounty", at=[50, 20], reward=1)
    await town.step(30)
    drawn = await canvas.frame(1500)
    assert drawn["no"]["width"] > 1.5 * small
    assert await has_colors(canvas, drawn["no"], GRAY, CROSS_RED)

    await town.order("raise_bounty", bounty=bounty, amount=900)
    await town.step(20)
    before = await canvas.frame(1200)
    assert await has_colors(canvas, before["yes"], GOLD, TICK_GREEN)
    await town.step(8)
    after = await canvas.frame(1200)
    assert after["warrior"]["x"] != before["warrior"]["x"]
    assert [drawn["yes"]["x"] - drawn["warrior"]["x"] for drawn in (before, after)] == [0, 0]

    # Each kind has an icon of its own choosing, and not the one that stands in for an unknown kind.
    cues = [{"kind": kind, "amount": 120, "detail": "", "at": GUILD} for kind in get_args(CueKind)]
    for cue in cues:
        await town.js(
            "game.scene.effects.cue(arg, game.realm, performance.now() + 1e4)", cue | {"subject": None}
        )
        await canvas.frame(1e4)
        icon, amount = await town.js("stamps.slice(-2).map(({ name }) => name)")
        assert amount.endswith("120"), cue
        assert (icon == "scroll") == (cue["kind"] in ("discovery", "event", "event_ended")), cue
        assert amount == "+120" or cue["kind"] not in ("purchase", "taxes_delivered", "caravan_paid")


@pytest.mark.rule("PLAY-3")
async def test_a_gathering_raid_pulses_and_blinks_until_it_leaves(town):
    canvas = await Canvas.watch(town)
    await town.look_at(LAIR)

    async def reds():
        """On the map and on the minimap, at moments of one second."""
        await canvas.frame(10_000)
        counts = []
        for _ in range(4):
            await canvas.frame(230)
            counts.append((await canvas.count(RAID_RED), await canvas.count(RAID_RED, ".minimap")))
        return zip(*counts, strict=True)

    await town.step(GATHERS_AT + 5)
    ring, blink = await reds()
    assert min(ring) > 500
    assert max(ring) > 1.2 * min(ring)
    assert min(blink) == 0 < max(blink)

    await town.step(RAIDS_AT - GATHERS_AT)
    assert [max(counts) for counts in await reds()] == [0, 0]

    # The other lair is unseen, so its drums have no place. They are still told in words.
    await town.hold_news()
    await town.step(60)
    await expect(town.page.locator(".herald")).to_contain_text("War drums")
    await town.step(RAIDS_AT - GATHERS_AT)
    await expect(town.page.locator(".herald")).to_contain_text(["War drums", "A raid horn"])

    # By now the first raider is at work, and is drawn striking at what it hurts.
    await town.until("game.realm.all('monster').some(({ foe }) => foe?.category === 'building')")


@pytest.mark.rule("PLAY-7")
async def test_the_cart_and_the_skull_are_the_same_in_both_drawings(seat):
    await seat.start("warlord")
    await seat.join()
    await seat.step(10)
    canvas = await Canvas.watch(seat)
    await canvas.frame()
    (boss,) = await seat.entities(kind="grindfang")
    await seat.look_at(((BOSS[0] + CART[0]) / 2, BOSS[1]))
    detailed = await canvas.frame(10_000)
    await seat.js("app.preferences.set('drawing', 'plain')")
    plain = await canvas.frame()

    for drawn in (detailed, plain):
        skull, name, body = drawn["horned_skull"], drawn[boss["name"]], drawn["grindfang"]
        assert skull["x"] == name["x"] == body["x"]
        assert skull["y"] < name["y"] < body["y"]
    health_bar = plain[boss["name"]]["x"] - 36, plain[boss["name"]]["y"] + 12, 72, 4
    assert await canvas.count((232, 64, 47), box=health_bar) == 72 * 4
    same = {name: detailed[name]["picture"] == plain[name]["picture"] for name in detailed if name in plain}
    assert (same["convoy"], same["horned_skull"], same["grindfang"]) == (True, True, False)

    # Each of the chief's four marks is there to be seen: he looks different without it.
    changed = await seat.js(
        """await Promise.all(["monsters", "pen", "figure"].map((name) => import(`./art/${name}.js`))).then(
          ([{ GRINDFANG }, { Pen, newCanvas }, { figure }]) => {
            const pixels = (look) => {
              const pen = new Pen(newCanvas(200, 200).getContext("2d"));
              pen.place({ x: 100, y: 150, scale: 3 }, () => figure(pen, "stand", { coat: "#000", ...look }));
              return new Uint32Array(pen.context.getImageData(0, 0, 200, 200).data.buffer);
            };
            const whole = pixels(GRINDFANG), red = 0xff3a40d1;
            return Object.fromEntries(Object.entries(GRINDFANG).map(([part, draw]) => {
              const without = pixels({ ...GRINDFANG, [part]: undefined });
              const own = whole.filter((pixel, n) => pixel !== without[n]);
              const reds = own.filter((pixel) => pixel === red);
              return [draw.name || part, { size: own.length, red: reds.length }];
            }));
          })"""
    )
    assert set(changed) == {"hornedHelmet", "shield", "doubleAxe", "backBanner"}
    assert all(part["size"] > 400 for part in changed.values())
    assert changed["shield"]["red"] > changed["shield"]["size"] / 3

    (goal,) = (await seat.view("map"))["optional_goals"]
    await seat.step(goal["last_tick"] - 15)
    assert "convoy" in await canvas.frame()
    await seat.step(10)
    assert "convoy" not in await canvas.frame()


@pytest.mark.rule("PLAY-7")
async def test_the_cart_goes_when_a_hero_reaches_it(seat):
    await seat.start("errand")
    await seat.step(10, watched=False)
    await seat.order("recruit", building=(await seat.entities(kind="ranger_guild"))[0]["id"])
    await seat.order("bounty", target=(await seat.entities(kind="giant_rat"))[0]["id"], reward=2000)
    await seat.join()
    await seat.look_at(CART)
    canvas = await Canvas.watch(seat)
    assert "convoy" in await canvas.frame()
    await seat.step(300)
    assert (await seat.view("map"))["optional_goals"][0]["status"] == "won"
    assert "convoy" not in await canvas.frame(10_000)

    # Neither it nor a cache is on the map, and both still have details.
    for name in ("convoy", "cache"):
        await seat.page.locator(".goals").get_by_role("button", name=name).click()
        await expect(seat.panel("Details")).to_contain_text(f"Kill the {name}'s")


async def test_a_unit_glides_between_its_tiles(town):
    canvas = await Canvas.watch(town)
    await canvas.frame()
    await town.order("upgrade", building=(await town.entities(kind="forge"))[0]["id"])
    for _ in range(30):
        await town.step(1)
        if await town.js("game.realm.all('worker').some((worker) => worker.from[0] !== worker.at[0])"):
            break
    places = [(await canvas.frame(ms))["worker"]["x"] for ms in (0, 70, 70)]
    assert (
        0 < abs(places[1] - places[0]) < abs(places[2] - places[0]) < await town.js("game.scene.camera.zoom")
    )


async def test_every_kind_of_thing_has_its_own_picture_in_both_drawings(town):
    rules = engine.load_rules({}).settings
    kinds = {
        "building": rules.buildings,
        "hero": rules.classes,
        "monster": rules.monsters,
        "lair": rules.lairs,
    }
    things = [
        {"category": category, "kind": kind, "size": 3, "level": 1}
        for category, names in kinds.items()
        for kind in [*names, "unheard_of"]
    ]
    for plain in (False, True):
        pictures = await town.js(
            """await import("./map/sprites.js").then(({ Sprites }) =>
              arg.things.map((thing) => new Sprites(20, 1, arg.plain).thing(thing).image.toDataURL()))""",
            {"things": things, "plain": plain},
        )
        for (one, its), (other, theirs) in itertools.combinations(zip(things, pictures, strict=True), 2):
            assert its != theirs, (one, other)
