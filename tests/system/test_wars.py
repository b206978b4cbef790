import asyncio
from collections import Counter
from contextlib import ExitStack, closing
from random import Random

import pytest

from tallyhold_battlefield.bots.guilds import BotGuild
from tallyhold_client import AsyncClient
from tests.battlefield.front import needing
from tests.cli.program import output
from tests.support.running import Serving
from tests.support.waiting import wait_until

GUILDS = 40
GUILDS_AT_ONCE = 5
ERAS = ["bronze", "iron", "medieval", "colonial", "industrial", "modern"]
DAY_SECONDS = 24 * 3600
SERVICES = ["control", "ledger", "players", "inbox", "league", "battlefield"]


@pytest.mark.timeout(600)  # Seven processes share the machine with any other tests that are running.
def test_forty_bot_guilds_play_a_season_on_each_map_across_processes(postgres_url, nats_url, tmp_path):
    (tmp_path / "battlefield.toml").write_text(needing(2))
    env = {"TALLYHOLD_NATS_URL": nats_url, "TALLYHOLD_DATABASE_URL": postgres_url}
    options = ["--sandbox", "--now", "2030-01-07T12:00:00Z", "--partitions", 2, "--rules", tmp_path]
    with ExitStack() as stack:
        processes = [Serving("gateway", "--sandbox", "--only", ",".join(SERVICES[1:]), env=env)]
        processes += [Serving(name, *options, env=env) for name in SERVICES]
        for process in processes:
            stack.enter_context(closing(process)).launch()
        gateway = processes[0]
        wait_until(gateway.is_ready, timeout_seconds=90)

        asyncio.run(play(gateway))

        assert "OK" in output("verify", "--database-url", postgres_url)
        for process in reversed(processes):
            assert process.stop() == 0
            assert "Traceback" not in process.output()


async def each_of(guilds, act):
    """A few at a time, since the work of httpx's pool grows with the square of its open requests."""
    for first in range(0, len(guilds), GUILDS_AT_ONCE):
        await asyncio.gather(*map(act, guilds[first : first + GUILDS_AT_ONCE]))


async def play(gateway):
    async with AsyncClient(gateway.url, gateway.operator_key) as operator:
        server, chance = operator.with_credential(gateway.server_key), Random(1)
        guilds = [
            BotGuild(
                server, f"g{n}", f"Guild {n}", {f"g{n}-{m}": chance.choice(ERAS) for m in (0, 1)}, Random(n)
            )
            for n in range(GUILDS)
        ]
        await each_of(guilds, BotGuild.found)
        await operator.clock.advance(0)
        for number, guild in enumerate(guilds):
            await operator.league.set_points(guild.id, points=25 * number)
        await operator.league.start()
        for map_name in ("volcano", "waterfall"):
            await play_season(operator, guilds, map_name)


async def play_season(operator, guilds, map_name):
    viewer = operator.acting_for("viewer")
    await operator.clock.advance(0)
    season = await viewer.league.current_season()
    assert sorted(guild for each in season.battlefields for guild in each.guilds) == sorted(
        g.id for g in guilds
    )
    mirrored = await viewer.battlefields.get(season.battlefields[0].id)
    mirroring = asyncio.create_task(mirror(viewer, mirrored))
    for guild in guilds:
        guild.deeds.clear()

    for days in (5, 6):
        await each_of(guilds, lambda guild: guild.take_turn(encounters=3))
        await operator.clock.advance(days * DAY_SECONDS)
    await each_of(guilds, BotGuild.claim_rewards)

    deeds = sum((guild.deeds for guild in guilds), Counter())
    assert min(deeds["captures"], deeds["buildings"], deeds["rewards"]) >= GUILDS, deeds
    assert min(deeds["negotiations"], deeds["rushes"]) > 0, deeds
    for drawn in (await viewer.league.current_season()).battlefields:
        ended = await viewer.battlefields.get(drawn.id)
        assert (ended.map, ended.ended) == (map_name, True)
        assert ended.standings[0].points > 0
        assert any(building.finished for province in ended.provinces for building in province.buildings)
        assert [each.guild for each in drawn.results] == [each.guild for each in ended.standings]
    final = await viewer.battlefields.get(mirrored.id)
    assert await mirroring == (
        {each.id: (each.owner, each.advances) for each in final.provinces},
        final.standings,
    )
    await operator.clock.advance(3 * DAY_SECONDS)


async def mirror(viewer, battlefield):
    """The map and the standings at the end, from the live stream alone."""
    provinces = {each.id: (each.owner, each.advances) for each in battlefield.provinces}
    async with viewer.battlefields.follow(battlefield.id, after=battlefield.last_event_id) as changes:
        async for change in changes:
            provinces |= {each.id: (each.owner, each.advances) for each in change.provinces}
            if change.type == "battlefield_ended":
                return provinces, change.standings
    raise AssertionError("the stream ended before the battlefield")
