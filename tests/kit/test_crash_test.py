"""A crash test passes a sound system, and catches each bug that is planted in one."""

import random
import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tallyhold.testing import crash_test
from tallyhold_auction.service import SERVICE as AUCTION
from tallyhold_auction.state import LAST_TOLD, SUPPLY
from tallyhold_contracts.auction import BuyListing, CreateListing
from tallyhold_contracts.ledger import MakeTransfer, moves_between
from tallyhold_contracts.rewards import ClaimReward
from tallyhold_core.bus.wire import Reply
from tallyhold_core.runtime.jobs.request_keys import RequestKeys
from tallyhold_core.service import Books, Debt, Service
from tallyhold_rewards.service import SERVICE as REWARDS
from tallyhold_rewards.state import PROGRESS, evolve

RULES = {"rewards.toml": "[rewards.purse]\ncooldown_seconds = 2\namounts = { coins = 10 }"}


async def claim(visit):
    await visit.send(ClaimReward(id="purse"))


def claim_under_faults(**options):
    return crash_test(REWARDS, claim, **{"rules": RULES, "seeds": [5], "turns": 8} | options)


def test_a_sound_system_passes_and_a_seed_repeats():
    report = claim_under_faults()
    assert report.events == {"RewardClaimed": report.done["ClaimReward"]}
    assert report.done["ClaimReward"] + report.refused["cooling_down"] == 8
    assert claim_under_faults() == report


@pytest.mark.long
def test_the_auction_house_keeps_its_escrow_while_writers_die_at_every_point():
    async def trade(visit):
        listing = await visit.send(CreateListing(item="ore", quantity=1, total_price=50, duration_hours=24))
        if visit.chance.random() < 0.7:
            await visit.acting_for(visit.chance.choice(visit.players)).send(BuyListing(id=listing.id))

    rules = {"catalog.csv": "id,name,tradable\nore,Ore,yes\n"}
    report = crash_test(
        AUCTION,
        trade,
        rules=rules,
        funds={"coins": 1000, "ore": 20},
        seeds=range(4),
        unheld=[SUPPLY, LAST_TOLD],
    )

    assert report.done["BuyListing"] > 10
    assert report.refused["insufficient_funds"] > 0
    points = [f"crash {when} a commit" for when in ("before", "during", "after")]
    assert all(report.faults[each] for each in (*points, "message lost", "message repeated", "time passed"))


def in_the_claim(change):
    def plant(patch):
        handler = REWARDS.handlers["ClaimReward"]

        def decide(*arguments):
            decision = handler.decide(*arguments)
            return replace(decision, pay=change(decision.pay))

        patch.setitem(REWARDS.handlers, "ClaimReward", replace(handler, decide=decide))

    return plant


def in_evolve(**fields):
    def impure(draft, event):
        evolve(draft, event)
        subject = PROGRESS, (event.player, event.reward)
        draft[subject] = draft[subject]._replace(**{name: value() for name, value in fields.items()})

    impure.__module__ = evolve.__module__
    return lambda patch: patch.setattr(REWARDS, "evolve", impure)


def wrong_books(patch):
    books = Books("world:rewards", PROGRESS, lambda each: [("world:rewards", "coins", -9 * each.claims)])
    patch.setattr(REWARDS, "books", [books])


def answer_repeats_otherwise(patch):
    spent = RequestKeys.spent

    async def altered(self, jobs):
        found = await spent(self, jobs)
        return {job: (Reply(first.verdict, first.body + b" "), of) for job, (first, of) in found.items()}

    patch.setattr(RequestKeys, "spent", altered)


FROM_NOTHING = MakeTransfer(reason="fee", moves=moves_between("player:dave", "world:fees", {"coins": 999}))
PLANTED = {
    "missing hold: .* progress": in_the_claim(lambda payment: replace(payment, holds=())),
    "left owed: .*player:dave": in_the_claim(lambda payment: Debt([FROM_NOTHING])),
    "exception: .*ZeroDivisionError": in_the_claim(lambda payment: 1 / 0),
    "verify: rewards-. caches.* progress": in_evolve(claimed_at=lambda: datetime.now(UTC)),
    "verify: rewards-. caches.* holds": in_evolve(misses=lambda: random.getrandbits(50)),
    "verify: rewards books.* world:rewards should hold": wrong_books,
    "changed answer": answer_repeats_otherwise,
}


@pytest.mark.parametrize("finding", PLANTED)
def test_a_planted_bug_is_caught_and_its_seed_named(finding, monkeypatch):
    PLANTED[finding](monkeypatch)
    with pytest.raises(AssertionError, match=re.compile(rf"seeds=\[5\]:.*\n{finding}", re.DOTALL)):
        claim_under_faults()


def test_a_test_s_own_check_fails_it_and_so_does_playing_nothing():
    async def check(visit):
        raise AssertionError("too few coins")

    with pytest.raises(AssertionError, match=r"seeds=\[5\]:\nAssertionError: too few coins"):
        claim_under_faults(check=check, turns=1)
    with pytest.raises(AssertionError, match=r"nothing was tested: \{'not_found': 1\}"):
        claim_under_faults(rules={}, turns=1)
    with pytest.raises(LookupError, match="stranger is not installed"):
        crash_test(Service("stranger", [], [], evolve, None), claim)
