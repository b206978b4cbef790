import asyncio
from random import Random

import pytest

from tests.core.runtime.stage import minute
from tests.core.runtime.stall import Add, Award, Buy, SetAlarm, transfer
from tests.support.waiting import eventually

LARGEST = 2**53 - 1
ANN_BUYS = Buy(ticket="t", buyer="ann")


async def story(stage):
    return [(event["type"], event.get("buyer")) for event in await stage.events("stall")]


async def test_a_refused_payment_logs_its_events_and_answers_with_the_ledgers_refusal_for_good(stage):
    assert await stage.send(ANN_BUYS, key="first") == "insufficient_funds"
    await stage.grant("ann", 25)

    assert await stage.send(ANN_BUYS, key="first") == "insufficient_funds"
    assert await stage.send(ANN_BUYS, key="second") == "done"

    assert await story(stage) == [("Declined", "ann"), ("Sold", "ann")]
    assert await stage.coins("ann") == 15


@pytest.mark.parametrize("fault", ["lost", "made"])
@pytest.mark.parametrize(("service", "good_commits"), [("stall", 0), ("ledger", 0), ("stall", 1)])
async def test_a_payment_is_made_once_whichever_of_its_commits_fails(stage, service, good_commits, fault):
    await stage.grant("ann", 25)
    stage.links[service].faults = [None] * good_commits + [fault]

    assert await stage.send(ANN_BUYS, key="k") == ("done" if service == "ledger" else "unavailable")
    assert await stage.problems() == []

    await stage.serving("stall")
    assert await stage.send(ANN_BUYS, key="k") == "done"
    assert (await story(stage), await stage.coins("ann")) == ([("Sold", "ann")], 15)


async def test_a_payment_outlives_a_ledger_outage_and_a_crash_and_keeps_its_hold(stage):
    await stage.grant("ann", 25)
    await stage.grant("bob", 25)
    await stage.stop("ledger")
    assert await stage.send(ANN_BUYS, key="k") == "unavailable"
    await stage.crash("stall")
    await stage.start("stall")
    rival, repeat = stage.send(Buy(ticket="t", buyer="bob")), stage.send(ANN_BUYS, key="k")
    assert (await stage.ask(Add())).count == 1

    await stage.start("ledger")

    assert (await repeat, await rival) == ("done", "sold_out")
    assert (await stage.coins("ann"), await stage.coins("bob")) == (15, 25)


async def test_a_payment_whose_answer_was_lost_is_finished_with_no_caller_to_ask_again(stage):
    await stage.grant("ann", 25)
    stage.links["ledger"].sync_seconds = 1
    forgotten = stage.send(ANN_BUYS)
    await asyncio.sleep(0.5)
    await stage.crash("stall")
    assert (await forgotten, await stage.coins("ann"), await story(stage)) == ("unavailable", 15, [])
    assert await stage.problems() == []

    await stage.start("stall")

    assert await eventually(lambda: story(stage)) == [("Sold", "ann")]
    assert await stage.coins("ann") == 15


async def test_commands_and_timers_for_a_held_subject_wait_their_turn_while_others_go_on(stage):
    for player in ("cy", "di"):
        await stage.grant(player, 10)
    await stage.stop("ledger")
    sent = []
    for buyer in ("ann", "bob", "cy", "di"):
        sent.append(stage.send(Buy(ticket="t", buyer=buyer)))
        await asyncio.sleep(0.1)
    await stage.ask(SetAlarm(name="t", at=minute(0)))
    await stage.ask(Add())

    await stage.start("ledger")

    assert await asyncio.gather(*sent) == ["insufficient_funds", "insufficient_funds", "done", "sold_out"]
    assert await story(stage) == [
        ("AlarmSet", None),
        ("Added", None),
        ("Declined", "ann"),
        ("Declined", "bob"),
        ("Sold", "cy"),
        ("Rang", None),
    ]


@pytest.mark.parametrize("seed", range(3))
async def test_each_ticket_is_sold_and_paid_for_once_on_a_bus_that_loses_and_repeats(stage, seed):
    buyers, random = ["ann", "bob", "cy"], Random(seed)
    for buyer in buyers:
        await stage.grant(buyer, 30)
    stage.bus.delays = lambda subject: [random.random() for _ in range(random.choice([0, 1, 1, 1, 2]))]

    async def buy(ticket, buyer):
        command = Buy(ticket=f"t{ticket}", buyer=buyer)
        outcome = await stage.until_known(command, key=f"{ticket} {buyer}")
        return [(command.ticket, buyer)] * (outcome == "done")

    results = await asyncio.gather(*(buy(ticket, buyer) for ticket in range(6) for buyer in buyers))

    stage.bus.delays = lambda subject: None
    won = sorted(sale for result in results for sale in result)
    assert [ticket for ticket, _ in won] == [f"t{n}" for n in range(6)]
    assert sorted((sold["ticket"], sold["buyer"]) for sold in await stage.events("stall", "Sold")) == won
    for buyer in buyers:
        assert await stage.coins(buyer) == 30 - 10 * sum(winner == buyer for _, winner in won)


@pytest.fixture
async def owing(stage):
    """The stall owes a coin to a player whose wallet is full."""
    await stage.grant("ann", 10)
    await stage.grant("full", LARGEST)
    await stage.ask(ANN_BUYS)
    assert await stage.send(Award(winners=["bob", "full", "cy"])) == "done"
    return stage


async def test_a_refused_debt_blocks_nothing_stays_owed_across_a_crash_and_is_paid_once(owing):
    assert [await owing.coins(player) for player in ("bob", "full", "cy")] == [1, LARGEST, 1]
    await asyncio.sleep(60)
    await owing.crash("stall")
    await owing.start("stall")
    assert await owing.send(Award(winners=["bob"])) == "done"
    assert await owing.problems() == []

    await owing.ask(transfer("player:full", "world:sink", 5))

    await asyncio.sleep(300)
    await owing.crash("stall")
    await owing.start("stall")
    await owing.advance()
    assert [await owing.coins(player) for player in ("bob", "full", "cy")] == [2, LARGEST - 4, 1]


async def test_a_step_of_the_sandbox_clock_tries_debts_again(owing):
    await owing.advance()
    await owing.ask(transfer("player:full", "world:sink", 5))

    await owing.advance()

    assert await owing.coins("full") == LARGEST - 4


async def test_a_debt_that_the_ledger_has_not_seen_raises_no_alarm(owing):
    await owing.stop("ledger")

    assert await owing.send(Award(winners=["di"])) == "unavailable"

    assert await owing.problems() == []
    await owing.start("ledger")
    await owing.advance()
    assert await owing.coins("di") == 1
