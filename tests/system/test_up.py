import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest

from tallyhold.credentials import MIN_CHARS
from tallyhold.wiring import default_rules
from tests.cli.program import DAGGER, balances, buy_dagger, grant, output, refusal, sql, transfer
from tests.support.running import RunningTallyhold
from tests.support.servers import is_alive
from tests.support.waiting import wait_until

WITHOUT_NATS = "import tallyhold.cli, tallyhold.own_nats as own; own.PROGRAM = 'absent'; tallyhold.cli.main()"


def nats_of(world):
    for process in world.processes():
        with suppress(psutil.NoSuchProcess):
            if process.name() == "nats-server":
                return process
    return None


def clock(world, advance_seconds=0):
    answer = world.operator.post("/v1/sandbox/clock", json={"advance_seconds": advance_seconds})
    return answer.raise_for_status().json()["now"]


@pytest.mark.smoke
def test_a_purchase_survives_a_kill_which_leaves_no_child_and_no_lock():
    with RunningTallyhold("--bus", "nats") as world:
        grant(world.client, "ada", 1500)
        buy_dagger(world.client, "ada")
        assert nats_of(world)
        world.kill()
        world.start()
        assert balances(world.client, "ada") == {"coins": 500, "weapon_1": 1}
        assert "OK" in output("verify", "--data", world.data)

        world.kill()
        output("rebuild", "--data", world.data)
        wait_until(lambda: not world.processes())
        assert re.search(r"coins +500\n +weapon_1 +1\n", output("verify", "--data", world.data))


def test_ctrl_c_under_load_answers_every_accepted_request_and_loses_none():
    acknowledged, others = [], []

    def pay_until_closed():
        with suppress(httpx.TransportError):
            for _ in range(5000):
                answer = world.client.post("/v1/transfers", json=transfer("ada", 1))
                (acknowledged if answer.status_code == 201 else others).append(answer.json())

    with RunningTallyhold("--bus", "nats") as world, ThreadPoolExecutor(8) as pool:
        payers = [pool.submit(pay_until_closed) for _ in range(8)]
        wait_until(lambda: len(acknowledged) > 100)
        assert world.interrupt() == 0
        assert world.processes() == []
        assert [payer.result() for payer in payers] == [None] * 8
        assert others == []
        exported = output("export", "--data", world.data).splitlines()[1:]
        assert {row.split(",")[1] for row in exported} == {answer["id"] for answer in acknowledged}
        assert not re.search("Traceback|WARNING|ERROR|starting it again", world.output())


def test_its_nats_server_is_private_and_comes_back_on_the_same_port():
    def addresses(process):
        return [each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN]

    with RunningTallyhold("--bus", "nats") as world:
        first = nats_of(world)
        (address,) = addresses(first)
        assert address.ip == "127.0.0.1"
        with socket.create_connection(address, timeout=10) as connection:
            assert b'"auth_required":true' in connection.recv(4096)
        assert not re.search("[0-9a-f]{64}", " ".join(first.cmdline()))
        assert not [file for file in first.open_files() if file.path.endswith("/lock")]

        first.kill()
        wait_until(lambda: not is_alive(first) and world.is_ready())
        assert addresses(nats_of(world)) == [address]
        assert grant(world.client, "ada", 5)["balances_after"] == {"player:ada": {"coins": 5}}
        assert world.stop() == 0
        assert world.processes() == []


@pytest.mark.parametrize("platform", sorted({sys.platform, "darwin"}))
def test_a_child_dies_with_its_parent(platform):
    parent = (
        f"import sys; from tallyhold.children import Child; sys.platform = {platform!r}\n"
        "child = Child(['sleep', '60']); print(child.pid, flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", parent], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        child = psutil.Process(int(process.stdout.readline()))
        assert is_alive(child)
        process.kill()
    wait_until(lambda: not is_alive(child))


def test_a_folder_and_a_port_have_one_owner(tmp_path):
    with RunningTallyhold("--bus", "memory") as world:
        owner = f"already in use by another Tallyhold (pid {world.process.pid})"
        assert owner in refusal("up", "--data", world.data, "--port", 0)
        assert "Rebuilt" in output("rebuild", "--data", world.data)
        assert "is already in use" in refusal("up", "--data", tmp_path, "--port", world.port)
        assert [file.name for file in tmp_path.iterdir()] == ["lock"]
        assert world.is_ready()


def test_the_first_request_that_it_prints_works_when_pasted(tmp_path):
    data = tmp_path / "Ada's world"
    with RunningTallyhold("--bus", "memory", data=data, env=dict.fromkeys(MIN_CHARS)) as world:
        printed = wait_until(lambda: "Ctrl-C" in world.output() and world.output())
        assert world.url in printed
        assert str(data / "secrets.env") in printed
        assert not re.search("[0-9a-f]{64}", printed)
        answer = output("-c", printed.split("\n\n")[2], program="/bin/sh")
        assert '"balances_after":{"player:alice":{"coins":1500}}' in answer


def test_without_nats_server_it_says_which_bus_it_uses_unless_nats_was_asked_for(tmp_path):
    class WithoutNats(RunningTallyhold):
        def command(self):
            return [sys.executable, "-c", WITHOUT_NATS, *super().command()[1:]]

    with WithoutNats() as world:
        assert "the in-process bus is used" in world.output().splitlines()[0]
        assert nats_of(world) is None
    args = ["up", "--bus", "nats", "--data", tmp_path, "--port", 0]
    assert "needs nats-server" in refusal("-c", WITHOUT_NATS, *args, program=sys.executable)


def test_a_sandbox_keeps_its_clock_and_never_opens_as_a_real_world():
    with RunningTallyhold("--bus", "memory", "--sandbox", "--now", "2030-01-07") as world:
        assert clock(world, 3600) == "2030-01-07T01:00:00Z"
        world.stop()
        assert "open it with --sandbox" in refusal("up", "--data", world.data, "--port", 0)
        assert clock(world.start()) == "2030-01-07T01:00:00Z"
        world.stop()
        world.args[-1] = "2030-02-01T12:00:00+02:00"
        assert clock(world.start()) == "2030-02-01T10:00:00Z"


def test_only_runs_the_named_services_and_a_real_world_never_opens_as_a_sandbox():
    with RunningTallyhold("--bus", "memory", "--only", "ledger") as world:
        assert sorted(world.client.get("/readyz").json()["services"]) == ["control", "ledger"]
        grant(world.client, "ada", 1500)
        purchase = world.client.post("/v1/shop/purchases", json=DAGGER, headers={"Tallyhold-Player": "ada"})
        assert (purchase.status_code, purchase.json()["code"]) == (404, "not_enabled")
        world.stop()
        assert "a real world's" in refusal("up", "--data", world.data, "--port", 0, "--sandbox")


def test_a_rules_folder_is_a_new_version_only_when_it_changed_and_holds_without_the_flag(tmp_path):
    def set_price(price):
        output("rules", "init", tmp_path)
        text = default_rules()["catalog.csv"].replace(
            "Dagger,,equipment,200,1000", f"Dagger,,equipment,200,{price}"
        )
        (tmp_path / "catalog.csv").write_text(text)

    def price_and_versions():
        paid = buy_dagger(world.client, "ada")["total"]["coins"]
        world.stop()
        return paid, len(
            sql(world.data, "SELECT 1 FROM log WHERE stream = 'control' AND type = 'RulesPublished'")
        )

    set_price(700)
    with RunningTallyhold("--bus", "memory", env={"TALLYHOLD_RULES": str(tmp_path)}) as world:
        grant(world.client, "ada", 10_000)
        assert price_and_versions() == (700, 1)
        world.start()
        assert price_and_versions() == (700, 1)
        set_price(800)
        world.start()
        assert price_and_versions() == (800, 2)
        world.env["TALLYHOLD_RULES"] = None
        world.start()
        assert price_and_versions() == (800, 2)


def test_the_gateway_obeys_its_options():
    args = ["--allow-guests", "--cors-origins", "https://a.example/, https://b.example"]
    with RunningTallyhold("--bus", "memory", *args, env={"TALLYHOLD_MAX_BODY_BYTES": "200"}) as world:
        headers = {"Origin": "https://a.example"}
        guest = httpx.post(
            f"{world.url}/v1/tokens/guest", json={"device_secret": "d" * 32}, headers=headers, trust_env=False
        )
        assert (guest.status_code, guest.headers["Access-Control-Allow-Origin"]) == (201, "https://a.example")
        assert (
            world.client.post("/v1/transfers", json=transfer("ada", 1, reference="r" * 200)).status_code
            == 413
        )


def test_a_database_and_a_name_on_nats_have_one_owner_who_can_restart(postgres_url, nats_url, tmp_path):
    database, nats = ["--database-url", postgres_url], ["--nats-url", nats_url]
    second = ["up", "--data", tmp_path, "--port", 0]
    with RunningTallyhold(*database, *nats) as world:
        grant(world.client, "ada", 1500)
        assert nats_of(world) is None
        assert "choose another --world" in refusal(*second, *nats)
        assert "Another server is running" in refusal(*second, *database, *nats, "--world", "other")
        world.kill()
        assert balances(world.start().client, "ada") == {"coins": 1500}
        assert not (world.data / "tallyhold.db").exists()
