"""A call that may take long is waited for while its service has it in hand, and no longer."""

import asyncio

import pytest

from tallyhold_contracts.refusals import Verdict
from tallyhold_core.bus.wire import RUNTIME, Call
from tests.core.runtime.stall import Add, Buy

PATIENCE_SECONDS = 60


def send(stage, command):
    return stage.caller.send("stall", [Call.of(command, RUNTIME)], PATIENCE_SECONDS)


async def held_up_purchase(stage):
    await stage.grant("ada", 100)
    await stage.stop("ledger")
    return send(stage, Buy(ticket="a", buyer="ada"))


async def verdict_within(seconds, sent):
    (reply,) = await asyncio.wait_for(sent, seconds)
    return reply.verdict


@pytest.mark.parametrize("lost", ["calls.", "replies."])
async def test_one_whose_message_or_reply_is_lost_is_given_up_as_soon_as_any_other(stage, lost):
    stage.bus.delays = lambda subject: [] if subject.startswith(lost) else None
    assert await verdict_within(11, send(stage, Add())) is Verdict.UNAVAILABLE


async def test_one_that_is_in_hand_is_answered_however_late_and_then_nothing_more_is_sent(stage):
    sent = await held_up_purchase(stage)
    await asyncio.sleep(40)
    await stage.start("ledger")
    assert await verdict_within(19, sent) is Verdict.DONE

    subjects = []
    stage.bus.delays = subjects.append
    await asyncio.sleep(10)
    assert [each for each in subjects if each.startswith("replies.")] == []


async def test_one_that_is_in_hand_is_given_up_at_the_end_of_its_patience(stage):
    sent = await held_up_purchase(stage)
    await asyncio.sleep(PATIENCE_SECONDS - 1)
    assert not sent.done()
    assert await verdict_within(2, sent) is Verdict.UNAVAILABLE


async def test_one_whose_service_dies_without_a_word_is_given_up(stage):
    sent = await held_up_purchase(stage)
    await asyncio.sleep(20)
    stage.bus.delays = lambda subject: []
    await stage.crash("stall")
    await asyncio.sleep(0.1)
    stage.bus.delays = lambda subject: None
    assert await verdict_within(11, sent) is Verdict.UNAVAILABLE
