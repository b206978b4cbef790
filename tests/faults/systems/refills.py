"""Energy, which refills by 2 every 3 seconds up to 10."""

import asyncio
from collections import Counter

from tests.faults.auditor.case import moves_of

SERVICE = "ledger"

_AMOUNT, _SECONDS, _CEILING = 2, 3, 10
_REFILL = f"refills.energy = {{ amount = {_AMOUNT}, seconds = {_SECONDS}, up_to = {_CEILING} }}\n"


def extend_rules(files):
    files["world.toml"] = _REFILL + files["world.toml"].replace(
        'currencies = ["coins"', 'currencies = ["energy", "coins"'
    )


def without_refills(balances):
    """What a read can be compared with the log for."""
    return {asset: balance for asset, balance in balances.items() if asset != "energy"}


async def spend_energy(visit):
    """Twice at once, so that two spends meet one accrual. A gift takes the other wallet past its ceiling."""
    target = visit.chance.choice(["world:digging", f"player:{visit.other_player()}"])
    move = {"from": visit.wallet, "to": target, "asset": "energy", "amount": visit.chance.randint(1, 7)}
    order = {"reason": "dig", "moves": [move]}
    return any(
        await asyncio.gather(*(visit.write("POST", "/v1/transfers", order, by="server") for _ in "ab"))
    )


ACTIONS = {spend_energy: 3}


def check_writes(case):
    """Each wallet's clock is ticked through, period by period, beside what the log says has accrued."""
    due, logged, next_at = {}, Counter(), {}
    for entry in case.tables.logs["ledger"]:
        for source, target, asset, amount in moves_of(entry.event):
            if asset != "energy":
                continue
            if source == "world:refill":
                logged[target] += amount
                continue
            for wallet, change in ((source, -amount), (target, amount)):
                if not wallet.startswith("player:"):
                    continue
                balance = due.get(wallet, _CEILING)
                while balance < _CEILING and next_at[wallet] <= entry.at:
                    balance = min(balance + _AMOUNT, _CEILING)
                    next_at[wallet] += _SECONDS * 10**6
                if balance >= _CEILING:
                    next_at[wallet] = entry.at + _SECONDS * 10**6
                if logged[wallet] != balance:
                    yield f"wrong refill: {wallet} has {logged[wallet]} at {entry.position}, not {balance}."
                due[wallet] = logged[wallet] = balance + change


def check_reads(case):
    for read in case.succeeded("GET", "/v1/me/wallet"):
        if times := read.answer.get("refills", {}).get("energy"):
            energy = read.answer["balances"].get("energy", 0)
            if (energy >= _CEILING) != (times["full_at"] is None):
                yield f"wrong refill: {read} has {energy} energy, and is full at {times['full_at']}."
