"""`deploy/up` as a new user runs it, and then the manual's own commands for backups, recovery and rules."""

import re
import secrets
import subprocess
import sys

import pytest

from tallyhold_client import Client
from tests.cli.program import environment
from tests.containers.checkout import fresh_checkout
from tests.containers.images import ROOT, images, run
from tests.support.servers import LOOPBACK, free_port

pytestmark = pytest.mark.timeout(1200)


class Installation:
    def __init__(self, folder):
        self.folder = fresh_checkout(folder)
        self.env_file = folder / "deploy/.env"
        self.project = f"tallyhold-test-{secrets.token_hex(4)}"
        self.address = f"{LOOPBACK}:{free_port()}"
        has_plugin = subprocess.run(["docker", "compose", "version"], capture_output=True).returncode == 0
        self._compose = "docker compose" if has_plugin else "docker-compose"

    def shell(self, script):
        env = environment(
            COMPOSE_PROJECT_NAME=self.project, GATEWAY_ADDRESS=self.address, PYTHON=sys.executable
        )
        return run("sh", "-ec", script.replace("docker compose", self._compose), cwd=self.folder, env=env)

    def client(self):
        settings = dict(line.split("=", 1) for line in self.env_file.read_text().splitlines())
        return Client(f"http://{self.address}", settings["TALLYHOLD_SERVER_KEY"])


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    images()
    installation = Installation(tmp_path_factory.mktemp("checkout"))
    try:
        assert f"serving at http://{installation.address}." in installation.shell("deploy/up --stand-ins")
        yield installation
    finally:
        print(installation.shell("cd deploy; docker compose logs --tail 15; docker compose down --volumes"))
        run("docker", "image", "rm", "--no-prune", installation.project)


def from_the_manual(words):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL)
    (block,) = (each for each in blocks if words in each)
    return block


def test_a_purchase_is_backed_up_and_restored_with_the_same_keys(installed):
    kept = installed.env_file.read_text()
    with installed.client() as server:
        ada = server.acting_for("ada")
        server.ledger.grant("ada", {"coins": 1500})
        bought = ada.shop.buy({"weapon_1": 1}, key="dagger")
        assert "OK" in installed.shell(from_the_manual("cli backup"))
        server.ledger.grant("ada", {"coins": 7})

        installed.shell(from_the_manual("cli restore"))

        assert ada.shop.buy({"weapon_1": 1}, key="dagger") == bought
        assert ada.wallet().balances == {"coins": 500, "weapon_1": 1}
    assert installed.env_file.read_text() == kept
    assert installed.env_file.stat().st_mode & 0o777 == 0o600


def test_the_caches_are_rebuilt(installed):
    assert "Rebuilt every cache" in installed.shell(from_the_manual("cli rebuild"))


def test_a_folder_of_rules_is_written_and_applied(installed):
    (installed.folder / "rules").mkdir()
    (installed.folder / "rules/shop.toml").write_text("sell_price_factor = 5\n")
    assert "holds from" in installed.shell(from_the_manual("rules init"))
    assert (installed.folder / "rules/world.toml").exists()


def test_the_rules_of_the_manuals_override_are_checked_and_a_mistake_is_told(installed):
    (override,) = re.findall(
        r"```yaml\n(services:.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL
    )
    (installed.folder / "deploy/compose.override.yaml").write_text(override)
    (installed.folder / "rules").mkdir(exist_ok=True)
    rules = installed.folder / "rules/shop.toml"
    rules.write_text("sell_price_factr = 4\n")
    with pytest.raises(RuntimeError, match=r"(?s)sell_price_factr.*keeps stopping"):
        installed.shell("deploy/up")

    rules.write_text("sell_price_factor = 4\n")
    assert "serving at" in installed.shell("deploy/up")


def test_new_secrets_are_not_made_for_a_world_that_exists(installed):
    kept = installed.env_file.read_text()
    installed.env_file.unlink()
    try:
        with pytest.raises(RuntimeError, match="Put the old file back"):
            installed.shell("deploy/up --stand-ins")
    finally:
        installed.env_file.write_text(kept)
