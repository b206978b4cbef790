"""What a service forgot to declare fails the command that meets it, and never reaches its log."""

import pytest

from tallyhold import wiring
from tests.core.runtime.stall import COUNTER, Add, Added, Buy, Declined, Read, Sold

ANN_BUYS = Buy(ticket="t", buyer="ann")


@pytest.mark.parametrize(("forgotten", "command"), [(Added, Add()), (Sold, ANN_BUYS), (Declined, ANN_BUYS)])
async def test_an_undeclared_event_is_neither_logged_nor_paid_for(make_stage, caplog, forgotten, command):
    wiring.SERVICES["stall"].events.remove(forgotten)
    stage = await make_stage()
    await stage.grant("ann", 25)

    assert await stage.send(command, key="k") == "failed"

    assert f"{forgotten.__name__} is not among the events of stall" in caplog.text
    assert (await stage.events("stall"), await stage.coins("ann")) == ([], 25)


async def test_an_undeclared_entity_does_not_read_as_blank(make_stage, caplog):
    wiring.SERVICES["stall"].entities.remove(COUNTER)
    stage = await make_stage()

    assert await stage.send(Read()) == "failed"

    assert "counter is not among the service's `entities`" in caplog.text
