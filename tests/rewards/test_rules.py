import re
from pathlib import Path

import pytest

from tallyhold.wiring import check_rules, default_rules
from tallyhold_core.rules import RulesError
from tests.rewards.claiming import granted, shown
from tests.support.world import ok

COINS = "amounts = { coins = 1 }"
DAILY = "daily = true\n"
ONLY_A_HAT = default_rules()["catalog.csv"].partition("\n")[0] + "\nhat,Hat,,cosmetic,,5,,,,,,,,"


@pytest.mark.parametrize(
    ("terms", "problem"),
    [
        (
            DAILY + 'drops = [{ rarity = "rare", weight = 1 }, { asset = "excalibur", weight = 1 }]',
            ".drops[2].asset: excalibur is in neither catalog.csv nor world.toml",
        ),
        (DAILY + "amounts = { gems = 1 }", ".amounts.gems: gems is in neither"),
        (DAILY + "amounts = { title_magnate = 2 }", ".amounts.title_magnate: title_magnate is unique"),
        (DAILY + 'drops = [{ asset = "coins", weight = 0 }]', ".drops: has no weight"),
        (DAILY + "drops = []", ".drops: has no weight"),
        (DAILY + 'drops = [{ asset = "coins" }]', ".drops[1].weight: is missing"),
        (DAILY + 'drops = [{ asset = "coins", weight = -1 }]', ".drops[1].weight = -1: must be greater"),
        (DAILY + "drops = [{ weight = 1 }]", ".drops[1]: must have either an asset or a rarity"),
        (
            DAILY + 'drops = [{ rarity = "rare", weight = 1 }]\npity = { rarity = "epic", draws = 5 }',
            ".pity: no row with a weight is epic or better",
        ),
        (DAILY, ": gives nothing"),
        (COINS, ": must have either daily = true or cooldown_seconds"),
        (f"{DAILY}cooldown_seconds = 5\n{COINS}", ": must have either daily = true or cooldown_seconds"),
        (f"cooldown_seconds = 0\n{COINS}", ": has no cooldown"),
        (f"cooldown_seconds = 5\n{COINS}\nstreak = {{ percent = 5, days = 5 }}", ": has a streak"),
        (f"{DAILY}{COINS}\ndraws = 2", ": has draws or pity, which need drops"),
    ],
)
def test_a_reward_that_cannot_work_is_refused_with_its_field(terms, problem):
    with pytest.raises(RulesError) as caught:
        check_rules({"rewards.toml": f"[rewards.chest]\n{terms}"})
    (said,) = caught.value.problems
    assert said.startswith(f"rewards.toml: rewards.chest{problem}")


@pytest.mark.parametrize(
    ("terms", "problem"),
    [
        ('drops = [{ rarity = "mythic", weight = 1 }]', "drops: has nothing to give"),
        (
            'drops = [{ asset = "coins", weight = 9 }, { rarity = "mythic", weight = 1 }]\n'
            'pity = { rarity = "mythic", draws = 5 }',
            "pity: no row with a weight is mythic or better and has an item to give",
        ),
    ],
)
def test_a_reward_that_counts_on_a_rarity_which_the_catalog_lacks_is_refused(terms, problem):
    with pytest.raises(RulesError) as caught:
        check_rules({"catalog.csv": ONLY_A_HAT, "rewards.toml": f"[rewards.chest]\n{DAILY}{terms}"})
    (said,) = caught.value.problems
    assert said.startswith(f"rewards.toml: rewards.chest.{problem}")


async def test_a_file_with_an_empty_table_leaves_no_rewards(make_world):
    world = await make_world(rules={"rewards.toml": "[rewards]"})
    assert ok(await world.acting_for("alice").get("/v1/rewards"))["items"] == []


async def test_a_player_can_claim_both_default_rewards(world):
    alice = await world.signed_in("alice")
    assert [each["id"] for each in ok(await alice.get("/v1/rewards"))["items"]] == ["daily", "drop"]
    for reward in ("daily", "drop"):
        assert ok(await alice.post(f"/v1/rewards/{reward}/claims"))["granted"]


async def test_the_default_drop_fits_a_catalog_that_has_none_of_the_default_items(make_world):
    world = await make_world(rules={"catalog.csv": ONLY_A_HAT})
    drop = await shown(world, "drop")
    assert ([(row["assets"], row["chance"]) for row in drop["drops"]], drop["pity"]) == (
        [(["coins"], 1)],
        None,
    )
    assert list(await granted(world, "drop")) == ["coins"]


async def test_the_manuals_example_is_a_reward(make_world):
    (example,) = re.findall(r"```toml\n(.*?)```", Path("docs/rules/rewards.md").read_text(), re.DOTALL)
    world = await make_world(rules={"rewards.toml": example})
    chest = await granted(world, "boss_chest")
    assert (chest.pop("coins"), chest.pop("diamonds", 0) / 5 + sum(chest.values())) == (500, 3)
