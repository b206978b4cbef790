"""Any one game system can be deleted, and all that does not need it still serves."""

import pytest

from tallyhold.wiring import with_needs
from tests.cli.program import balances, grant, output
from tests.installed.packages import GAME_SYSTEMS
from tests.support.running import RunningTallyhold

pytestmark = pytest.mark.long

PLATFORM = {"control", "inbox", "ledger", "players"}


@pytest.mark.parametrize("game", ["sample", "starter"])
@pytest.mark.parametrize("system", GAME_SYSTEMS)
def test_a_world_serves_and_verifies_without(packages, tmp_path, system, game):
    gone = {name for name in GAME_SYSTEMS if system in with_needs([name])}
    packages.hide(gone)
    args, on = ["--bus", "memory"], set(GAME_SYSTEMS) - gone
    if game == "starter":
        output("rules", "init", tmp_path / "rules", "--template", game, env=packages.env)
        args += ["--rules", tmp_path / "rules"]
        on &= {"shop", "auction"}
    with RunningTallyhold(*args, env=packages.env) as world:
        described = world.client.get("/v1/world").json()
        assert set(described["systems"]) == on
        status = world.operator.get("/v1/system").json()["services"]
        assert {each["name"] for each in status if each["serving"]} == PLATFORM | on
        grant(world.client, "ada", 5, described["main_currency"])
        assert balances(world.client, "ada") == {described["main_currency"]: 5}
        tags = {tag["name"] for tag in world.client.get("/openapi.json").json()["tags"]}
        assert tags & set(GAME_SYSTEMS) == on
        assert world.client.get("/console/").is_success
        change = {"files": {"inbox.toml": "feed_days = 3\n"}}
        world.operator.post("/v1/rules", json=change).raise_for_status()
        assert "OK: every balance" in output("verify", "--data", world.data, env=packages.env)
