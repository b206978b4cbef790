"""Tallyhold on real NATS, with the players that the Lua scripts expect."""

import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

from tests.bench.load import run_wrk
from tests.bench.report import progress
from tests.support.running import RunningTallyhold
from tests.support.waiting import wait_until

PLAYERS = 10_000
OPENING_COINS = 1_000_000_000
BATCH_TRANSFERS = 1_000


class World(RunningTallyhold):
    def __init__(self, *args):
        super().__init__("--bus", "nats", *args)
        del self.env["TALLYHOLD_CORES"]  # It is measured as it would run on this machine.

    def fund_players(self):
        self.post_transfers(_transfer("world:bench", f"player:p{n}", OPENING_COINS) for n in range(PLAYERS))

    def fill_log(self, transfers):
        """Bring a new world's log to this many transfers, the players' opening coins among them."""
        self.fund_players()
        self.trade(transfers - PLAYERS)
        if (position := self.position()) < transfers:
            raise RuntimeError(f"{transfers:,} transfers were accepted, but the log ends at {position:,}")
        self.wait_for_projections()

    def projection_lag(self):
        """The most entries that any projection has yet to take."""
        services = _body(self.operator.get("/v1/system"))["services"]
        logs = [log for service in services for log in service["partitions"]]
        return max((each["lag"] for log in logs for each in log["projections"]), default=0)

    def wait_for_projections(self):
        """Until they have caught up, so that their work falls on no later measurement."""

        def have_caught_up():
            time.sleep(1)  # Asking more often would slow them.
            return not self.projection_lag()

        wait_until(have_caught_up, timeout_seconds=1800)

    def read_every_projection(self):
        """Each of these reads waits until a projection of the ledger has caught up."""
        assets = (f"/v1/assets/coins/{report}" for report in ("top", "flows", "gainers"))
        paths = ["/v1/accounts/player:p0/history", "/v1/transfers?reason=bench", *assets]
        with ThreadPoolExecutor(len(paths)) as at_once:
            list(
                at_once.map(
                    lambda path: wait_until(lambda: self.operator.get(path).is_success, timeout_seconds=300),
                    paths,
                )
            )

    def trade(self, transfers):
        chance = random.Random(1)
        pairs = (chance.sample(range(PLAYERS), 2) for _ in range(transfers))
        self.post_transfers(_transfer(f"player:p{payer}", f"player:p{payee}", 1) for payer, payee in pairs)

    def position(self):
        """The end of the ledger's log, found by adding one transfer to it."""
        answer = self.client.post("/v1/transfers", json=_transfer("world:bench", "player:p0", 1))
        return _body(answer)["position"]

    def load(self, script, argument, transfers_each=1, until_projected=False, **options):
        """A load in which every accepted request is `transfers_each` new transfers.

        With `until_projected`, it lasts until the ledger's projections have caught up.
        """

        def run(seconds):
            before = self.position()
            result = run_wrk(self.url, script, [argument, self.server_key], seconds, **options)
            ended = time.perf_counter()
            logged = self.position() - before
            if until_projected:
                self.read_every_projection()
            share = seconds / (seconds + time.perf_counter() - ended) if until_projected else 1
            # A replayed answer is a 2xx too, and would pass for speed. The rate is rounded to a tenth.
            if logged < (result.per_second - 0.1) * seconds * transfers_each:
                raise RuntimeError(f"wrk saw {result} for {seconds} s, but the log grew by {logged:,}")
            return replace(result, per_second=result.per_second * share)

        return run

    def post_transfers(self, transfers):
        prefix = uuid.uuid4().hex[:8]
        keyed = ({"key": f"{prefix}-{n}", **transfer} for n, transfer in enumerate(transfers))
        posted = 0
        while batch := list(islice(keyed, BATCH_TRANSFERS)):
            # The batch's answer is 200 whatever became of its transfers.
            for result in _body(self.client.post("/v1/transfers/batch", json={"transfers": batch}))[
                "results"
            ]:
                if result["status"] != 201:
                    raise RuntimeError(f"a transfer was refused: {result}")
            posted += len(batch)
            if posted % 100_000 == 0:
                progress(f"  {posted:,} transfers posted")


def _transfer(source, destination, coins):
    move = {"from": source, "to": destination, "asset": "coins", "amount": coins}
    return {"reason": "bench", "moves": [move]}


def _body(answer):
    if not answer.is_success:
        raise RuntimeError(f"{answer.url.path} answered {answer.status_code}: {answer.text}")
    return answer.json()
