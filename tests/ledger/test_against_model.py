"""Random transfers, against a model that is a dictionary and a list.

The bounds are tiny, so that entities are saved, evicted and loaded again all the time.
"""

from collections import Counter
from random import Random

import pytest

from tallyhold_core.runtime.dependencies import Bounds
from tests.ledger.orders import LARGEST, move, order
from tests.support.world import every_page, ok

TINY = Bounds(batch_jobs=3, cached_entities=4, unsaved_entries=5)
ACCOUNTS = ["world:mint", "world:sink", "guild:g", *(f"player:p{n}" for n in range(7))]
ASSETS = ["coins", "gold"]


class Model:
    def __init__(self):
        self.balances = Counter()
        self.history = {account: [] for account in ACCOUNTS}
        self.outcomes = {}
        self.position = 0

    def send(self, key, moves):
        """The refusal's code, or None, and whether it is a replay."""
        if key in self.outcomes:
            first, code = self.outcomes[key]
            return (code, True) if first == moves else ("idempotency_conflict", False)
        self.outcomes[key] = moves, self._apply(moves)
        return self.outcomes[key][1], False

    def of(self, account):
        return {asset: self.balances[account, asset] for asset in ASSETS if self.balances[account, asset]}

    def _apply(self, moves):
        after, lines = self.balances.copy(), []
        for each in moves:
            asset, amount = each["asset"], each["amount"]
            if each["up_to"] and not each["from"].startswith("world:"):
                amount = min(amount, after[each["from"], asset])
            for account, change in ((each["from"], -amount), (each["to"], amount)) if amount else ():
                after[account, asset] += change
                lines.append((account, (self.position + 1, asset, change, after[account, asset])))
                if not account.startswith("world:") and not 0 <= after[account, asset] <= LARGEST:
                    return "insufficient_funds" if change < 0 else "balance_limit"
        self.balances, self.position = after, self.position + 1
        for account, line in lines:
            self.history[account].insert(0, line)
        return None


def random_move(random):
    amount = LARGEST if random.random() < 0.1 else random.randint(1, 60)
    return move(*random.sample(ACCOUNTS, 2), amount, random.choice(ASSETS), up_to=random.random() < 0.3)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.smoke
async def test_the_ledger_agrees_with_a_plain_model(make_world, database_url, seed):
    world = await make_world(database_url=database_url, bounds=TINY)
    random, model, sent, past = Random(seed), Model(), [], {}

    for _ in range(8):
        batch = []
        for _ in range(30):
            moves = [random_move(random) for _ in range(random.randint(1, 3))]
            is_repeat = sent and random.random() < 0.1
            sent.append(random.choice(sent) if is_repeat else (f"k{random.randrange(2000)}", moves))
            batch.append(sent[-1])
        transfers = [order(*moves, key=key) for key, moves in batch]
        results = ok(await world.server.post("/v1/transfers/batch", json={"transfers": transfers}))["results"]
        assert [(each.get("code"), each["replayed"]) for each in results] == [model.send(*x) for x in batch]
        account = random.choice(ACCOUNTS)
        past[world.now, account] = model.of(account)
        await world.advance(minutes=40)
        if random.random() < 0.4:
            await world.restart(crash=random.random() < 0.7)

    assert {code for _, code in model.outcomes.values()} >= {None, "insufficient_funds"}
    listed = await every_page(world.server, "/v1/accounts", limit=3)
    assert listed == [{"account": x, "balances": model.of(x)} for x in sorted(ACCOUNTS) if model.of(x)]
    for account in ACCOUNTS:
        lines = await every_page(world.server, f"/v1/accounts/{account}/history", limit=17)
        assert [(x["position"], x["asset"], x["change"], x["balance"]) for x in lines] == model.history[
            account
        ]
    for (at, account), balances in past.items():
        answer = ok(await world.server.get(f"/v1/accounts/{account}", params={"at": at.isoformat()}))
        assert answer["balances"] == balances
    for asset in ASSETS:
        holders = sorted((-model.balances[x, asset], x) for x in ACCOUNTS[3:] if model.balances[x, asset])
        ranks = await every_page(world.acting_for("p0"), f"/v1/assets/{asset}/top", limit=2)
        assert [(-rank["balance"], f"player:{rank['player']}") for rank in ranks] == holders
        flows = ok(await world.operator.get(f"/v1/assets/{asset}/flows"))
        supply = sum(model.balances[account, asset] for account in ACCOUNTS[2:])
        assert flows["supply"] == sum(hour["entered"] - hour["left"] for hour in flows["by_hour"]) == supply
