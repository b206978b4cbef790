"""An installed Tallyhold needs nothing of the checkout. Its dependencies are borrowed, to save time."""

import shutil
import sys
import venv
from contextlib import ExitStack, closing
from pathlib import Path

import hatchling
import pytest

from tallyhold_client import Client
from tests.cli.program import balances, buy_dagger, grant, output
from tests.examples.guide import RAFFLE, files_of_the_guide
from tests.support.running import RunningTallyhold, Serving
from tests.support.servers import find_program
from tests.support.waiting import wait_until
from tests.support.world import ok, refused

ROOT = Path(__file__).parents[2]
DEPENDENCIES = Path(hatchling.__file__).parents[1]


def pip(*args):
    output("-m", "pip", "--disable-pip-version-check", "--quiet", *args, program=sys.executable)


def a_wheel(source):
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", source.parent, source)
    (wheel,) = source.parent.glob("*.whl")
    return wheel


def a_git_url(source):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for args in (["init"], ["add", "--all"], ["commit", "--message", "Test"]):
        output(
            *settings,
            "--git-dir",
            source / ".git",
            "--work-tree",
            source,
            *args,
            program=find_program("git"),
            cwd=source,
        )
    return f"git+{source.as_uri()}"


def install(target, package):
    options = ["--no-deps", "--ignore-installed", "--no-build-isolation"]
    pip("--python", target / "bin/python", "install", *options, package)


def installed(tmp_path, package):
    """A new environment that has Tallyhold."""
    source, target = tmp_path / "source", tmp_path / "venv"
    for folder in ("services", "shared", "tools"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, source)
    venv.create(target, symlinks=True)
    python = target / "bin/python"
    (site,) = target.glob("lib/*/site-packages")
    # A folder named here is searched, but its own .pth files, which lead to the checkout, are not read.
    (site / "borrowed.pth").write_text(str(DEPENDENCIES))
    install(target, package(source))
    shutil.rmtree(source)
    assert str(ROOT / "services") not in output("-c", "import sys; print(sys.path)", program=python)
    return target


@pytest.mark.parametrize("package", [a_wheel, a_git_url])
def test_an_installed_copy_makes_the_first_purchase_outside_the_checkout(tmp_path, package):
    target = installed(tmp_path, package)
    with RunningTallyhold(program=target / "bin/tallyhold") as world:
        assert world.client.get("/play/main.js").is_success
        grant(world.client, "ada", 1500)
        buy_dagger(world.client, "ada")
        assert balances(world.client, "ada") == {"coins": 500, "weapon_1": 1}
        assert world.client.get("/docs").status_code == 200
        assert "OK" in output("verify", "--data", world.data, program=world.program)


def test_the_raffle_installed_beside_the_wheel_has_all_that_our_own_systems_have(tmp_path, nats_url):
    target = installed(tmp_path, a_wheel)
    install(target, shutil.copytree(RAFFLE, tmp_path / "raffle"))
    program, python = target / "bin/tallyhold", target / "bin/python"
    output("-m", "pytest", "-p", "no:cacheprovider", "tests", program=python, cwd=tmp_path / "raffle")
    shutil.rmtree(tmp_path / "raffle")
    (rules := tmp_path / "rules").mkdir()
    (rules / "world.toml").write_text('systems = ["raffle"]')

    def buy(server, key):
        headers = {"Tallyhold-Player": "alice", "Idempotency-Key": key}
        return server.client.post("/v1/raffle/tickets", json={"count": 2}, headers=headers)

    with RunningTallyhold("--sandbox", "--rules", rules, program=program) as world:
        env = {"TALLYHOLD_URL": world.url, "TALLYHOLD_OPERATOR_KEY": world.operator_key}
        printed = output("-c", files_of_the_guide()["try_it.py"], program=python, env=env)
        assert printed == "The pot is 300\nalice won 300\nHer inbox has ['raffle_won']\n"
        operation = ok(world.client.get("/openapi.json"))["paths"]["/v1/raffle/tickets"]["post"]
        assert operation["summary"].startswith("Buy tickets for the player")
        world.operator.headers["Tallyhold-Console"] = "1"
        ok(world.operator.post("/console/session", json={"key": world.operator_key}))
        assert "raffle" in [each["name"] for each in ok(world.operator.get("/console/systems"))["items"]]

        with Client(world.url, world.operator_key) as operator:
            operator.operations.suspend_service("raffle", "Counting")
            refused(buy(world, "early"), 409, "suspended")
            operator.operations.resume_service("raffle")
        first = ok(buy(world, "first"))
        theft = {"from": "raffle:pot", "to": "player:alice", "asset": "coins", "amount": 1}
        answer = world.operator.post("/v1/transfers", json={"reason": "theft", "moves": [theft]})
        assert answer.status_code == 403
        output("backup", tmp_path / "backup", "--data", world.data, program=program)

    database = f"sqlite:///{tmp_path}/restored.db"
    output("restore", tmp_path / "backup", "--database-url", database, "--sandbox", program=program)
    with ExitStack() as stack:
        env = {"TALLYHOLD_NATS_URL": nats_url, "TALLYHOLD_DATABASE_URL": database, "TALLYHOLD_SANDBOX": "1"}
        commands = [["gateway", "--only", "raffle"], ["control"], ["ledger"], ["players"], ["raffle"]]
        gateway, *_ = processes = [Serving(*each, env=env, program=program) for each in commands]
        for process in processes:
            stack.enter_context(closing(process)).launch()
        wait_until(gateway.is_ready, timeout_seconds=90)
        assert ok(buy(gateway, "first")) == first
        ok(buy(gateway, "second"))
        wait_until(lambda: gateway.client.get("/v1/raffle/winners").is_success, timeout_seconds=90)
        assert [each["prize"] for each in ok(gateway.client.get("/v1/raffle/winners"))["items"]] == [300]
        assert ok(gateway.client.get("/v1/accounts/raffle:pot"))["balances"] == {"coins": 400}
        assert balances(gateway.client, "alice") == {"coins": 100}
        assert "OK" in output("verify", "--database-url", database, program=program)
