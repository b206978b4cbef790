import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.cli.program import balances, grant, tallyhold
from tests.support.running import RunningTallyhold

LARGEST = 2**53 - 1


@pytest.fixture(scope="module")
def world():
    with RunningTallyhold("--bus", "memory", "--max-body-bytes", "100000") as world:
        yield world


@pytest.fixture
def run(world, tmp_path):
    def run(rows, *args, url=world.url, key=world.server_key):
        (tmp_path / "opening.csv").write_text("\n".join(["player,asset,amount", *rows]))
        env = {"TALLYHOLD_SERVER_KEY": key}
        return tallyhold("balances", "import", "opening.csv", "--url", url, *args, env=env, cwd=tmp_path)

    return run


def summary(paid=0, already=0, another=0, refused=0):
    earlier = f"{already} already paid, {another} already paid with another amount"
    return f"{paid:,} paid, {earlier}, {refused} refused\n"


def test_each_player_and_asset_is_paid_once_per_import_id(world, run):
    assert run(["ada,coins,100", "ada,weapon_1,1", "bob,coins,0"]).stdout == summary(paid=2)

    corrected = run(["bob,coins,5", "ada,weapon_1,1", "ada,coins,150"])
    assert (corrected.returncode, corrected.stdout) == (1, summary(paid=1, already=1, another=1))
    assert "line 4: ada's balance of coins was already paid as 100" in corrected.stderr
    assert balances(world.client, "ada") == {"coins": 100, "weapon_1": 1}
    assert balances(world.client, "bob") == {"coins": 5}

    assert run(["ada,coins,150"], "--import-id", "second").returncode == 0
    assert balances(world.client, "ada")["coins"] == 250


def test_a_refused_row_is_paid_once_after_its_correction(world, run):
    for player in ("cy", "dee"):
        grant(world.client, player, 10)
    refused = run([f"cy,coins,{LARGEST}", f"dee,coins,{LARGEST}"])
    assert (refused.returncode, refused.stdout) == (1, summary(refused=2))
    assert "line 2: cy's balance of coins was refused" in refused.stderr

    # One row gets another amount, and the other a wallet with room for the same one.
    move = {"from": "player:dee", "to": "world:gifts", "asset": "coins", "amount": 10}
    world.client.post("/v1/transfers", json={"reason": "room", "moves": [move]}).raise_for_status()
    corrected = ["cy,coins,5", f"dee,coins,{LARGEST}"]
    assert run(corrected).stdout == summary(paid=2)
    assert run(corrected).stdout == summary(already=2)
    assert run([f"cy,coins,{LARGEST}", "dee,coins,6"]).stdout == summary(another=2)
    assert balances(world.client, "cy") == {"coins": 15}
    assert balances(world.client, "dee") == {"coins": LARGEST}


@pytest.mark.parametrize("wrong", ["fay,conis,5", "fay,coins,1.5"])
def test_one_wrong_row_stops_the_whole_file(world, run, wrong):
    result = run(["eve,coins,5", wrong])
    assert result.returncode == 1
    assert result.stderr.startswith("tallyhold: opening.csv, line 3: ")
    assert balances(world.client, "eve") == {}


def test_a_dry_run_gives_the_totals_and_pays_nothing(world, run):
    result = run(["gus,coins,1200", "hal,coins,34"], "--dry-run")
    assert (result.returncode, result.stderr) == (0, "")
    assert "coins: 1,234" in result.stdout
    assert balances(world.client, "gus") == {}


def test_without_a_server_only_a_dry_run_passes_and_says_what_it_left_out(run):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        dry, real = run(["ivy,conis,5"], "--dry-run", url=url), run(["ivy,coins,5"], url=url)
    assert (dry.returncode, real.returncode) == (0, 1)
    assert "Only the file was checked" in dry.stderr
    assert f"no server answers at {url}" in real.stderr


def test_a_wrong_key_is_named(run):
    result = run(["jo,coins,5"], key="not-the-key-of-this-world")
    assert result.returncode == 1
    assert "refused the key" in result.stderr


def test_the_key_is_found_in_the_data_folder(world, run, tmp_path):
    (tmp_path / "secrets.env").write_text(f"export TALLYHOLD_SERVER_KEY={world.server_key}\n")
    assert run(["kit,coins,5"], "--data", tmp_path, key="").stdout == summary(paid=1)


def test_a_file_larger_than_a_batch_and_a_request_body_is_paid_whole(world, run):
    assert run([f"many{n},gold,{n}" for n in range(1, 1201)]).stdout == summary(paid=1200)
    assert world.operator.get("/v1/assets/gold/flows").json()["supply"] == 1200 * 1201 // 2


def test_a_batch_whose_answer_is_lost_is_sent_again_and_paid_once(world, run):
    batches = []

    class LosesAnAnswer(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            answer = world.client.post(self.path, content=body, headers={"Content-Type": "application/json"})
            if self.path.endswith("/batch"):
                batches.append(body)
            self.send_response(503 if len(batches) == 1 else answer.status_code)
            self.end_headers()
            self.wfile.write(answer.content)

    with HTTPServer(("127.0.0.1", 0), LosesAnAnswer) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            result = run(["lee,coins,5"], url=f"http://127.0.0.1:{proxy.server_port}")
        finally:
            proxy.shutdown()
    assert result.returncode == 0, result.stderr
    assert batches == [batches[0]] * 2
    assert balances(world.client, "lee") == {"coins": 5}
