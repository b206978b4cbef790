"""The league's copy of the guilds. Its seasons and rewards are played and checked with the battlefield's."""

from tests.faults.auditor.case import one_for_one

FOLLOWS = {
    "battlefield": ["BattlefieldEnded"],
    "players": ["GuildFounded", "GuildEdited", "GuildClosed", "MemberJoined", "MemberLeft", "ProfileEdited"],
}


def check_writes(case):
    tables = case.tables
    if not tables.streams_of("league"):
        return
    for cause, effect in (("GuildFounded", "GuildEntered"), ("GuildClosed", "GuildStruckOff")):
        causes = [entry.event["guild"] for entry in tables.entries("players", cause)]
        effects = [entry.event["guild"] for entry in tables.entries("league", effect)]
        yield from one_for_one(causes, effects, f"the {cause} events", f"the {effect} events")

    guilds = {
        entry.event["player"]: entry.event["guild"] if entry.type == "MemberJoined" else None
        for entry in tables.entries("players", "MemberJoined", "MemberLeft")
    }
    copied = {
        entry.event["player"]: entry.event["recruit"] and entry.event["recruit"]["guild"]
        for entry in tables.entries("league", "RecruitNoted")
    }
    yield from one_for_one(guilds.items(), copied.items(), "the players' guilds", "the league's copies")
