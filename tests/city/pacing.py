"""Has the bot owner play a month, and prints the manual's pacing table: `python -m tests.city.pacing`."""

import asyncio
from datetime import timedelta
from itertools import pairwise

import httpx

from tallyhold_city.bots.owner import Owner
from tallyhold_client import AsyncClient
from tests.support.world import OPERATOR_KEY, World

PLAYER = "owner"
DAYS = 30


def visiting_times():
    """Every two minutes for a first half hour, then every eight hours and again an hour after that."""
    first_sitting = [timedelta(minutes=minute) for minute in range(0, 31, 2)]
    later = [timedelta(hours=hour + wait) for hour in range(8, 24 * DAYS, 8) for wait in (0, 1)]
    return [*first_sitting, *later, timedelta(days=DAYS)]


def reached(business):
    districts = [(city.id, district) for city in business.cities for district in city.districts]
    if any(district.buildings for _, district in districts):
        yield "first building"
    for city, district in districts:
        if district.slots and district is not districts[0][1]:
            yield district.id if city == business.cities[0].id else city


async def play_a_month(operator):
    """By milestone, the time that it took and the business then."""
    owner, milestones = Owner(operator.acting_for(PLAYER)), {}
    for before, now in pairwise([timedelta(0), *visiting_times()]):
        await operator.clock.advance(int((now - before).total_seconds()))
        business = await owner.visit()
        for milestone in reached(business):
            milestones.setdefault(milestone, (now, business))
    return milestones | {"the month's end": (now, business)}


def spoken(time):
    hours = time / timedelta(hours=1)
    return (
        f"{hours * 60:.0f} minutes"
        if hours < 1
        else f"{hours:.0f} hours"
        if hours < 48
        else f"{hours / 24:.1f} days"
    )


async def main():
    async with (
        World.open() as world,
        AsyncClient("http://world", OPERATOR_KEY, transport=httpx.ASGITransport(world.app)) as operator,
    ):
        milestones = await play_a_month(operator)
    print("| milestone | after | cash earned | cards | buildings |\n|---|---|---|---|---|")
    for milestone, (time, business) in milestones.items():
        buildings = sum(len(district.buildings) for city in business.cities for district in city.districts)
        cells = [milestone, spoken(time), f"{business.earned_total:,}", len(business.staff), buildings]
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    asyncio.run(main())
