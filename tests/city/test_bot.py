from datetime import timedelta

import pytest

from tallyhold_client import AsyncClient
from tests.city.pacing import PLAYER, play_a_month
from tests.cli.program import tallyhold
from tests.support.running import RunningTallyhold


@pytest.mark.timeout(600)
async def test_the_bot_plays_a_month_over_http_at_the_promised_pace_and_the_books_hold():
    with RunningTallyhold("--sandbox", "--bus", "memory", "--only", "city") as world:
        async with AsyncClient(world.url, world.operator_key) as operator:
            milestones = await play_a_month(operator)
            history = operator.acting_for(PLAYER).wallet_history(limit=500)
            collected = sum([line.change async for line in history if line.reason == "city_earnings"])
        verified = tallyhold("verify", "--data", world.data)

    assert verified.returncode == 0, verified.stdout + verified.stderr
    assert collected == milestones["the month's end"][1].earned_total
    assert milestones["first building"][0] <= timedelta(minutes=15)
    assert milestones["industrial"][0] <= timedelta(days=2)
    assert timedelta(weeks=2) <= milestones["tokyo"][0] <= timedelta(weeks=4)
