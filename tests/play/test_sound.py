import random
import re
from itertools import pairwise
from pathlib import Path
from typing import get_args

import pytest
from playwright.async_api import expect

from tallyhold_contracts.kingdom_game import CueKind
from tallyhold_kingdom import engine
from tallyhold_kingdom.game import CASTLE_ID
from tallyhold_kingdom.service import SERVICE
from tests.play.rules import BOSS
from tests.support.browser import IN_BROWSER, browser_fixture

pytestmark = IN_BROWSER

SETTINGS = engine.load_rules({}).settings
CUES = [kind for kind in get_args(CueKind) if kind != "death"]
UNITS = [*SETTINGS.monsters, "collector", "caravan", "villager", "worker", "guard", "bone_guard"]
FAR = [200, 0]
MOST_ALIKE = 0.95


@browser_fixture
async def lab(seat):
    """Evaluates an expression beside the game's sound modules, with no game running."""
    await seat.open_menu()
    await seat.page.evaluate(Path(__file__).with_name("sound_lab.js").read_text().rstrip(";\n"))
    return lambda expression, arg=None: seat.page.evaluate(f"async (arg) => {expression}", arg)


def cue(second, kind, at=(0, 0), **fields):
    return [second, "cue", {"kind": kind, "at": at, **fields}]


def death(second, category, kind, at=(0, 0)):
    return cue(second, "death", at, category=category, detail=kind)


def steps(heard):
    return [sound["step"] for sound in heard]


def most_at_once(heard):
    return max(sum(other["from"] <= sound["from"] < other["to"] for other in heard) for sound in heard)


async def rendered(lab, make, names, seconds=2.5):
    sounds = f"Object.fromEntries(arg.map((name) => [name, {make}]))"
    found = await lab(f"lab.compare({sounds}, {seconds})", names)
    assert found["closest"][0] < MOST_ALIKE, found["closest"]
    assert {name: each["peak"] for name, each in found["all"].items() if not 0.05 < each["peak"] < 1.5} == {}
    return {name: each["seconds"] for name, each in found["all"].items()}


@pytest.mark.rule("PLAY-4")
async def test_each_cue_has_its_own_short_sound(lab):
    lengths = await rendered(lab, "lab.CUE_SOUNDS[name]()", CUES)
    assert {name: seconds for name, seconds in lengths.items() if not 0.15 < seconds < 2} == {}


@pytest.mark.rule("PLAY-4")
async def test_cues_fade_with_distance_but_the_horn_the_drums_and_a_boss_do_not(lab):
    heard = await lab(
        "lab.mix(arg)", [cue(10 * n, "purchase", [x, 0]) for n, x in enumerate([0, 10, 30, 200])]
    )
    assert steps(heard) == [0, 1, 2]
    assert 1 == heard[0]["gain"] > heard[1]["gain"] > heard[2]["gain"]

    loud = ["raid_leaving", "raid_gathering", "boss_sighted", "boss_tactic"]
    script = [cue(10 * n, kind, FAR) for n, kind in enumerate(loud)]
    script += [cue(50, "raid_leaving", None), [*death(60, "monster", "grindfang", FAR), {"ofBoss": True}]]
    assert [sound["gain"] for sound in await lab("lab.mix(arg)", script)] == [1] * 6


@pytest.mark.rule("PLAY-4")
async def test_at_most_three_cues_play_together_and_none_straight_after_itself(lab):
    burst = [cue(0, kind) for kind in ("purchase", "bed", "built", "yes", "raid_leaving")]
    heard = await lab("lab.mix(arg)", burst)
    assert (steps(heard), most_at_once(heard)) == ([0, 1, 2, 4], 3)

    chance = random.Random(4)
    storm = [cue(n / 20, chance.choice(CUES[:6] + CUES[-12:])) for n in range(600)]
    storm[::7] = [death(each[0], "hero", chance.choice(UNITS)) for each in storm[::7]]
    assert most_at_once(await lab("lab.mix(arg)", storm)) == 3

    heard = await lab("lab.mix(arg)", [cue(n / 10, "purchase") for n in range(40)])
    assert len(heard) > 1
    assert all(later["from"] - sound["to"] > 0.5 for sound, later in pairwise(heard))


@pytest.mark.rule("PLAY-5")
async def test_every_unit_has_its_own_sounds_of_a_second_or_more(lab):
    classes = list(SETTINGS.classes)
    for make, kinds in [
        ("lab.speech(name, 'Hi')", classes),
        ("lab.call(name)", UNITS),
        ("lab.fall(name)", UNITS + classes),
    ]:
        lengths = await rendered(lab, make, kinds)
        assert {name: seconds for name, seconds in lengths.items() if seconds < 1} == {}


@pytest.mark.rule("PLAY-5")
async def test_units_are_heard_no_more_often_than_the_rule_allows(lab):
    speeches = [
        [second, "speak", kind, "Ho"] for second, kind in [(0, "warrior"), (1.4, "ranger"), (1.5, "cleric")]
    ]
    assert steps(await lab("lab.mix(arg)", speeches)) == [0, 2]
    assert steps(await lab("lab.mix(arg)", [[at, "answer", "slime"] for at in (0, 1.9, 2)])) == [0, 2]
    assert steps(await lab("lab.mix(arg)", [[0, "answer", kind] for kind in UNITS[:3]])) == [0, 1]

    assert steps(await lab("lab.mix(arg)", [death(at, "monster", "slime") for at in (0, 1.9, 2.5)])) == [0, 2]
    assert steps(await lab("lab.mix(arg)", [death(0, "monster", kind) for kind in UNITS[:3]])) == [0, 1]
    ours = [("hero", "warrior"), *((kind, kind) for kind in ("collector", "caravan", "villager"))]
    heard = await lab("lab.mix(arg)", [death(10 * n, *who, FAR) for n, who in enumerate(ours)])
    assert [sound["gain"] for sound in heard] == [1] * 4
    heard = await lab("lab.mix(arg)", [death(x, "monster", "slime", [x, 0]) for x in (0, 20, 200)])
    assert steps(heard) == [0, 1]
    assert heard[1]["gain"] < heard[0]["gain"]


@pytest.mark.rule("PLAY-4", "PLAY-5")
async def test_a_cue_a_click_and_a_fall_are_heard_and_a_heros_line_shows_without_sound(seat):
    await seat.start("errand")
    await seat.step(10, watched=False)
    await seat.join()
    await seat.page.evaluate("window.played = []")
    await seat.js("void (window.undo ??= []).push(() => delete app.speaker.play)")
    await seat.js("void (app.speaker.play = (notes) => played.push(JSON.stringify(notes)) && (() => {}))")

    async def was_played(sound, arg=None, module="voices"):
        await seat.until(
            f"played.includes(JSON.stringify((await import('./sound/{module}.js')).{sound}))", arg
        )

    hero = await seat.order("recruit", building=(await seat.entities(kind="ranger_guild"))[0]["id"])
    await was_played("CUE_SOUNDS.recruit()", module="cue_sounds")
    told = await seat.view(f"entities/{hero}")
    await seat.click_tile(told["entity"]["at"])
    await expect(seat.panel("Details").locator("blockquote")).to_have_text(told["hero"]["line"])
    await was_played("speech('ranger', arg)", told["hero"]["line"])

    (boss,) = await seat.entities(kind="grindfang")
    await seat.click_tile(boss["at"])
    await was_played("call('grindfang')")
    await seat.js(
        "game.selection.choose(arg)", (await seat.view(f"entities/{CASTLE_ID}"))["carriers"][0]["carrier"]
    )
    await was_played("call('collector')")

    await seat.look_at((59, 0))
    await seat.order("raise_bounty", bounty=(await seat.entities(category="bounty"))[0]["id"], amount=2000)
    await seat.step(300)
    await was_played("fall('grindfang')")


@pytest.mark.rule("PLAY-6")
async def test_a_playlist_can_open_with_any_piece_and_plays_all_before_one_repeats(lab):
    lists = await lab("lab.PLAYLISTS")
    for titles in (lists["menu"], lists["game"]):
        deal = "{ const list = new lab.Playlist(arg); return [...arg, ...arg].map(() => list.next()) }"
        deals = await lab(f"Array.from({{ length: 300 }}, () => {deal})", titles)
        assert len(titles) > 1
        assert {dealt[0] for dealt in deals} == set(titles)
        assert all(
            sorted(dealt[: len(titles)]) == sorted(dealt[len(titles) :]) == sorted(titles) for dealt in deals
        )

    titles = [title for each in lists.values() for title in each]
    assert len(set(titles)) == len(titles)
    await rendered(lab, "lab.arrange(name)[0].notes", titles)
    assert (
        min(
            await lab(
                "arg.map((title) => lab.arrange(title).reduce((sum, bar) => sum + bar.seconds, 0))", titles
            )
        )
        > 45
    )


@pytest.mark.rule("PLAY-6")
async def test_the_menu_the_game_a_boss_and_a_fallen_castle_each_have_their_music(seat):

    async def plays(mood):
        await seat.until(
            "(await import('./sound/tunes.js')).PLAYLISTS[arg].includes(app.jukebox.title)", mood
        )

    await seat.start("doom")
    await seat.open_menu()
    await seat.prefer(music=50)
    await seat.page.get_by_text("You rule").click()
    await plays("menu")
    await seat.page.locator(".unfinished .level").click()
    await seat.caught_up()
    assert await seat.entities(kind="grindfang", at=list(BOSS))
    await plays("boss")
    await seat.step(200)
    await plays("fallen")

    await seat.start("warlord")

    await seat.order("recruit", building=(await seat.entities(kind="ranger_guild"))[0]["id"])
    await seat.order("bounty", target=(await seat.entities(kind="grindfang"))[0]["id"], reward=900)
    await seat.join()
    await plays("boss")
    await seat.step(400)
    assert not await seat.entities(kind="grindfang")
    await plays("game")


@pytest.mark.rule("PLAY-8")
async def test_the_client_holds_no_recording_and_no_picture_but_its_own_code():
    files = [path for path in SERVICE.sites["play"].rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".html", ".css", ".js", ".svg"}
    loading = re.compile(
        r"base64|decodeAudioData|new Audio\(|new Image\(|@font-face|@import|<image|[\w+/]{120}"
    )
    assert [path.name for path in files if loading.search(path.read_text())] == []
