"""Daily rewards and drops."""

from collections import defaultdict

from tests.faults.auditor.case import moves_of, one_for_one
from tests.faults.auditor.tables import micros

RULES = [
    ("rewards.toml", "days = 7", "days = 6"),
    ("rewards.toml", "cooldown_seconds = 2 ", "cooldown_seconds = 2000 "),
]
FIRST_RULES = [("rewards.toml", "cooldown_seconds = ", "cooldown_seconds = 2  # not ")]

_COOLDOWN_MICROS = 2 * 10**6
_CLAIMS = "/v1/rewards/[^/]+/claims"


async def claim(visit):
    return await visit.write("POST", f"/v1/rewards/{visit.chance.choice(['daily', 'drop', 'drop'])}/claims")


ACTIONS = {claim: 5}


def _claim(player, reward, fields):
    return player, reward, fields["next_at"], tuple(fields["granted"].items())


def check_writes(case):
    entries = case.tables.entries("rewards", "RewardClaimed")
    answered = [_claim(each.player, each.route.split("/")[3], each.answer) for each in case.done(_CLAIMS)]
    logged = [_claim(each.event["player"], each.event["reward"], each.event) for each in entries]
    yield from one_for_one(answered, logged, "the claims granted", "those logged")

    owed = [
        (reward, tuple(("world:rewards", f"player:{player}", *each) for each in granted))
        for player, reward, _, granted in logged
        if granted
    ]
    paid = [(each["reason"], moves_of(each)) for each in case.tables.transfers_by("rewards")]
    yield from one_for_one(owed, paid, "the claims logged", "the transfers")

    due = defaultdict(int)  # A longer cooldown may have been mended, so only the shortest is certain.
    for entry in entries:
        whose = entry.event["player"], entry.event["reward"]
        if entry.at < due[whose] or micros(entry.event["next_at"]) <= due[whose]:
            yield f"extra effect: {whose} was claimed at {entry.stream} {entry.position}, before it was due."
        mistaken = whose[1] == "drop" and micros(entry.event["next_at"]) > entry.at + _COOLDOWN_MICROS
        due[whose] = entry.at + _COOLDOWN_MICROS if mistaken else micros(entry.event["next_at"])
