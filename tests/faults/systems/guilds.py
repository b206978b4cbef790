"""Founding, joining and leaving guilds, and donating to them."""

from collections import defaultdict

from tests.faults.auditor.case import moves_of, one_for_one
from tests.faults.systems.ledger import give

SERVICE = "players"

_GUILD = "/v1/guilds/[^/]+"
_MEMBERSHIP = ("GuildFounded", "GuildClosed", "MemberJoined", "RoleGiven", "MemberLeft")


async def prepare(visit):
    await give(visit, bronze_good_1=40)


async def _enter(visit):
    """Join a recent guild or found one, under so few names that founders collide."""
    guild = visit.recent("guilds")
    if guild and await visit.write("POST", f"/v1/guilds/{guild}/members", {}):
        return guild
    if founded := await visit.write("POST", "/v1/guilds", {"name": visit.chance.choice("aAbBcC")}):
        visit.notes["guilds"].append(founded["id"])
    return founded and founded["id"]


async def _own_guild(visit):
    me = await visit.read("/v1/me")
    return me and (me["guild"] or await _enter(visit))


async def leave(visit):
    guild = await _own_guild(visit)
    return guild and await visit.write("DELETE", f"/v1/guilds/{guild}/members/{visit.player}")


async def donate(visit):
    guild, gift = (
        await _own_guild(visit),
        {"asset": "bronze_good_1", "amount": visit.chance.choice([1, 3, 30])},
    )
    return guild and await visit.write("POST", f"/v1/guilds/{guild}/donations", gift)


async def be_named_leader(visit):
    guild = await _own_guild(visit)
    path = f"/v1/guilds/{guild}/members/{visit.player}"
    return guild and await visit.write("PATCH", path, {"role": "leader"}, by="operator")


ACTIONS = {leave: 3, donate: 4, be_named_leader: 1}


def check_writes(case):
    def logged(kind):
        return [(each.event["guild"], each.event["player"]) for each in case.tables.entries("players", kind)]

    joined = [(outcome.answer["id"], outcome.player) for outcome in case.done("/v1/guilds")]
    joined += [(outcome.answer["guild"], outcome.player) for outcome in case.done(f"{_GUILD}/members")]
    yield from one_for_one(joined, logged("MemberJoined"), "the seats granted", "those logged")
    left = [
        (outcome.answer["id"], outcome.player)
        for outcome in case.done(f"{_GUILD}/members/[^/]+")
        if outcome.player
    ]
    yield from one_for_one(left, logged("MemberLeft"), "the leavings granted", "those logged")

    gifts = [outcome.answer for outcome in case.done(f"{_GUILD}/donations")]
    owed = [
        ((f"player:{each['player']}", f"guild:{each['guild']}", each["asset"], each["amount"]),)
        for each in gifts
    ]
    paid = [each for each in case.tables.transfers_by("players") if each["reason"] == "guild_donation"]
    yield from one_for_one(owed, map(moves_of, paid), "the donations granted", "the transfers")
    yield from _replayed(case.tables)

    first_joined = {}
    for entry in case.tables.entries("players", "MemberJoined"):
        first_joined.setdefault((entry.event["guild"], entry.event["player"]), entry.position)
    for exchange in case.succeeded("POST", f"/v1/guilds|{_GUILD}/members"):
        guild = exchange.answer.get("guild") or exchange.answer["id"]
        case.acknowledges(exchange, "players", first_joined.get((guild, exchange.player)))


def _replayed(tables):
    names, members = {}, defaultdict(dict)
    for entry in tables.entries("players", *_MEMBERSHIP):
        event, guild, where = entry.event, entry.event["guild"], f"players {entry.position}"
        if entry.type == "GuildFounded":
            if guild in members or event["name"].lower() in names.values():
                yield f"extra effect: {where} founds a guild whose id or name is taken."
            names[guild] = event["name"].lower()
        elif entry.type == "GuildClosed":
            if names.pop(guild, None) is None or members[guild]:
                yield f"wrong effect: {where} closes a guild that is closed, or has members."
        elif entry.type == "MemberLeft":
            members[guild].pop(event["player"], None)
        else:
            if entry.type == "MemberJoined" and any(event["player"] in each for each in members.values()):
                yield f"extra effect: {where} puts a player in a second guild."
            members[guild][event["player"]] = event["role"]
    for guild, roles in members.items():
        if [*roles.values()].count("leader") != (guild in names):
            yield f"wrong effect: the guild {guild} is left with the members {roles}."


def check_reads(case):
    versions = defaultdict(lambda: [(0, None)])
    for entry in case.tables.entries("players", "MemberJoined", "MemberLeft"):
        guild = entry.event["guild"] if entry.type == "MemberJoined" else None
        versions[entry.event["player"]].append((entry.position, guild))
    for read in case.succeeded("GET", "/v1/me"):
        yield from case.stale(read, "players", versions[read.player], read.answer["guild"])
