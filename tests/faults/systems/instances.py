"""Copies of an instanced item: made, sent to two players at once, changed, listed, ended and brought back."""

import asyncio
import csv
import io
from collections import Counter, defaultdict

from tests.faults.auditor.case import one_for_one
from tests.faults.systems.ledger import give, versions_of_accounts
from tests.faults.visitors import PLAYERS

SERVICE = "ledger"

_ITEM = "relic"
_OWN = f"/v1/me/instances?item={_ITEM}&limit=500"
_COPY = "/v1/instances/[^/]+"


def extend_rules(files):
    rows = list(csv.DictReader(io.StringIO(files["catalog.csv"])))
    relic = {"id": _ITEM, "name": "Relic", "tradable": "yes", "instanced": "yes"}
    sheet = csv.DictWriter(text := io.StringIO(), list(rows[0] | relic), lineterminator="\n")
    sheet.writeheader()
    sheet.writerows([*rows, relic])
    files["catalog.csv"] = text.getvalue()
    files["instances.toml"] += f"\n[properties.{_ITEM}]\npower = {{ from = 1, to = 1000 }}\n"


async def prepare(visit):
    await give(visit, **{_ITEM: 4})


async def _a_copy(visit):
    """The first in the wallet, so that actions meet on it."""
    page = await visit.read(_OWN)
    return next((each for each in (page["items"] if page else ()) if each["account"] == visit.wallet), None)


async def _send(visit, copy, target):
    move = {"from": visit.wallet, "to": target, "asset": _ITEM, "amount": 1, "instances": [copy["id"]]}
    return await visit.write("POST", "/v1/transfers", {"reason": "relic", "moves": [move]}, by="server")


async def send_one_copy_to_two_players(visit):
    others = visit.chance.sample([each for each in PLAYERS if each != visit.player], 2)
    copy = await _a_copy(visit)
    return copy and any(await asyncio.gather(*(_send(visit, copy, f"player:{each}") for each in others)))


async def replace_a_copy(visit):
    """Its end can then be reversed."""
    if (copy := await _a_copy(visit)) and (ended := await _send(visit, copy, "world:furnace")):
        visit.notes["transfers"].append(ended["id"])
    await give(visit, **{_ITEM: 1})
    return copy


async def _change(visit, copy):
    change = {"properties": {"mark": visit.new_key()}, "if_version": copy["version"]}
    return await visit.write("PATCH", f"/v1/instances/{copy['id']}", change, by="server")


async def change_a_copy_twice_at_once(visit):
    copy = await _a_copy(visit)
    return copy and any(await asyncio.gather(_change(visit, copy), _change(visit, copy)))


async def list_a_copy_as_it_changes(visit):
    async def change_soon(copy):
        await asyncio.sleep(visit.chance.uniform(0, 0.05))
        await _change(visit, copy)

    if not visit.has("auction") or not (copy := await _a_copy(visit)):
        return None
    lot = {"item": _ITEM, "quantity": 1, "starting_bid": 50, "total_price": 150, "duration_hours": 24}
    listing = visit.write("POST", "/v1/auction/listings", lot | {"instances": [copy["id"]]})
    return (await asyncio.gather(listing, change_soon(copy)))[0]


ACTIONS = {
    send_one_copy_to_two_players: 3,
    replace_a_copy: 1,
    change_a_copy_twice_at_once: 1,
    list_a_copy_as_it_changes: 1.5,
}


def _steps(tables):
    """For each step of each copy: its entry, its move if it has one, and the copy before and after."""
    copies = {}
    for entry in tables.logs["ledger"]:
        event = entry.event
        if entry.type == "PropertiesChanged":
            before = copies[event["instance"]]
            copies[before["id"]] = before | {
                "properties": event["properties"],
                "version": before["version"] + 1,
            }
            yield entry, None, before, copies[before["id"]]
        for move in event.get("moves", ()):
            for number, id in enumerate(move.get("instances", ())):
                before = after = copies.get(id)
                if made := move.get("made"):
                    after = {"id": id, "item": move["asset"], "serial": made["first_serial"] + number}
                    after |= {"properties": made["properties"] | made["rolled"][number], "version": 1}
                copies[id] = after | {"account": move["to"]}
                yield entry, move, before, copies[id]


def check_writes(case):
    steps = list(_steps(case.tables))
    for entry, move, before, after in steps:
        yield from _problems_of(entry, move, before, after)
    yield from _counts(case.tables, {after["id"]: after for *_, after in steps}.values())
    yield from _listings(case.tables, steps)

    changes = {(after["id"], after["version"]): (entry, after) for entry, move, _, after in steps if not move}
    granted = [(each.answer["id"], each.answer["version"]) for each in case.done(_COPY)]
    yield from one_for_one(granted, list(changes), "the changes granted", "those logged")
    for exchange in case.succeeded("PATCH", _COPY):
        entry, after = changes.get((exchange.answer["id"], exchange.body["if_version"] + 1), (None, None))
        if after != exchange.answer:
            yield f"wrong effect: {exchange} got {exchange.answer}, and the log has {after}."
        case.acknowledges(exchange, "ledger", entry and entry.position)


def _problems_of(entry, move, before, after):
    about = f"position {entry.position}"
    if move is None:
        if before["account"].startswith(("escrow", "world:")):
            yield f"wrong effect: {about} changes {after['id']} in {before['account']}."
    elif "made" in move:
        if before or not move["from"].startswith("world:"):
            yield f"copy in two places: {about} makes {after['id']}, which was {before}."
    elif before["account"] != move["from"]:
        yield f"copy in two places: {about} takes {after['id']} from {move['from']}, not {before['account']}."
    elif move["from"].startswith("world:") and not entry.event["reverses"]:
        yield f"extra effect: {about} brings back {after['id']}, and is no reversal."


def _counts(tables, copies):
    counted = Counter((each["account"], each["item"]) for each in copies)
    items = Counter(each["item"] for each in copies)
    serials = [(item, serial) for item, made in items.items() for serial in range(1, made + 1)]
    yield from one_for_one(serials, [(each["item"], each["serial"]) for each in copies], "serials", "copies")
    for account, versions in versions_of_accounts(tables).items():
        for item in () if account.startswith("world:") else {_ITEM, *items}:
            if (balance := versions[-1][1].get(item, 0)) != counted[account, item]:
                yield f"wrong balance: {account} has {balance} {item}, and {counted[account, item]} copies."


def _listings(tables, steps):
    in_escrow = defaultdict(list)
    for _, move, _, after in steps:
        if move and move["to"].startswith("escrow:listed:"):
            shown = {name: after[name] for name in ("id", "serial", "properties", "version")}
            in_escrow[move["to"].split(":")[2]].append(shown)
    for entry in tables.entries("auction", "ListingCreated", "ListingSold"):
        listing = entry.event["listing"]
        if listing.get("instances", []) != in_escrow[listing["id"]]:
            yield f"wrong books: {listing} does not show its copies, {in_escrow[listing['id']]}."


def check_reads(case):
    copies, versions = {}, {player: [(0, [])] for player in PLAYERS}
    for entry, _, _, after in _steps(case.tables):
        copies[after["id"]] = after
        for player, its in versions.items():
            own = [each for each in copies.values() if each["account"].endswith(f":{player}")]
            if its[-1][0] == entry.position:
                its.pop()
            its.append((entry.position, [each for each in own if each["item"] == _ITEM]))
    for read in case.succeeded("GET", "/v1/me/instances"):
        if read.path == _OWN:
            yield from case.stale(read, "ledger", versions[read.player], read.answer["items"])
