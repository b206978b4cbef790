"""The changelog's upgrade step, followed with a system that was written by 0.1's page, on a world of 0.1."""

import shutil
from pathlib import Path

import pytest

import tallyhold_contracts
from tests.cli.program import output
from tests.support.running import RunningTallyhold

pytestmark = pytest.mark.long

WRITTEN = Path(__file__).with_name("written_for_0_1")
BACKUP = Path(__file__).parents[1] / "compatibility/stored/0.1/backup"
NEWCOMER = {"Tallyhold-Player": "newcomer"}


def replace(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.parametrize("leaves_the_checkout", [False, True])
def test_it_serves_again_after_the_upgrade_step(packages, tmp_path, leaves_the_checkout):
    folder = shutil.copytree(WRITTEN / "tallyhold_tips", packages.folder / "tallyhold_tips")
    messages = WRITTEN / "tallyhold_contracts/tips.py"
    shutil.copy(WRITTEN / "tallyhold_gateway/routes/tips.py", folder / "routes.py")
    replace(
        folder / "service.py",
        "\nSERVICE = Service(",
        "\nfrom tallyhold_tips.routes import ROUTES\nSERVICE = Service(routes=ROUTES,",
    )
    if leaves_the_checkout:
        shutil.copy(messages, folder)
        replace(folder / "service.py", "tallyhold_contracts.tips", "tallyhold_tips.tips")
        replace(folder / "routes.py", "tallyhold_contracts import tips", "tallyhold_tips import tips")
    else:
        shutil.copy(
            messages, shutil.copytree(*tallyhold_contracts.__path__, packages.folder / "tallyhold_contracts")
        )
    packages.install("tips", {"tips": "tallyhold_tips.service:SERVICE"})

    data = tmp_path / "data"
    output("restore", BACKUP, "--data", data, "--sandbox", env=packages.env)
    with RunningTallyhold("--bus", "memory", "--sandbox", data=data, env=packages.env) as world:
        assert world.client.post("/v1/tips", json={}, headers=NEWCOMER).json()["code"] == "not_enabled"
        systems = [*world.client.get("/v1/world").json()["systems"], "tips"]
        world.operator.post(
            "/v1/rules", json={"files": {"world.toml": f"systems = {systems}"}}
        ).raise_for_status()
        first, second = (world.client.post("/v1/tips", json={}, headers=NEWCOMER).json() for _ in range(2))
        assert (first, second["code"]) == ({"amount": 3}, "taken")
        assert world.client.get("/v1/me/wallet", headers=NEWCOMER).json()["balances"] == {"coins": 3}
    assert "OK: every balance" in output("verify", "--data", data, env=packages.env)
