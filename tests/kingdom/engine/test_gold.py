from collections import Counter
from typing import get_args

import pytest

from tallyhold_contracts.kingdom_game import Flow
from tallyhold_kingdom import engine, gold
from tests.kingdom.engine import random_play
from tests.kingdom.engine.scenes import TREASURY, Scene

BALANCES = {
    "treasury": (
        ["starting_gold", "taxes", "trade", "refunds", "demolition", "windfalls"],
        ["bounties", "construction", "research", "resurrection", "theft", "recruitment", "spells"],
    ),
    "bounty": (["bounties"], ["rewards", "refunds"]),
    "shop": (["equipment", "provisions", "study", "leisure"], ["shop_tax", "shop_closed"]),
}


class Books:
    """A ledger of its own, kept from the moves alone."""

    def __init__(self):
        self.balances, self.flows = Counter(), Counter()

    def post(self, moves):
        for flow, source, destination, amount in moves:
            assert amount > 0
            self.balances[source] -= amount
            self.balances[destination] += amount
            self.flows[flow] += amount
            assert source == "world" or self.balances[source] >= 0

    def accounts(self):
        return {name: held for name, held in self.balances.items() if held and name != "world"}

    def total(self, kind):
        return sum(held for name, held in self.accounts().items() if name.partition(":")[0] == kind)


def owners(game):
    return {
        "till": game.buildings,
        "shop": game.buildings,
        "collector": game.collectors,
        "bounty": game.bounties,
        "hero": game.heroes,
        "chest": game.chests,
    }


@pytest.mark.rule("KIN-32")
def test_at_every_tick_each_coin_is_in_an_account_and_the_flows_balance():
    flowed = set()
    for seed in range(8):
        game, books = random_play.new_game(seed), Books()
        for _ in range(1800):
            random_play.step(game, seed)
            moves = engine.take_gold_moves(game)
            books.post(moves)
            assert (game.balances, game.flows) == (books.accounts(), books.flows)
            tables = owners(game)
            for kind, _, owner in (name.partition(":") for name in game.balances if name != "treasury"):
                assert int(owner) in tables[kind]
            for kind, (incoming, outgoing) in BALANCES.items() if moves else ():
                net = sum(books.flows[flow] for flow in incoming) - sum(
                    books.flows[flow] for flow in outgoing
                )
                assert books.total(kind) == net
        summary = engine.gold_summary(game)
        told = [summary.treasury, summary.tills, summary.collectors, summary.bounties, summary.heroes]
        assert told == [books.total(kind) for kind in ("treasury", "till", "collector", "bounty", "hero")]
        engine.empty_accounts(game)
        books.post(engine.take_gold_moves(game))
        assert (books.accounts(), books.balances["world"]) == ({}, 0)
        flowed |= set(books.flows)
    assert flowed >= set(get_args(Flow)) - {"study"}


@pytest.mark.parametrize("amount", [TREASURY + 1, -1])
def test_an_overdraft_raises_and_moves_nothing(amount):
    scene = Scene()
    before = engine.state_hash(scene.game)
    with pytest.raises(gold.Overdraft):
        gold.move(scene.game, "theft", "treasury", "world", amount)
    assert engine.state_hash(scene.game) == before
