"""Missions that run, take orders, are stepped, end and pay their settlement."""

import asyncio
from collections import Counter, defaultdict

from tests.faults.auditor.case import moves_of, one_for_one

RULES = [("level_demo_1.toml", 'name = "The Amber Road"', 'name = "The Amber Way"')]
# So that the second level is won in two ticks.
FIRST_RULES = [
    ("level_demo_2.toml", "victory = { castle_level = 2,", "victory = {"),
    ("level_demo_2.toml", '{ name = "Open the causeway",', '{ name = "Wait", hold_out_ticks = 2 }, #'),
]

_SETTLEMENT = "mission_settlement"
_MISSIONS = "/v1/kingdom/missions"
_ORDERS = f"{_MISSIONS}/\\w+/orders"


async def _mission(visit):
    """The path of the player's latest, which is started if need be."""
    own = visit.notes[f"missions of {visit.player}"]
    if not own and (started := await visit.write("POST", _MISSIONS, {"level": "demo_1", "paused": True})):
        own.append(f"{_MISSIONS}/{started['id']}")
    return own[-1] if own else None


async def _post_bounty(visit, path):
    order = {"type": "bounty", "at": [24, 30], "reward": visit.chance.randint(1, 99)}
    taken = await visit.write("POST", f"{path}/orders", order)
    if taken and visit.chance.random() < 0.5:
        # Posted ahead of the bounty, this would overdraw.
        await visit.write("POST", f"{path}/orders", {"type": "cancel_bounty", "bounty": taken["entity"]})
    return taken


async def rule_for_a_moment(visit):
    if not (path := await _mission(visit)):
        return None
    await visit.write("POST", f"{path}/orders", {"type": "resume"})
    await asyncio.sleep(visit.chance.uniform(0, 0.5))
    taken = await _post_bounty(visit, path)
    await visit.write("POST", f"{path}/orders", {"type": "pause"}, insist=True)
    return taken


async def order_and_step(visit):
    if not (path := await _mission(visit)):
        return None
    await _post_bounty(visit, path)
    return await visit.write("POST", f"{path}/steps", {"ticks": visit.chance.randint(1, 30)}, by="server")


async def restart_or_abandon(visit):
    if not (path := await _mission(visit)):
        return None
    kind = visit.chance.choice(["restart", "abandon"])
    if kind == "abandon":
        visit.notes[f"missions of {visit.player}"].remove(path)
    return await visit.write("POST", f"{path}/orders", {"type": kind})


async def win(visit):
    """Few difficulties, so that many a win is a second one."""
    body = {"level": "demo_2", "paused": True, "difficulty": visit.chance.choice(["easy", "hard"])}
    body |= {"seed": 1} if visit.chance.random() < 0.2 else {}
    if not (started := await visit.write("POST", _MISSIONS, body, insist=True)):
        return None
    path = f"{_MISSIONS}/{started['id']}"
    last = await visit.write("POST", f"{path}/steps", {"ticks": 2}, by="server", insist=True)
    if not last or last["status"] != "won":
        # As under the default rules. It would otherwise take one of the player's three places for good.
        await visit.write("POST", f"{path}/orders", {"type": "abandon"}, insist=True)
        return False
    if visit.chance.random() < 0.3:
        await visit.write("POST", f"{path}/orders", {"type": "restart"}, insist=True)
        await visit.write("POST", f"{path}/steps", {"ticks": 2}, by="server", insist=True)
    return True


ACTIONS = {rule_for_a_moment: 2, order_and_step: 2, restart_or_abandon: 1, win: 1}


def _by_mission(tables, *types):
    events = defaultdict(list)
    for entry in tables.entries("kingdom", *types):
        events[entry.event["mission"]].append(entry)
    return events


def _played(mission, checkpoints):
    def account(name):
        return "world:kingdom" if name == "world" else f"mission:{mission}:{name}"

    return [
        (flow, account(source), account(target), "gold", amount)
        for entry in checkpoints
        for flow, source, target, amount in entry.event["moves"]
    ]


def check_writes(case):
    tables = case.tables
    started = [entry.event["mission"] for entry in tables.entries("kingdom", "MissionStarted")]
    granted = [outcome.answer["id"] for outcome in case.done(_MISSIONS)]
    yield from one_for_one(granted, started, "the missions granted", "those logged")

    given = Counter(
        (each.event["id"], each.event["tick"]) for each in tables.entries("kingdom", "OrderGiven")
    )
    for exchange in case.succeeded("POST", _ORDERS):
        times = given[exchange.answer["id"], exchange.answer["tick"]]
        if "bounty" in exchange.body["type"] and times != 1:
            yield f"lost effect: {exchange} is {times} times in the log."
    taken = {outcome.answer["id"] for outcome in case.done(_ORDERS)}
    yield from (
        f"extra effect: order {order} answered no request." for order, _ in given if order not in taken
    )

    posted, settled = defaultdict(list), []
    for transfer in tables.transfers_by("kingdom"):
        if transfer["reason"] == _SETTLEMENT:
            settled += [(transfer["reference"], *move) for move in moves_of(transfer)]
        else:
            posted[transfer["reference"]] += [(transfer["reason"], *move) for move in moves_of(transfer)]
    yield from one_for_one(_settlements_due(tables), settled, "the first wins", "the settlements paid")
    types = "OrderGiven", "CheckpointMade", "MissionEnded", "MissionRestarted"
    for mission, entries in _by_mission(tables, *types).items():
        yield from _check_mission(mission, entries, posted[mission])
    for outcome in tables.outcomes:
        if outcome.route != "service:kingdom" or outcome.verdict == "done":
            continue
        # A settlement may meet a full wallet, and then stays owed.
        if outcome.answer["code"] != "balance_limit":
            yield f"overdraft: the ledger refused the kingdom's {outcome.key}: {outcome.answer}."


def _settlements_due(tables):
    """A player's missions are all in one log, which says which win was first."""
    started = {each.event["mission"]: each.event for each in tables.entries("kingdom", "MissionStarted")}
    due = {}
    for entry in sorted(tables.entries("kingdom", "MissionEnded"), key=lambda entry: entry.position):
        end, start = entry.event, started[entry.event["mission"]]
        if end["status"] == "won" and start["given_seed"] is None:
            move = "world:settlements", f"player:{start['player']}", "coins", end["settlement_coins"]
            due.setdefault((start["player"], start["level"], start["difficulty"]), (end["mission"], *move))
    return due.values()


def _check_mission(mission, entries, posted):
    checkpoints = [entry for entry in entries if entry.type == "CheckpointMade"]
    played = _played(mission, checkpoints)
    yield from one_for_one(played, posted, f"the moves of mission {mission}", "the transfers")
    if played != posted and sorted(played) == sorted(posted):
        yield f"wrong effect: the moves of mission {mission} were posted out of order."

    # So the game itself took each order once, whatever was lost from memory meanwhile.
    last = checkpoints[-1]
    orders = [e.event["order"] for e in entries if e.type == "OrderGiven" and e.position < last.position]
    offered = [(mission, order["reward"]) for order in orders if order["type"] == "bounty"]
    paid = [(mission, amount) for flow, *_, amount in played if flow == "bounties"]
    yield from one_for_one(offered, paid, "the bounties ordered", "those paid for")
    turns = [entry.type for entry in entries if entry.type in ("MissionEnded", "MissionRestarted")]
    if last.event["balances"] and turns[-1:] == ["MissionEnded"]:
        yield f"wrong balance: mission {mission} has ended, and holds {last.event['balances']}."


def unsettled(tables):
    paid = {entry.event["mission"] for entry in tables.entries("kingdom", "SettlementPaid")}
    for mission, *_ in _settlements_due(tables):
        if mission not in paid:
            yield f"stuck payment: the settlement of mission {mission} is not paid."
    for mission, entries in _by_mission(tables, "CheckpointMade", "PostingEnded").items():
        owed = sum(-1 if entry.type == "PostingEnded" else bool(entry.event["moves"]) for entry in entries)
        if owed:
            yield f"stuck payment: {owed} checkpoints of mission {mission} are not posted."
