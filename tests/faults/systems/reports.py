"""The ledger's reports: each must be what the log made it, at a position no older than was acknowledged."""

from collections import Counter, defaultdict

from tests.faults.auditor.case import moves_of
from tests.faults.auditor.tables import micros
from tests.faults.systems.ledger import transfer, versions_of_accounts

SERVICE = "ledger"

_LINES = 5
_HISTORY = f"/v1/me/wallet/history?limit={_LINES}"
_RICHEST = "/v1/assets/coins/top?limit=500"
_FLOWS = "/v1/assets/coins/flows?limit=1"


async def read_history(visit):
    return await visit.read(_HISTORY)


async def read_a_past_wallet(visit):
    if not visit.notes["moments"]:
        await transfer(visit)
    moment = visit.recent("moments")
    return moment and await visit.read(f"/v1/me/wallet?at={moment}")


async def read_the_richest(visit):
    return await visit.read(_RICHEST, by="operator")


async def read_flows(visit):
    return await visit.read(_FLOWS, by="operator")


ACTIONS = {read_history: 4, read_a_past_wallet: 2, read_the_richest: 2, read_flows: 2}


def check_reads(case):
    log = case.tables.logs["ledger"]
    accounts, histories = versions_of_accounts(case.tables), _histories(log)
    richest, flows = _richest(log), _flows(log)
    for read in case.succeeded("GET", "/v1/me/wallet(/history)?|/v1/assets/coins/(top|flows)"):
        wallet, answer = f"player:{read.player}", read.answer
        if read.path == _HISTORY:
            seen = [
                (each["position"], each["asset"], each["change"], each["balance"]) for each in answer["items"]
            ]
            yield from case.stale(read, "ledger", histories[wallet], seen)
        elif read.path == _RICHEST:
            seen = [(each["player"], each["balance"]) for each in answer["items"]]
            yield from case.stale(read, "ledger", richest, seen)
        elif read.path == _FLOWS:
            seen = {each["reason"]: (each["entered"], each["left"]) for each in answer["by_reason"]}
            yield from case.stale(read, "ledger", flows, seen)
        elif moment := read.path.partition("?at=")[2]:
            until = micros(moment)
            last = max((entry.position for entry in log if entry.at <= until), default=0)
            versions = [version for version in accounts[wallet] if version[0] <= last]
            yield from case.stale(read, "ledger", versions, answer["balances"])


def _changes(entry):
    for source, target, asset, amount in moves_of(entry.event):
        if amount:
            yield from ((source, asset, -amount), (target, asset, amount))


def _histories(log):
    """For each account, its first page after each transfer that changed it."""
    versions, balances = defaultdict(lambda: [(0, [])]), Counter()
    for entry in log:
        lines = defaultdict(list)
        for account, asset, change in _changes(entry):
            balances[account, asset] += change
            lines[account].insert(0, (entry.position, asset, change, balances[account, asset]))
        for account, newest in lines.items():
            versions[account].append((entry.position, (newest + versions[account][-1][1])[:_LINES]))
    return versions


def _richest(log):
    versions, coins = [(0, [])], Counter()
    for entry in log:
        for account, asset, change in _changes(entry):
            if asset == "coins" and account.startswith("player:"):
                coins[account.removeprefix("player:")] += change
        versions.append((entry.position, sorted((+coins).items(), key=lambda each: (-each[1], each[0]))))
    return versions


def _flows(log):
    versions, flows = [(0, {})], {}
    for entry in log:
        for source, target, asset, amount in moves_of(entry.event):
            enters, leaves = source.startswith("world:"), target.startswith("world:")
            if asset == "coins" and amount and enters != leaves:
                entered, left = flows.get(reason := entry.event["reason"], (0, 0))
                flows = flows | {reason: (entered + amount * enters, left + amount * leaves)}
        versions.append((entry.position, flows))
    return versions
